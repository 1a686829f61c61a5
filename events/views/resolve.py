"""Resolving an Event: the form with its live odds, the result, and the aftermath."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event
from pydantic import BaseModel

from campaigns.access import Viewer
from campaigns.api.schema import Id
from campaigns.forms import read_query
from campaigns.models import Role
from campaigns.prepared import Prepared, Slot
from campaigns.web import campaign_view, is_fragment
from events.candidates import Challenge
from events.forms import AftermathForm, RollForm
from events.odds import odds
from events.orders import Event
from rulebook.refusal import Refusal
from rulebook.starfleet.targets import NobodyCommands
from ships import scope
from ships.accounts import accounts, target_working
from ships.log import Log, LogFilter
from ships.models import Entry, Kind, Ship


class EventsQuery(BaseModel):
    ship: Id | None = None


def event_panel(
    request: HttpRequest, viewer: Viewer, ship: Ship, form: RollForm | None = None
) -> dict[str, Any]:
    """What the form needs. The profile's template calls this, since its app cannot import this one."""
    terms = {} if form else read_query(request, Challenge).model_dump(exclude_defaults=True)
    form = form or RollForm(request, viewer, ship, data=None, initial=dict(terms))
    panel: dict[str, Any] = {"form": form, "ship": ship, "odds": [], "no_odds": "", "vacant": False}
    order = form.order() if form.is_bound else Event(ship=ship.pk, **terms)
    day = (form.cleaned_data.get("date") if form.is_bound else None) or viewer.campaign.date
    try:
        rows = odds(viewer.campaign, ship, order, day)
    except Refusal as refusal:
        return panel | {"no_odds": str(refusal), "vacant": isinstance(refusal, NobodyCommands)}
    chosen = next(row for row in rows if row.level == order.level)
    return panel | {
        "odds": rows,
        "level": order.level,
        "working": target_working(chosen.target, order.terms(viewer.campaign), ground=ship.ground),
    }


@campaign_view()
def events(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    asked = read_query(request, EventsQuery)
    ship = scope.get_ship(viewer, asked.ship) if asked.ship else None
    return render(
        request, "events/events.html", {"ship": ship, "recent": Log(viewer, LogFilter(kind=Kind.EVENT))[:15]}
    )


@campaign_view(Role.GM)
def live_odds(request: HttpRequest, viewer: Viewer, ship: int) -> HttpResponse:
    found = scope.get_ship(viewer, ship)
    form = RollForm(request, viewer, found, data=request.GET)
    form.full_clean()
    return render(request, "events/_odds.html", {"panel": event_panel(request, viewer, found, form)})


@campaign_view(Role.GM)
def roll(request: HttpRequest, viewer: Viewer, ship: int) -> HttpResponse:
    found = scope.get_ship(viewer, ship)
    form = RollForm(request, viewer, found)
    if (record := form.submit()) is not None:
        return _result(request, viewer, record)
    return _panel(request, "events/_roll.html", form, {"panel": event_panel(request, viewer, found, form)})


@require_POST
@campaign_view(Role.GM)
def aftermath(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    entry = _entry(viewer, record)
    form = AftermathForm(request, viewer, entry)
    if (amended := form.submit()) is not None:
        return _result(request, viewer, amended)
    return _panel(request, "events/_result.html", form, {"account": accounts([entry])[0], "form": form})


@Prepared
def _lone_test() -> QuerySet[Entry]:
    entries = Entry.objects.select_related("record", "ship").filter(record__campaign=Slot("campaign"))
    return entries.filter(record=Slot("record"), record__size=1, kind__in=(Kind.EVENT, Kind.TEST))


def _entry(viewer: Viewer, record: int) -> Entry:
    entry: Entry = _lone_test.get_or_404(campaign=viewer.campaign.pk, record=record)
    return entry


def _result(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    entry = _entry(viewer, record)
    if not is_fragment(request):
        return redirect(f"{viewer.url('ship', entry.ship_id)}?result={record}")
    form = AftermathForm(request, viewer, entry, data=None)
    response = render(request, "events/_result.html", {"account": accounts([entry])[0], "form": form})
    return trigger_client_event(response, "ledger-changed")


def _panel(
    request: HttpRequest, template: str, form: RollForm | AftermathForm, context: dict[str, Any]
) -> HttpResponse:
    if is_fragment(request):
        return render(request, template, context, status=form.http_status)
    return render(
        request,
        "events/panel.html",
        context | {"fragment": template, "ship": form.ship},
        status=form.http_status,
    )
