"""War Games and Events for a selection of ships."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.web import campaign_view
from campaigns.wording import plural
from events.assignments import EventsForm
from events.wargames import WarGameForm
from ships.models import Entry
from ships.views.selection import selection_page


@campaign_view(Role.GM)
def war_game(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def done(record: int) -> str:
        entries = Entry.objects.filter(record=record)
        won = entries.filter(facts__has_key="gain").count()
        messages.success(request, f"{won:,} of {plural(entries.count(), 'ship')} gained from the War Game.")
        return f"{viewer.url('record', record)}?new"

    form = WarGameForm(request, viewer)
    return selection_page(request, form, done, about="Battles", back=viewer.url("battles"))


@campaign_view(Role.GM)
def one_event_each(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = EventsForm(request, viewer)
    return selection_page(request, form, lambda turn: viewer.url("turn", turn), live=False)
