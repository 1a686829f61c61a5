from django.urls import path

from events.views import battles, resolve

urlpatterns = [
    path("events/", resolve.events, name="events"),
    path("ships/<int:ship>/event/", resolve.roll, name="event-roll"),
    path("ships/<int:ship>/odds/", resolve.live_odds, name="event-odds"),
    path("records/<int:record>/aftermath/", resolve.aftermath, name="event-aftermath"),
    path("battles/<int:record>/", battles.report, name="battle"),
]
