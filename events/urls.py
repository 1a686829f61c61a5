from django.urls import path

from events.views import battles, candidates, drafts, resolve, selection

urlpatterns = [
    path("events/", resolve.events, name="events"),
    path("events/who/", candidates.candidates, name="candidates"),
    path("events/each/", selection.one_event_each, name="bulk-events"),
    path("ships/<int:ship>/event/", resolve.roll, name="event-roll"),
    path("ships/<int:ship>/odds/", resolve.live_odds, name="event-odds"),
    path("records/<int:record>/aftermath/", resolve.aftermath, name="event-aftermath"),
    path("battles/", battles.battles, name="battles"),
    path("battles/wargame/", selection.war_game, name="wargame"),
    path("battles/<int:record>/", battles.report, name="battle"),
    path("battles/<int:record>/amend/", battles.amend, name="battle-amend"),
    path("battles/<int:record>/reopen/", battles.reopen, name="battle-reopen"),
    path("battles/drafts/", drafts.start, name="battle-start"),
    path("battles/drafts/<int:draft>/", drafts.grid, name="battle-draft"),
    path("battles/drafts/<int:draft>/sync/", drafts.sync, name="battle-sync"),
    path("battles/drafts/<int:draft>/discard/", drafts.discard, name="battle-discard"),
]
