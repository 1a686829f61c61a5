"""Starting a battle, acting in it, and undoing."""

from collections.abc import Callable, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from pydantic import Field

from campaigns.access import Viewer
from campaigns.api.schema import Input, Name, Reason
from campaigns.models import Role
from campaigns.writing import once
from rulebook.dice import Dice, Generator
from rulebook.full_thrust import actions
from rulebook.full_thrust.state import MOST_SIDES, Battle, Design, Figures, Line, Outcome, Side
from rulebook.refusal import Refusal
from ships.ledger.write import SYSTEM_DICE
from tabletop.steps import take_step, undo_step
from tabletop.thrust.board import Board

PLAYERS_MAY = (
    actions.MarkHull,
    actions.FailCore,
    actions.RestoreCore,
    actions.Repair,
    actions.Rally,
    actions.Ram,
    actions.Withdraw,
)


class Scenario(Input):
    title: Reason
    sides: list[Name] = Field(min_length=2, max_length=MOST_SIDES)


def start(viewer: Viewer, scenario: Scenario) -> int:
    viewer.require(Role.GM)
    state = _stored(Battle(title=scenario.title, sides=_sides(scenario, ())))
    return once(viewer, lambda: viewer.campaign.thrust_games.create(state=state).pk)


def rename(viewer: Viewer, game: int, scenario: Scenario) -> int:
    """Change the title or the sides' names, or add a side."""
    viewer.require(Role.GM)

    def change(board: Board) -> Outcome:
        battle = board.whole
        if len(scenario.sides) < len(battle.sides):
            raise Refusal("A side can be renamed, but not removed.")
        order = battle.side_order if len(scenario.sides) == len(battle.sides) else ()
        line = Line(text="Title and sides set", working=f"{scenario.title}: {', '.join(scenario.sides)}")
        return battle.but(title=scenario.title, sides=_sides(scenario, battle.sides), side_order=order), [
            line
        ]

    return step(viewer, game, change)


def act(
    viewer: Viewer,
    game: int,
    action: actions.Action,
    faces: Sequence[int] = (),
    *,
    generator: Generator = SYSTEM_DICE,
) -> int:
    viewer.require(Role.PLAYER)

    def change(board: Board) -> Outcome:
        outcome = actions.play(board.whole, _permitted(board, action), Dice(generator, faces))
        if isinstance(action, actions.Refit):
            board.game.combatants.filter(key=action.ship).update(figures=figures_of(action.design))
        return outcome

    return step(viewer, game, change, typed=bool(faces))


def undo(viewer: Viewer, game: int, expected: int | None = None) -> int:
    return once(viewer, lambda: undo_step(viewer, open_board(viewer, game).game, expected).pk)


def step(viewer: Viewer, game: int, change: Callable[[Board], Outcome], *, typed: bool = False) -> int:
    """Change an open battle under the lock and log it. Returns the step's id."""

    def write() -> int:
        board = open_board(viewer, game)
        battle, lines = change(board)
        return take_step(viewer, board.game, _stored(battle), lines, turn=battle.turn, typed=typed)

    return once(viewer, write)


def open_board(viewer: Viewer, game: int) -> Board:
    found = Board.get(viewer, game)
    if found.game.closed:
        raise Refusal("This battle is closed.")
    return found


def figures_of(design: Design) -> dict[str, Any]:
    return design.model_dump(mode="json", include=set(Figures.model_fields))


def _permitted(board: Board, action: actions.Action) -> actions.Action:
    if board.viewer.is_gm:
        return action
    if isinstance(action, actions.RollChecks):
        asked = board.own if action.ships is None else set(action.ships)
        if asked <= board.own:
            return action.but(ships=tuple(asked))
    elif not isinstance(action, PLAYERS_MAY):
        board.viewer.require(Role.GM)
    elif action.ship in board.own:
        return action
    raise PermissionDenied("A player acts only for their own ships.")


def _sides(scenario: Scenario, old: Sequence[Side]) -> tuple[Side, ...]:
    if len({name.casefold() for name in scenario.sides}) < len(scenario.sides):
        raise Refusal("Give each side a different name.")
    return tuple(
        old[index].but(name=name) if index < len(old) else Side(name=name)
        for index, name in enumerate(scenario.sides)
    )


def _stored(battle: Battle) -> dict[str, Any]:
    return battle.model_dump(mode="json", exclude_defaults=True)
