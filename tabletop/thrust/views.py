from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import Viewer
from campaigns.models import Role, System
from campaigns.paging import paged
from campaigns.web import campaign_view, go_to, is_fragment
from rulebook.full_thrust.state import Core
from rulebook.full_thrust.turns import firing_order
from ships.views.forms import form_page
from tabletop.steps import undoable, up_to_date
from tabletop.thrust import closing_forms, forms
from tabletop.thrust.board import Board, every_game
from tabletop.thrust.cards import Card
from tabletop.thrust.closing import can_reopen
from tabletop.thrust.muster import bands_of


@campaign_view(None, System.THRUST)
def games(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = forms.ScenarioForm(request)
    if (game := form.submit()) is not None:
        return go_to(request, viewer.url("thrust-muster", game))
    page = paged(request, every_game(viewer), 20)
    context = {"form": form, "page": page, "boards": Board.many(viewer, page.rows)}
    context["bands"] = bands_of(viewer.campaign)
    return render(request, "thrust/games.html", context, status=form.http_status)


@campaign_view(Role.GM, System.THRUST)
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = forms.BandsForm(request, initial=bands_of(viewer.campaign).model_dump())
    return form.page(viewer.url("thrust"), about="Full Thrust", heading="House rule: grades")


@campaign_view(None, System.THRUST)
def table(request: HttpRequest, viewer: Viewer, game: int) -> HttpResponse:
    form = forms.ActionForm(request, game)
    if form.submit() is not None:
        if not is_fragment(request):
            return go_to(request, request.path)
        form = forms.ActionForm(request, game, data=None)
    board = Board.get(viewer, game)
    if up_to_date(request, board.version):
        return HttpResponse(status=204)
    context = _cards(board) | {
        "form": form,
        "recent": board.recent,
        "undoable": undoable(board.game) if viewer.is_gm and not board.game.closed else None,
        "can_reopen": viewer.is_gm and can_reopen(board.game),
    }
    template = "thrust/_table.html" if is_fragment(request) else "thrust/table.html"
    return render(request, template, context, status=form.http_status)


@campaign_view(None, System.THRUST)
def sheet(request: HttpRequest, viewer: Viewer, game: int) -> HttpResponse:
    return render(request, "thrust/sheet.html", _cards(Board.get(viewer, game)))


@campaign_view(None, System.THRUST)
def log(request: HttpRequest, viewer: Viewer, game: int) -> HttpResponse:
    board = Board.get(viewer, game)
    return render(request, "thrust/log.html", {"game": board.game, "page": paged(request, board.log, 100)})


@campaign_view(Role.GM, System.THRUST)
def muster(request: HttpRequest, viewer: Viewer, game: int) -> HttpResponse:
    board = Board.get(viewer, game)
    # Ships come in runs of one side and source, so those two choices are kept for the next.
    form = forms.RecruitForm(request, board, initial=request.GET.dict())
    again = f"{request.path}?side={form['side'].value() or 0}&source={form['source'].value()}"
    return form.page(again, "thrust/muster.html", **_cards(board))


@campaign_view(Role.GM, System.THRUST)
def rename(request: HttpRequest, viewer: Viewer, game: int) -> HttpResponse:
    board = Board.get(viewer, game)
    form = forms.ScenarioForm(request, board)
    return form.page(viewer.url("thrust-muster", game), about=board.game.title, heading="Title and sides")


@campaign_view(Role.GM, System.THRUST)
def refit(request: HttpRequest, viewer: Viewer, game: int, key: int) -> HttpResponse:
    board = Board.get(viewer, game)
    ship = board.battle.ship(key)
    form = forms.RefitForm(request, board, ship)
    back = f"{viewer.url('thrust-table', game)}#ship-{key}"
    return form.page(back, "thrust/refit.html", about=board.game.title, heading=ship.name)


@campaign_view(Role.PLAYER, System.THRUST)
def repair(request: HttpRequest, viewer: Viewer, game: int, key: int) -> HttpResponse:
    board = Board.get(viewer, game)
    ship = board.battle.ship(key)
    if key not in board.own:
        viewer.require(Role.GM)
    form = forms.RepairForm(request, board, ship)
    if request.POST.get("action") == "preview":
        return render(request, "thrust/_repair_odds.html", {"form": form})
    back = f"{viewer.url('thrust-table', game)}#ship-{key}"
    return form.page(back, "thrust/repair.html", card=Card(board.battle, ship))


@campaign_view(Role.GM, System.THRUST)
def close(request: HttpRequest, viewer: Viewer, game: int) -> HttpResponse:
    board, back = Board.get(viewer, game), viewer.url("thrust-table", game)
    form = closing_forms.ClosingForm(request, board)
    return form_page(
        request, form, lambda _: back, about=board.game.title, back=back, template="thrust/close.html"
    )


@campaign_view(Role.GM, System.THRUST)
def delete(request: HttpRequest, viewer: Viewer, game: int) -> HttpResponse:
    form = closing_forms.DeleteForm(request, game)
    title = "" if request.method == "POST" else f" “{Board.get(viewer, game).game.title}”"
    return form.page(viewer.url("thrust"), about="Full Thrust", heading=f"Delete{title}")


def _cards(board: Board) -> dict[str, Any]:
    battle = board.battle
    return {
        "Core": Core,
        "board": board,
        "game": board.game,
        "battle": battle,
        "cards": {ship.key: Card(battle, ship) for ship in battle.ships},
        "firing_order": firing_order(battle),
    }
