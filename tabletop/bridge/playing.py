"""Carrying out a command in a stored combat, and taking one back."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.writing import once
from rulebook.bridge import engine
from rulebook.bridge.combat import LogLine
from rulebook.bridge.commands import Command
from rulebook.dice import Generator
from rulebook.refusal import Refusal
from ships.ledger.write import SYSTEM_DICE
from tabletop.bridge.access import Sitting
from tabletop.steps import take_step, undo_step

MOST_STEPS = 10_000


class Played(NamedTuple):
    sitting: Sitting
    step: int


def play(
    viewer: Viewer,
    engagement: int,
    command: Command,
    dice: Sequence[int] = (),
    generator: Generator | None = None,
) -> Played:
    viewer.require(Role.PLAYER)
    sitting = None

    def write() -> int:
        nonlocal sitting
        sitting = open_sitting(viewer, engagement)
        return carry_out(sitting, command, dice, generator)

    step = once(viewer, write)
    return Played(sitting or Sitting.at(viewer, engagement), step)


def open_sitting(viewer: Viewer, engagement: int, stamp: str = "") -> Sitting:
    """Call this under the campaign's lock. With a `stamp`, the combat must be as the caller last saw it."""
    sitting = Sitting.at(viewer, engagement)
    if sitting.engagement.closed:
        raise Refusal("This combat is closed.")
    if stamp and stamp != sitting.engagement.stamp:
        raise Refusal("The combat has moved on since you last saw it. Look again first.")
    return sitting


def carry_out(
    sitting: Sitting, command: Command, dice: Sequence[int] = (), generator: Generator | None = None
) -> int:
    """Returns the id of the step that it made."""
    if sitting.engagement.version >= MOST_STEPS:
        raise Refusal(f"A combat holds at most {MOST_STEPS:,} steps. Close it, and start another.")
    sitting.combat, lines = engine.play(sitting.combat, sitting.seat, command, generator or SYSTEM_DICE, dice)
    state = sitting.combat.model_dump(mode="json")
    return take_step(sitting.viewer, sitting.engagement, state, lines, typed=bool(dice))


def undo(viewer: Viewer, engagement: int, stamp: str = "") -> int:
    """Go back to before the latest step that still stands."""
    viewer.require(Role.GM)

    def write() -> int:
        sitting = open_sitting(viewer, engagement, stamp)
        undo_step(viewer, sitting.engagement, None)
        return remark(sitting, "The GM undoes a step.")

    return once(viewer, write)


def remark(sitting: Sitting, text: str) -> int:
    """Save the combat, with a line in its log that cannot be undone."""
    row = sitting.engagement
    return take_step(sitting.viewer, row, row.state, [LogLine(text=text, tone="gm")], before=None)
