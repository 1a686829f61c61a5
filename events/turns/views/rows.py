"""One row of a draft, changed in place."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import trigger_client_event

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.web import campaign_view, is_fragment
from events.turns import editing, rolling, scope
from events.turns.forms import RowForm
from events.turns.models import Row
from events.turns.scope import RowFilter
from events.turns.views.draft import rows_context
from rulebook.refusal import Refusal

ACTIONS: dict[str, Callable[[Viewer, int, int], object]] = {
    "roll": rolling.roll_row,
    "hand": partial(rolling.hand_row, handed=True),
    "recall": partial(rolling.hand_row, handed=False),
    "remove": lambda viewer, turn, number: editing.remove_rows(viewer, turn, RowFilter(number=number)),
    "restore": editing.restore_row,
}


@campaign_view(Role.GM)
def row(request: HttpRequest, viewer: Viewer, turn: int, number: int) -> HttpResponse:
    found = scope.get_row(viewer, turn, number)
    if "waiting" in request.GET and found.handed and not found.rolled:
        return HttpResponse(status=204)
    if request.method == "POST":
        if (action := request.POST.get("do")) not in ACTIONS:
            raise Refusal("Say what to do with that row.")
        ACTIONS[action](viewer, turn, number)
    return _show(request, viewer, found)


@campaign_view(Role.GM)
def edit(request: HttpRequest, viewer: Viewer, turn: int, number: int) -> HttpResponse:
    found = scope.get_row(viewer, turn, number)
    form = RowForm(request, viewer, found)
    if form.submit() is not None:
        return _show(request, viewer, found)
    context = rows_context(viewer, found.turn, [found]) | {"form": form}
    template = "turns/_editor.html" if is_fragment(request) else "turns/editor.html"
    return render(request, template, context, status=form.http_status)


def _show(request: HttpRequest, viewer: Viewer, was: Row) -> HttpResponse:
    if not is_fragment(request):
        return redirect(f"{viewer.url('turn', was.turn_id)}?number={was.number}")
    rows = list(scope.rows_of(was.turn).filter(pk=was.pk))
    response = render(request, "turns/_row.html", rows_context(viewer, was.turn, rows))
    if request.method == "POST":
        # A ship's other rows may have new targets, so they fetch themselves again.
        others = was.turn.rows.filter(ship__in=[was.ship_id, *(now.ship_id for now in rows)]).exclude(
            pk=was.pk
        )
        for number in others.values_list("number", flat=True)[:100]:
            trigger_client_event(response, f"row-{number}")
    return response
