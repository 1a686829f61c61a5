"""Ending a battle, as one Fleet Battle in the ledger or with nothing posted."""

from enum import StrEnum

from pydantic import Field, ValidationError

from campaigns.access import Viewer
from campaigns.api.schema import Day, Input, Link, Story, Title
from campaigns.models import Role
from campaigns.web import explain_invalid
from campaigns.writing import once
from events.orders import Battle as FleetBattle
from rulebook.full_thrust.state import MOST_SHIPS, Battle, BattleStatus, Line, Ship
from rulebook.refusal import Refusal
from rulebook.starfleet.facts import Fate
from ships.ledger.posting import Posting
from ships.ledger.preview import Preview, preview
from ships.ledger.repeats import first_posting
from ships.ledger.write import post
from ships.orders.base import Appointee, Headcount
from tabletop.steps import take_step
from tabletop.thrust.board import Board
from tabletop.thrust.models import Game
from tabletop.thrust.play import open_board


class MovedOn(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The battle has changed since you began to close it. Check the figures, then send it again."
        )


class Prize(StrEnum):
    """What becomes of a ship that surrendered."""

    RETURNED = "returned"
    LOST = "lost"


class Settlement(Input):
    ship: int = Field(description="Her key in the battle.")
    surrendered: Prize | None = Field(None, description="Required for a ship that surrendered.")
    casualties: Headcount = 0
    casualty_percent: int = Field(0, ge=0, le=100, description="Of the complement.")
    fate: Fate | None = Field(None, description="What becomes of the commander.")
    successor: Appointee | None = Field(None, description="The acting captain; `{}` for the next in line.")


class Ending(Input):
    post: bool = Field(True, description="False closes the battle with nothing in the ledger.")
    ships: list[Settlement] = Field([], max_length=MOST_SHIPS)
    version: int | None = Field(None, description="Refuse if the battle has changed since this version.")
    date: Day | None = None
    title: Title = Field("", description="Defaults to the battle's.")
    story: Story = ""
    link: Link = ""
    move_calendar: bool = False


def preview_closing(viewer: Viewer, game: int, ending: Ending) -> Preview | None:
    posting = _posting(_board(viewer, game, ending), ending)
    return preview(viewer, posting) if posting else None


def close(viewer: Viewer, game: int, ending: Ending, *, previewed: bool = True) -> int:
    def write() -> int:
        board = _board(viewer, game, ending)
        posting = _posting(board, ending)
        board.game.closed = True
        board.game.record_id = post(viewer, posting, previewed=previewed) if posting else None
        return _note(viewer, board.game, "Closed")

    return once(viewer, write)


def can_reopen(game: Game) -> bool:
    return game.closed and (game.record is None or game.record.voided_by_id is not None)


def reopen(viewer: Viewer, game: int) -> int:
    viewer.require(Role.GM)

    def write() -> int:
        found = _reopenable(viewer, game)
        if found.record:
            found.repeats_id = first_posting(found.record)
        found.closed, found.record = False, None
        return _note(viewer, found, "Reopened")

    return once(viewer, write)


def delete(viewer: Viewer, game: int) -> int:
    """For good, with its log. Only a battle that could be reopened: the ledger then holds nothing of it."""
    viewer.require(Role.GM)

    def write() -> int:
        _reopenable(viewer, game).delete()
        return game

    return once(viewer, write)


def _reopenable(viewer: Viewer, game: int) -> Game:
    found = Board.get(viewer, game).game
    if not can_reopen(found):
        raise Refusal("Void its Fleet Battle first." if found.closed else "This battle is still open.")
    return found


def _note(viewer: Viewer, game: Game, text: str) -> int:
    turn = Battle.model_validate(game.state).turn
    return take_step(viewer, game, game.state, [Line(text=text)], turn=turn, before=None)


def _board(viewer: Viewer, game: int, ending: Ending) -> Board:
    viewer.require(Role.GM)
    found = open_board(viewer, game)
    if ending.version not in (None, found.game.version):
        raise MovedOn
    return found


def _posting(board: Board, ending: Ending) -> Posting | None:
    settled = {each.ship: each for each in ending.ships}
    if len(settled) < len(ending.ships) or settled.keys() - board.fleet_ids.keys():
        raise Refusal("Settle only this battle's fleet ships, each once, by their keys in the battle.")
    if not (ending.post and board.fleet_ids):
        return None
    ships = [ship for ship in board.battle.ships if ship.key in board.fleet_ids]
    orders = [_order(board, ship, settled.get(ship.key, Settlement(ship=ship.key))) for ship in ships]
    heading = ending.model_dump(include={"date", "story", "link", "move_calendar"})
    return Posting.of(
        orders, title=ending.title or board.game.title, repeats=board.game.repeats_id, **heading
    )


def _order(board: Board, ship: Ship, settlement: Settlement) -> FleetBattle:
    if ship.status is BattleStatus.SURRENDERED and not settlement.surrendered:
        raise Refusal(f"{ship.name} surrendered. Settle whether she is returned or lost.")
    if ship.status is not BattleStatus.SURRENDERED and settlement.surrendered:
        raise Refusal(f"{ship.name} did not surrender.")
    try:
        return FleetBattle(
            ship=board.fleet_ids[ship.key],
            side=board.battle.sides[ship.side].name,
            destroyed=ship.status is BattleStatus.DESTROYED or settlement.surrendered is Prize.LOST,
            **settlement.model_dump(exclude={"ship", "surrendered"}),
        )
    except ValidationError as error:
        raise Refusal(f"{ship.name}: {explain_invalid(error)}.") from error
