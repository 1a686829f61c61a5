"""The list of turns, a published turn, and a player's own rolls."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.access import Viewer
from campaigns.forms import read_query
from campaigns.models import Role
from campaigns.paging import counted, paged
from campaigns.web import campaign_view, is_fragment
from events.turns import reading, rolling, scope
from events.turns.views.draft import PAGE, draft_page
from ships.accounts import accounts
from ships.ledger import codec
from ships.scope import get_record, own_ship_ids, visible_entries


@campaign_view()
def turns(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = paged(request, reading.listed_turns(viewer), PAGE)
    context = {
        "page": page,
        "turns": reading.summaries(viewer, page.rows),
        "handed": scope.handed_list(viewer).objects(slice(PAGE)) if viewer.role else [],
    }
    return render(request, "turns/turns.html", context)


@campaign_view()
def turn(request: HttpRequest, viewer: Viewer, turn: int) -> HttpResponse:
    found, record = scope.get_turn(viewer, turn)
    if record is None:
        return draft_page(request, viewer, found)
    q = read_query(request, scope.RowFilter).q
    entries = reading.report(viewer, record, q)
    page = counted(request, entries, PAGE)
    page.rows = accounts(page.rows)
    context = {"turn": found, "record": record, "page": page, "q": q}
    context["own"] = set(own_ship_ids(viewer)) if viewer.role else set()
    if is_fragment(request):
        return render(request, "turns/_report.html", context)
    facts = visible_entries(viewer, record).values_list("facts", flat=True)
    tally = reading.Tally.of(map(codec.load_facts, facts))
    return render(request, "turns/published.html", context | {"tally": tally})


@campaign_view()
def turn_of_record(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    found = scope.visible_turns(viewer).filter(record=get_record(viewer, record).root_id).first()
    return redirect(viewer.url("turn", found.pk) if found else viewer.url("turns"))


@campaign_view(Role.PLAYER)
def rolls(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = paged(request, scope.handed_rows(viewer), PAGE)
    return render(
        request, "turns/rolls.html", {"page": page, "rolls": reading.handed_rolls(viewer, page.rows)}
    )


@campaign_view(Role.PLAYER)
def roll(request: HttpRequest, viewer: Viewer, row: int) -> HttpResponse:
    if request.method == "POST":
        rolling.roll_handed(viewer, row)
        if not is_fragment(request):
            return redirect(request.path)
    found = reading.handed_rolls(viewer, [get_object_or_404(scope.handed_rows(viewer), pk=row)])
    template = "turns/_roll.html" if is_fragment(request) else "turns/rolls.html"
    return render(request, template, {"page": None, "rolls": found, "roll": found[0]})
