import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaigns.access import Viewer
from campaigns.api.schema import Faces, Input, Items, Window
from campaigns.models import Role
from rulebook.bridge import view
from rulebook.bridge.combat import MOST_SHIPS, LogLine
from rulebook.bridge.commands import AddOfficer, GmCommand, PlayerCommand
from rulebook.bridge.offers import Offer
from rulebook.refusal import Refusal
from ships.api.shapes import PreviewOut
from tabletop.bridge import closing, log, muster, playing
from tabletop.bridge.access import Sitting, bridge_viewer, visible_engagements
from tabletop.bridge.models import Engagement
from tabletop.bridge.stations import choose_station, stations

router = Router()
ONE = "/{slug}/combats/{int:combat}"


class CombatSummary(BaseModel):
    id: int
    title: str
    date: datetime.date
    round: int
    closed: bool
    stamp: str = Field(description="Changes whenever the combat does.")


class CombatOut(CombatSummary):
    record: int | None
    ships: list[view.SeenShip]
    question: view.SeenQuestion | None
    fleet: dict[str, int] = Field(description="The fleet ship behind each key.")
    officers: list[str] = Field(description="The keys of your own officers.")


class CombatCommand(Input):
    command: Annotated[PlayerCommand | GmCommand | AddOfficer, Field(discriminator="do")]
    dice: Faces = Field([], description="Your own faces, in the order that the rules roll them.")


class CombatPlayed(BaseModel):
    lines: list[LogLine]
    combat: CombatOut


class Reinforcements(Input):
    ships: list[muster.Entrant] = Field(min_length=1, max_length=MOST_SHIPS)


class CombatStamp(Input):
    stamp: str = Field("", max_length=32, description="If given, the combat must not have changed since.")


def _summary(row: Engagement) -> CombatSummary:
    return CombatSummary.model_validate(row, from_attributes=True)


def _shown(sitting: Sitting) -> CombatOut:
    seen, links = view.look(sitting.combat, sitting.seat), sitting.fleet_ships()
    return CombatOut(
        **vars(_summary(sitting.engagement)),
        record=sitting.record(),
        ships=seen.ships,
        question=seen.question,
        fleet={ship.key: links[ship.key].id for ship in seen.ships if ship.key in links},
        officers=sitting.seat.officers,
    )


def _current(viewer: Viewer, combat: int) -> CombatOut:
    return _shown(Sitting.at(viewer, combat))


@router.get("/{slug}/combats", response=Items[CombatSummary], summary="List combats, open ones first")
def list_combats(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    return window.of(visible_engagements(bridge_viewer(request, slug)).defer("state"), _summary)


@router.post("/{slug}/combats", response=CombatOut, summary="Set up a combat")
def start_combat(request: HttpRequest, slug: str, body: muster.NewCombat) -> CombatOut:
    viewer = bridge_viewer(request, slug, Role.GM)
    return _current(viewer, muster.start(viewer, body))


@router.get(ONE, response=CombatOut, summary="Read what you may see of a combat")
def read_combat(request: HttpRequest, slug: str, combat: int) -> CombatOut:
    return _current(bridge_viewer(request, slug), combat)


@router.get(f"{ONE}/log", response=Items[log.LoggedStep], summary="Read a combat's log, newest first")
def read_combat_log(request: HttpRequest, slug: str, combat: int, window: Query[Window]) -> Any:
    sitting = Sitting.at(bridge_viewer(request, slug), combat)
    return window.of(list(log.read(sitting, log.steps(sitting))))


@router.get(f"{ONE}/actions", response=Items[Offer], summary="A station's actions, as they stand now")
def read_actions(request: HttpRequest, slug: str, combat: int, station: str = "") -> Any:
    """`station` is the key of one of your officers or, for a GM, of any officer or ship."""
    sitting = Sitting.at(bridge_viewer(request, slug, Role.PLAYER), combat)
    chosen = choose_station(sitting, stations(sitting), station)
    if chosen is None or station not in ("", chosen.key):
        raise Refusal("You have no such station in this combat.")
    items = chosen.offers(sitting)
    return {"items": items, "count": len(items)}


@router.post(f"{ONE}/commands", response=CombatPlayed, summary="Act, answer, end a turn or override")
def send_command(request: HttpRequest, slug: str, combat: int, body: CombatCommand) -> CombatPlayed:
    viewer = bridge_viewer(request, slug, Role.PLAYER)
    sitting, step = playing.play(viewer, combat, body.command, body.dice)
    told = log.read(sitting, log.steps(sitting).filter(pk=step))
    return CombatPlayed(lines=[line for each in told for line in each.lines], combat=_shown(sitting))


@router.post(f"{ONE}/ships", response=CombatOut, summary="Bring ships into a combat")
def add_combat_ships(request: HttpRequest, slug: str, combat: int, body: Reinforcements) -> CombatOut:
    viewer = bridge_viewer(request, slug, Role.GM)
    return _current(viewer, muster.enlist(viewer, combat, body.ships))


@router.post(f"{ONE}/undo", response=CombatOut, summary="Undo the latest step")
def undo_step(request: HttpRequest, slug: str, combat: int, body: CombatStamp) -> CombatOut:
    viewer = bridge_viewer(request, slug, Role.GM)
    playing.undo(viewer, combat, body.stamp)
    return _current(viewer, combat)


@router.post(f"{ONE}/close/preview", response=PreviewOut, summary="Preview: close a combat")
def preview_closing(request: HttpRequest, slug: str, combat: int, body: closing.Closing) -> PreviewOut:
    return PreviewOut.of(closing.foresee(bridge_viewer(request, slug, Role.GM), combat, body))


@router.post(f"{ONE}/close", response=CombatOut, summary="Close a combat, and post its Fleet Battle")
def close_combat(request: HttpRequest, slug: str, combat: int, body: closing.Closing) -> CombatOut:
    viewer = bridge_viewer(request, slug, Role.GM)
    return _current(viewer, closing.close(viewer, combat, body))


@router.post(f"{ONE}/reopen", response=CombatOut, summary="Reopen a combat that has no live Fleet Battle")
def reopen_combat(request: HttpRequest, slug: str, combat: int) -> CombatOut:
    viewer = bridge_viewer(request, slug, Role.GM)
    closing.reopen(viewer, combat)
    return _current(viewer, combat)
