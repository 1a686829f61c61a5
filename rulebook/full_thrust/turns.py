"""Initiative, firing order and the end of a turn."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from rulebook.dice import Dice
from rulebook.full_thrust.state import MOST_TURNS, Battle, Line, Outcome, Ship
from rulebook.refusal import Refusal


def roll_initiative(battle: Battle, dice: Dice) -> Outcome:
    """One d6 a side, highest first. Sides that tie roll again."""
    if battle.side_order:
        raise Refusal("Initiative has been rolled for this turn.")
    faces: dict[int, list[int]] = {side: [] for side in range(len(battle.sides))}
    rolling = list(faces)
    while rolling:
        for side in rolling:
            faces[side].append(dice.roll(6))
        rolling = [side for side in rolling if list(faces.values()).count(faces[side]) > 1]
    order = sorted(faces, key=faces.__getitem__, reverse=True)
    lines = [
        Line(
            name=battle.sides[side].name,
            text=f"Initiative: {place} of {len(order)}",
            dice=tuple(faces[side]),
        )
        for place, side in enumerate(order, 1)
    ]
    return battle.but(side_order=tuple(order)), lines


def firing_order(battle: Battle) -> list[tuple[int, list[Ship]]]:
    """Groups of one initiative factor, the highest first. Within a group the sides take turns."""
    fighting = [ship for ship in battle.ships if ship.fighting]
    sides = battle.side_order or range(len(battle.sides))
    return [
        (factor, _alternating([ship for ship in fighting if ship.initiative == factor], sides))
        for factor in sorted({ship.initiative for ship in fighting}, reverse=True)
    ]


def _alternating(ships: list[Ship], sides: Sequence[int]) -> list[Ship]:
    fleets = ([ship for ship in ships if ship.side == side] for side in sides)
    return [ship for ship in chain.from_iterable(zip_longest(*fleets)) if ship]


def next_turn(battle: Battle) -> Outcome:
    if battle.due:
        raise Refusal("Morale checks are due. Roll or waive them before the turn ends.")
    if battle.turn == MOST_TURNS:
        raise Refusal(f"A battle lasts at most {MOST_TURNS:,} turns.")
    ships = tuple(ship.but(attempted=()) for ship in battle.ships)
    turn = battle.turn + 1
    return battle.but(turn=turn, ships=ships, side_order=()), [Line(text=f"Turn {turn} begins")]
