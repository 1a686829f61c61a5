"""The captain's actions."""

from rulebook.bridge import crises, effects
from rulebook.bridge.actions.action import Action, Attempt, Choice, Limit, labelled
from rulebook.bridge.actions.general import gain_points
from rulebook.bridge.damage import KEEP_IT_TOGETHER
from rulebook.bridge.table import Table
from rulebook.bridge.terms import BRIDGE_STATIONS, CrisisKind, Department, EffectKind

_SPENDERS = [station for station in BRIDGE_STATIONS if station != Department.COMMAND]


def _into_the_fire(table: Table, attempt: Attempt) -> None:
    crises.suffer(table, attempt.ship, CrisisKind.SUPERSTRUCTURE)
    gain_points(table, attempt.ship, attempt.half_die)


def _support(table: Table, attempt: Attempt) -> None:
    effects.grant(table, attempt.ship, EffectKind.SUPPORT, subject=attempt.chosen("department"))


ACTIONS = (
    Action(
        "into_the_fire",
        "Into the Fire",
        Department.COMMAND,
        0,
        "Take Superstructure Damaged, and gain half your Battle die in CP.",
        limit=Limit.ONCE,
        player_ships_only=True,
        perform=_into_the_fire,
    ),
    Action(
        KEEP_IT_TOGETHER,
        "Keep It Together",
        Department.COMMAND,
        0,
        "Negate a hit, and roll a crisis instead.",
        limit=Limit.ONCE,
        player_ships_only=True,
        obstacle=lambda attempt: "You will be offered it when the ship is hit.",
    ),
    Action(
        "support_department",
        "Support Department",
        Department.COMMAND,
        0,
        "One action of a department costs 2 CP less this round.",
        limit=Limit.ONCE,
        choices=(Choice("department", "Department", lambda attempt: labelled(_SPENDERS)),),
        perform=_support,
    ),
)
