from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from campaigns.access import Viewer
from campaigns.api.schema import Faces, Input, Items, Window
from campaigns.models import System
from rulebook.full_thrust import damage_control
from rulebook.full_thrust.actions import Action, Repair
from rulebook.full_thrust.quality import Bands
from rulebook.full_thrust.state import MOST_SHIPS
from ships.api.shapes import PreviewOut
from tabletop.api import UndoStep, game_viewer
from tabletop.thrust import closing, muster, play
from tabletop.thrust.board import Board, visible_games
from tabletop.thrust.shapes import RepairOdds, ThrustBattle, ThrustPlayed, ThrustStep, ThrustSummary

router = Router(tags=["Full Thrust"])
BATTLE = "/{slug}/thrust/{int:battle}"


class Recruits(Input):
    ships: list[muster.Recruit] = Field(min_length=1, max_length=MOST_SHIPS)


class ThrustMove(Input):
    action: Action
    dice: Faces = Field([], description="Your own d6 faces, in the order that the rules roll them.")


def _viewer(request: HttpRequest, slug: str) -> Viewer:
    return game_viewer(request, slug, System.THRUST)


def _played(viewer: Viewer, battle: int, step: int) -> ThrustPlayed:
    board = Board.get(viewer, battle)
    return ThrustPlayed(step=ThrustStep.of(board.log.step(step)), battle=ThrustBattle.of(board))


@router.get("/{slug}/thrust/rules", response=Bands, summary="The skills at which grades begin")
def read_bands(request: HttpRequest, slug: str) -> Bands:
    return muster.bands_of(_viewer(request, slug).campaign)


@router.put("/{slug}/thrust/rules", response=Bands, summary="Set the skills at which grades begin")
def set_bands(request: HttpRequest, slug: str, body: Bands) -> Bands:
    muster.set_bands(_viewer(request, slug), body)
    return body


@router.get("/{slug}/thrust", response=Items[ThrustSummary], summary="List battles")
def list_battles(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    viewer = _viewer(request, slug)
    found = window.of(visible_games(viewer))
    return found | {"items": [ThrustSummary.of(board) for board in Board.many(viewer, found["items"])]}


@router.post("/{slug}/thrust", response=ThrustBattle, summary="Start a battle")
def start_battle(request: HttpRequest, slug: str, body: play.Scenario) -> ThrustBattle:
    viewer = _viewer(request, slug)
    return ThrustBattle.of(Board.get(viewer, play.start(viewer, body)))


@router.get(BATTLE, response=ThrustBattle, summary="A battle, with the odds of each check")
def read_battle(request: HttpRequest, slug: str, battle: int) -> ThrustBattle:
    return ThrustBattle.of(Board.get(_viewer(request, slug), battle))


@router.put(BATTLE, response=ThrustPlayed, summary="Rename a battle or its sides, or add a side")
def rename_battle(request: HttpRequest, slug: str, battle: int, body: play.Scenario) -> ThrustPlayed:
    viewer = _viewer(request, slug)
    return _played(viewer, battle, play.rename(viewer, battle, body))


@router.get(f"{BATTLE}/log", response=Items[ThrustStep], summary="A battle's log, newest first")
def read_log(request: HttpRequest, slug: str, battle: int, window: Query[Window]) -> Any:
    return window.of(Board.get(_viewer(request, slug), battle).log, ThrustStep.of)


@router.post(f"{BATTLE}/ships", response=ThrustPlayed, summary="Add ships")
def add_ships(request: HttpRequest, slug: str, battle: int, body: Recruits) -> ThrustPlayed:
    viewer = _viewer(request, slug)
    return _played(viewer, battle, muster.add_ships(viewer, battle, body.ships))


@router.post(f"{BATTLE}/actions", response=ThrustPlayed, summary="Mark damage, roll checks, end the turn…")
def act(request: HttpRequest, slug: str, battle: int, body: ThrustMove) -> ThrustPlayed:
    viewer = _viewer(request, slug)
    return _played(viewer, battle, play.act(viewer, battle, body.action, body.dice))


@router.post(f"{BATTLE}/repair-odds", response=Items[RepairOdds], summary="The odds of a repair, unrolled")
def repair_odds(request: HttpRequest, slug: str, battle: int, body: Repair) -> Any:
    ship = Board.get(_viewer(request, slug), battle).battle.ship(body.ship)
    odds = damage_control.repair_odds(body.jobs, damage_control.rerolls(ship, decline=body.decline_rerolls))
    items = [
        RepairOdds(system=job.system, needs=job.needs, chance=float(chance))
        for job, chance in zip(body.jobs, odds, strict=True)
    ]
    return {"items": items, "count": len(items)}


@router.post(f"{BATTLE}/undo", response=ThrustPlayed, summary="Undo the last step")
def undo(request: HttpRequest, slug: str, battle: int, body: UndoStep) -> ThrustPlayed:
    viewer = _viewer(request, slug)
    return _played(viewer, battle, play.undo(viewer, battle, body.step))


@router.post(f"{BATTLE}/close/preview", response=PreviewOut | None, summary="What closing would post")
def preview_closing(request: HttpRequest, slug: str, battle: int, body: closing.Ending) -> PreviewOut | None:
    preview = closing.preview_closing(_viewer(request, slug), battle, body)
    return PreviewOut.of(preview) if preview else None


@router.post(f"{BATTLE}/close", response=ThrustBattle, summary="Close a battle and post its Fleet Battle")
def close(request: HttpRequest, slug: str, battle: int, body: closing.Ending) -> ThrustBattle:
    viewer = _viewer(request, slug)
    closing.close(viewer, battle, body)
    return ThrustBattle.of(Board.get(viewer, battle))


@router.post(f"{BATTLE}/reopen", response=ThrustBattle, summary="Reopen a battle with no live record")
def reopen(request: HttpRequest, slug: str, battle: int) -> ThrustBattle:
    viewer = _viewer(request, slug)
    closing.reopen(viewer, battle)
    return ThrustBattle.of(Board.get(viewer, battle))


@router.delete(BATTLE, response={204: None}, summary="Delete a closed battle with no live record")
def delete(request: HttpRequest, slug: str, battle: int) -> None:
    closing.delete(_viewer(request, slug), battle)
