"""The roster, the ship search, and adding and editing ships."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import Viewer, per_viewer
from campaigns.forms import read_query
from campaigns.models import Faction, Role
from campaigns.paging import counted
from campaigns.prepared import Prepared
from campaigns.web import campaign_view, is_fragment
from ships import fleet, keys, scope
from ships.filters import NEED_LABELS, RosterFilter
from ships.forms.base import FORMS
from ships.forms.fleet import DetailsForm, NewShipForm
from ships.listing import Listing, own_ships
from ships.roster import Roster
from ships.views.forms import form_page

PAGE = 50
MATCHES = 8
OPERATIONS = (
    "commission",
    "recommission",
    "shakedown",
    "status",
    "faction",
    "replacements",
    "command",
    "adjustment",
)
_FACTIONS = Prepared(lambda: Faction.objects.values_list("pk", "name"))
_TASK_FORCES = per_viewer(lambda viewer: scope.visible_task_forces(viewer).values_list("pk", "name"))


@campaign_view()
def roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    wanted = read_query(request, RosterFilter)
    context = {"page": counted(request, Roster(viewer, wanted), PAGE), "wanted": wanted}
    if is_fragment(request):
        return render(request, "ships/_roster.html", context)
    mine = [] if request.GET else own_ships(viewer, PAGE)
    return render(request, "ships/roster.html", context | filter_choices(viewer) | {"mine": mine})


def filter_choices(viewer: Viewer) -> dict[str, Any]:
    return {
        "factions": _FACTIONS.rows(),
        "task_forces": _TASK_FORCES(viewer).rows(),
        "needs": NEED_LABELS.items(),
    }


@campaign_view()
def search(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Matches as links; or, with `pick`, as buttons that choose a ship for a form."""
    wanted = read_query(request, RosterFilter)
    found = _closest(viewer, wanted) if wanted.q else []
    if not found and (bare := keys.unprefixed(wanted.q)) != wanted.q:
        wanted = wanted.model_copy(update={"q": bare})
        found = _closest(viewer, wanted)
    context = {
        "found": found[:MATCHES],
        "more": len(found) > MATCHES,
        "q": wanted.q,
        "pick": "pick" in request.GET,
    }
    return render(request, "ships/_matches.html", context)


def _closest(viewer: Viewer, wanted: RosterFilter) -> list[Listing]:
    return Roster(viewer, wanted, closest_first=True)[: MATCHES + 1]


@campaign_view(Role.GM)
def commission(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = NewShipForm(request, viewer)
    return form_page(
        request, form, lambda ship: viewer.url("ship", ship), about="Fleet", back=viewer.url("roster")
    )


@campaign_view(Role.GM)
def edit(request: HttpRequest, viewer: Viewer, ship: int) -> HttpResponse:
    found, profile = scope.get_ship(viewer, ship), viewer.url("ship", ship)
    return form_page(
        request,
        DetailsForm(request, viewer, found),
        lambda _: profile,
        about=found.label,
        back=profile,
        live=False,
    )


@require_POST
@campaign_view(Role.GM)
def cancel(request: HttpRequest, viewer: Viewer, ship: int) -> HttpResponse:
    fleet.cancel_building(viewer, scope.get_ship(viewer, ship).pk)
    return redirect(viewer.url("roster"))


@campaign_view(Role.GM)
def operation(request: HttpRequest, viewer: Viewer, ship: int, kind: str) -> HttpResponse:
    if kind not in OPERATIONS:
        raise Http404
    found, profile = scope.get_ship(viewer, ship), viewer.url("ship", ship)
    form = FORMS[kind](request, viewer, found)
    return form_page(
        request, form, lambda record: f"{profile}?result={record}", about=found.label, back=profile
    )
