"""Carrying out a command in a stored combat, and taking one back."""

from collections.abc import Sequence

from django.db.models import Max

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.writing import once
from rulebook.bridge import engine
from rulebook.bridge.combat import Combat, Line
from rulebook.bridge.commands import Command
from rulebook.dice import Generator
from rulebook.refusal import Refusal
from ships.ledger.write import SYSTEM_DICE
from tabletop.bridge.access import Sitting

MOST_STEPS = 10_000


def play(
    viewer: Viewer,
    engagement: int,
    command: Command,
    dice: Sequence[int] = (),
    generator: Generator | None = None,
) -> int:
    """Returns the number of the step that it made."""
    viewer.require(Role.PLAYER)
    return once(viewer, lambda: carry_out(open_sitting(viewer, engagement), command, dice, generator))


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
    before = sitting.combat
    after, lines = engine.play(before, sitting.seat, command, generator or SYSTEM_DICE, dice)
    _store(sitting, after)
    number = log_step(sitting, lines, before)
    if number > MOST_STEPS:
        raise Refusal(f"A combat holds at most {MOST_STEPS:,} steps. Close it, and start another.")
    return number


def undo(viewer: Viewer, engagement: int, stamp: str = "") -> int:
    """Go back to before the latest step that still stands."""
    viewer.require(Role.GM)

    def write() -> int:
        sitting = open_sitting(viewer, engagement, stamp)
        step = sitting.engagement.steps.filter(before__isnull=False).order_by("number").last()
        if step is None:
            raise Refusal("There is nothing to undo.")
        _store(sitting, Combat.model_validate(step.before))
        step.before, step.undone = None, True
        step.save()
        return log_step(sitting, [Line(text="The GM undoes a step.", tone="gm")])

    return once(viewer, write)


def log_step(sitting: Sitting, lines: list[Line], before: Combat | None = None) -> int:
    steps = sitting.engagement.steps
    return steps.create(
        number=steps.aggregate(last=Max("number", default=0))["last"] + 1,
        author=sitting.viewer.name,
        lines=[line.model_dump(mode="json", exclude_defaults=True) for line in lines],
        before=before and before.model_dump(mode="json"),
    ).number


def _store(sitting: Sitting, combat: Combat) -> None:
    sitting.combat, row = combat, sitting.engagement
    row.state, row.round = combat.model_dump(mode="json"), combat.round
    row.public = combat.round > 0 and not all(ship.hidden for ship in combat.ships)
    row.save()
