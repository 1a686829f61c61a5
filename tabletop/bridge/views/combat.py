"""The live page of a combat: the GM's console and the players' stations."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.models import Role, System
from campaigns.paging import paged
from campaigns.prepared import Prepared, Slot
from campaigns.web import campaign_view, is_fragment
from rulebook.bridge import view
from rulebook.bridge.changes import FIGURES
from rulebook.bridge.crisis_table import CRISES
from rulebook.bridge.terms import STATIONS, Until
from rulebook.dice import parse_faces
from tabletop.bridge import closing, log, playing
from tabletop.bridge.access import Sitting, visible_engagements
from tabletop.bridge.forms.command import read_command
from tabletop.bridge.models import Engagement
from tabletop.bridge.stations import choose_station, stations

RECENT_STEPS = 10
GM_TOOLS = {
    "figures": FIGURES,
    "crises": {kind: rule.name for kind, rule in CRISES.items() if rule.faces},
    "departments": {station: station.label for station in STATIONS},
    "endings": {
        Until.ROUND_ENDS: "This round",
        Until.USED: "One roll",
        Until.NEXT_TURN_ENDS: "Through next turn",
        Until.REMOVED: "Until removed",
    },
    "settable": {
        "due": "strikes in round",
        "armor": "Armor lost",
        "toughness": "Toughness lost",
        "amount": "amount",
    },
}


@campaign_view(None, System.BRIDGE)
def combats(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = paged(request, visible_engagements(viewer).defer("state"), 30)
    return render(request, "bridge/combats.html", {"page": page})


@campaign_view(None, System.BRIDGE)
def combat(request: HttpRequest, viewer: Viewer, engagement: int) -> HttpResponse:
    return _show(request, Sitting.at(viewer, engagement))


_UNCHANGED = Prepared(lambda: Engagement.objects.filter(pk=Slot("pk"), stamp=Slot("stamp")).values_list("pk"))


@never_cache
def pulse(request: HttpRequest, slug: str, engagement: int) -> HttpResponseBase:
    """Asked every second by every page, so no change costs one query and does not even load the session.

    That tells nobody anything: the stamp is a secret of those who were allowed to see this very state.
    """
    stamp = request.GET.get("stamp", "")
    if stamp and stamp.isprintable() and _UNCHANGED.rows(pk=engagement, stamp=stamp):
        return HttpResponse(status=204)
    return combat(request, slug, engagement=engagement)


@require_POST
@campaign_view(Role.PLAYER, System.BRIDGE)
def command(request: HttpRequest, viewer: Viewer, engagement: int) -> HttpResponse:
    order, dice = read_command(request.POST), parse_faces(request.POST.get("dice", ""))
    return _after_change(request, playing.play(viewer, engagement, order, dice).sitting)


@require_POST
@campaign_view(Role.GM, System.BRIDGE)
def undo(request: HttpRequest, viewer: Viewer, engagement: int) -> HttpResponse:
    playing.undo(viewer, engagement, request.POST.get("stamp", ""))
    return _after_change(request, Sitting.at(viewer, engagement))


@require_POST
@campaign_view(Role.GM, System.BRIDGE)
def reopen(request: HttpRequest, viewer: Viewer, engagement: int) -> HttpResponse:
    closing.reopen(viewer, engagement)
    return _after_change(request, Sitting.at(viewer, engagement))


@campaign_view(None, System.BRIDGE)
def whole_log(request: HttpRequest, viewer: Viewer, engagement: int) -> HttpResponse:
    sitting = Sitting.at(viewer, engagement)
    page = paged(request, list(log.read(sitting, log.steps(sitting))), 200)
    context = {"engagement": sitting.engagement, "page": page, "steps": page.rows}
    return render(request, "bridge/log.html", context)


def _after_change(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    if is_fragment(request):
        return _show(request, sitting)
    return redirect(sitting.viewer.url("combat", sitting.engagement.pk))


def _show(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    seen, own = view.look(sitting.combat, sitting.seat), stations(sitting)
    station = None if sitting.engagement.closed else choose_station(sitting, own, request.GET.get("as", ""))
    offers = station.offers(sitting) if station else []
    context: dict[str, Any] = {
        "engagement": sitting.engagement,
        "seen": seen,
        "turn_order": sorted((ship for ship in seen.ships if ship.card), key=_place(sitting)),
        "fleet": sitting.fleet_ships(),
        "record": sitting.record(),
        "stations": own,
        "station": station,
        "pinned": station.key if station and station.key == request.GET.get("as") else "",
        "own": next((ship for ship in seen.ships if station and ship.key == station.ship.key), None),
        "offers": [(name, list(group)) for name, group in groupby(offers, lambda offer: offer.department)],
        "steps": log.latest(sitting, RECENT_STEPS),
        "tools": GM_TOOLS,
        "names": {ship.key: ship.name for ship in seen.ships},
    }
    return render(request, "bridge/_combat.html" if is_fragment(request) else "bridge/combat.html", context)


def _place(sitting: Sitting) -> Callable[[view.SeenShip], int]:
    """Ships that have had their turn come first, then the rest in the order in which they will act."""
    waiting = sitting.combat.turns
    return lambda ship: (
        waiting.index(ship.key) if ship.key in waiting else -1 - (sitting.combat.ship(ship.key).card or 0)
    )
