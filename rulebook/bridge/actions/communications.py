"""Electronic warfare, and keeping the crew in step."""

from rulebook.bridge import effects
from rulebook.bridge.actions.action import (
    FRESH_TARGET,
    SYSTEMS_DEFENCE,
    TARGET,
    Action,
    Attempt,
    Choice,
    Limit,
    bestows,
    labelled,
)
from rulebook.bridge.rolls import Result
from rulebook.bridge.table import Table
from rulebook.bridge.terms import Department, EffectKind, Trait

_ROLLERS = [department for department in Department if department != Department.COMMAND]


def _confuse(table: Table, attempt: Attempt, result: Result) -> None:
    effects.grant(table, attempt.target, EffectKind.CONFUSED, -attempt.half_die, source=attempt.ship)


def _jam(table: Table, attempt: Attempt, result: Result) -> None:
    effects.grant(table, attempt.target, EffectKind.JAMMED, source=attempt.ship)


ACTIONS = (
    Action(
        "confuse_systems",
        "Confuse Systems",
        Department.COMMUNICATIONS,
        2,
        "The target starts its next turn short of half your Hacking die in CP.",
        _confuse,
        traits=(Trait.HACKING,),
        resisted_by=SYSTEMS_DEFENCE,
        limit=Limit.ONCE,
        choices=(TARGET,),
    ),
    Action(
        "coordinate_crew",
        "Coordinate Crew",
        Department.COMMUNICATIONS,
        1,
        "+2 to a department's next roll this round.",
        bestows(EffectKind.COORDINATED, 2, subject="department"),
        traits=(Trait.ELECTRONICS,),
        choices=(Choice("department", "Department", lambda attempt: labelled(_ROLLERS)),),
    ),
    Action(
        "defeat_ecm",
        "Defeat ECM",
        Department.COMMUNICATIONS,
        2,
        "+2 to attacks on the target this round, or +4 with a raise.",
        bestows(EffectKind.ECM_DEFEATED, 2, 4),
        traits=(Trait.HACKING,),
        resisted_by=SYSTEMS_DEFENCE,
        limit=Limit.ONCE_PER_ENEMY,
        choices=(FRESH_TARGET,),
    ),
    Action(
        "jam_comms",
        "Jam Comms",
        Department.COMMUNICATIONS,
        2,
        "The target sends no subspace messages, to the end of your next turn.",
        _jam,
        traits=SYSTEMS_DEFENCE,
        resisted_by=SYSTEMS_DEFENCE,
        choices=(TARGET,),
    ),
    Action(
        "sensor_ghost",
        "Sensor Ghost",
        Department.COMMUNICATIONS,
        2,
        "−2 to the next attack on your ship. Each further ghost spoils another attack.",
        bestows(EffectKind.GHOST, -2),
        traits=(Trait.HACKING,),
        penalty=-2,
    ),
)
