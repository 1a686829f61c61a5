"""A draft's page, and what is done to many of its rows at once."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.forms import ServiceForm, read_query
from campaigns.models import Role
from campaigns.paging import counted
from campaigns.web import campaign_view, is_fragment
from campaigns.wording import plural
from events.turns import editing, rolling, scope, services
from events.turns.forms import AssignForm, DetailsForm, DrawForm, ReassignForm
from events.turns.judging import verdicts_on
from events.turns.models import Row, Turn
from events.turns.reading import draft_summaries
from events.turns.scope import RowFilter
from rulebook.refusal import Refusal
from ships.filters import RosterFilter
from ships.views.fleet import filter_choices

PAGE = 50
ACTIONS: dict[str, tuple[Callable[[Viewer, int, RowFilter], int], str]] = {
    "roll": (rolling.roll_rows, "Rolled {}. Any that wait for a player, or cannot be rolled, were left."),
    "hand": (rolling.hand_rows, "Handed {} to their ships' players."),
    "remove": (editing.remove_rows, "Took out {}."),
}


def rows_context(viewer: Viewer, turn: Turn, rows: list[Row]) -> dict[str, Any]:
    return {
        "turn": turn,
        "verdicts": verdicts_on(viewer, turn, rows),
        "played": set(rolling.played_ships(viewer).filter(pk__in=[row.ship_id for row in rows])),
        "summary": draft_summaries(Turn.objects.filter(pk=turn.pk))[0],
    }


def draft_page(request: HttpRequest, viewer: Viewer, turn: Turn, **refused: ServiceForm) -> HttpResponse:
    """`refused` is whichever of the page's forms came back with an error."""
    wanted = read_query(request, RowFilter)
    rows = scope.rows_of(turn, wanted)
    page = counted(request, rows, PAGE)
    context = rows_context(viewer, turn, page.rows) | {
        "page": page,
        "wanted": wanted,
        "reassign": ReassignForm(request, data=None),
    }
    if is_fragment(request):
        return render(request, "turns/_rows.html", context)
    context |= filter_choices(viewer) | {
        "shown": [(key, label) for key, (label, _) in scope.SHOWN.items()],
        "assign": AssignForm(request, viewer, data=None),
        "draw": DrawForm(request, data=None),
        "has_table": viewer.campaign.table_events.exists(),
    }
    status = max((form.http_status for form in refused.values()), default=200)
    return render(request, "turns/draft.html", context | refused, status=status)


@campaign_view(Role.GM)
def start(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = DetailsForm(request, initial={"date": viewer.campaign.date})
    if form.is_valid():
        with form.refusals():
            turn = services.start_turn(viewer, details=services.TurnDetails(**form.cleaned_data))
            return redirect(viewer.url("turn", turn))
    return render(request, "turns/details.html", {"form": form, "turn": None}, status=form.http_status)


@campaign_view(Role.GM)
def edit(request: HttpRequest, viewer: Viewer, turn: int) -> HttpResponse:
    draft = scope.get_draft(viewer, turn)
    form = DetailsForm(request, initial=vars(draft))
    if form.is_valid():
        with form.refusals():
            services.edit_turn(viewer, turn, services.TurnDetails(**form.cleaned_data))
            return redirect(viewer.url("turn", turn))
    return render(request, "turns/details.html", {"form": form, "turn": draft}, status=form.http_status)


@require_POST
@campaign_view(Role.GM)
def discard(request: HttpRequest, viewer: Viewer, turn: int) -> HttpResponse:
    services.discard(viewer, turn)
    messages.success(request, "The draft is discarded.")
    return redirect(viewer.url("turns"))


@require_POST
@campaign_view(Role.GM)
def assign(request: HttpRequest, viewer: Viewer, turn: int) -> HttpResponse:
    form = AssignForm(request, viewer)
    if form.is_valid():
        with form.refusals():
            count = services.assign(viewer, turn, form.cleaned_data["ships"], form.mission())
            return _added(request, viewer, turn, count)
    return draft_page(request, viewer, scope.get_draft(viewer, turn), assign=form)


@require_POST
@campaign_view(Role.GM)
def draw(request: HttpRequest, viewer: Viewer, turn: int) -> HttpResponse:
    form = DrawForm(request)
    if form.is_valid():
        with form.refusals():
            among = RosterFilter.model_validate({name: text for name, text in request.POST.items() if text})
            count = services.draw(viewer, turn, services.Draw(among=among, **form.cleaned_data))
            return _added(request, viewer, turn, count)
    return draft_page(request, viewer, scope.get_draft(viewer, turn), draw=form)


@require_POST
@campaign_view(Role.GM)
def reassign(request: HttpRequest, viewer: Viewer, turn: int) -> HttpResponse:
    form = ReassignForm(request)
    if form.is_valid():
        with form.refusals():
            count = services.reassign(viewer, turn, read_query(request, RowFilter), form.mission())
            messages.success(request, f"Changed {plural(count, 'row')}.")
            return redirect(viewer.url("turn", turn))
    return draft_page(request, viewer, scope.get_draft(viewer, turn), reassign=form)


@require_POST
@campaign_view(Role.GM)
def act_on_rows(request: HttpRequest, viewer: Viewer, turn: int) -> HttpResponse:
    if (action := request.POST.get("do")) not in ACTIONS:
        raise Refusal("Say what to do with those rows.")
    act, done = ACTIONS[action]
    count = act(viewer, turn, read_query(request, RowFilter))
    messages.success(request, done.format(plural(count, "row")))
    return redirect(viewer.url("turn", turn))


def _added(request: HttpRequest, viewer: Viewer, turn: int, count: int) -> HttpResponse:
    """To the page on which the new rows begin."""
    messages.success(request, f"Added {plural(count, 'row')}.")
    page = max(0, Row.objects.filter(turn=turn).count() - count) // PAGE + 1
    return redirect(viewer.url("turn", turn) + (f"?page={page}" if page > 1 else ""))
