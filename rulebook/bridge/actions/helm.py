"""Maneuvers, and the ways out of a fight."""

from rulebook.bridge import crises, effects, figures, harm
from rulebook.bridge.actions.action import (
    FRESH_TARGET,
    TARGET,
    Action,
    Attempt,
    Choice,
    Limit,
    Options,
    bestows,
    labelled,
    named,
)
from rulebook.bridge.rolls import Check, Modifier, Result, roll
from rulebook.bridge.state import ESCAPE_POINTS, Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import Arc, CrisisKind, Department, EffectKind, Trait

_BRING_TO_BEAR = "bring_to_bear"
_PILOTING = (Trait.PILOTING,)
_STRAINS = {"none": "Nothing lasting", "core": "Warp Core Damaged", "wound": "One Wound"}


def _modifiers(attempt: Attempt) -> list[Modifier]:
    ship = attempt.ship
    return [
        Modifier("Plot Best Course", ship.amount(EffectKind.COURSE)),
        Modifier("weapons brought to bear", -2 * ship.used.count(_BRING_TO_BEAR)),
    ]


def _adrift(attempt: Attempt) -> str:
    return "The impulse engines are destroyed." if attempt.ship.has_lost(CrisisKind.IMPULSE) else ""


def _pinned(attempt: Attempt) -> str:
    if attempt.ship.escaped:
        return "The ship has already left the combat."
    return _adrift(attempt) or (
        "A tractor beam holds the ship." if attempt.ship.under(EffectKind.HELD) else ""
    )


def _no_warp(attempt: Attempt) -> str:
    broken = attempt.ship.suffering(CrisisKind.WARP_CORE) + attempt.ship.suffering(CrisisKind.WARP_DRIVE)
    return _pinned(attempt) or ("The warp drive is out of action." if broken else "")


def _no_escape(attempt: Attempt) -> str:
    return _pinned(attempt) or ("" if attempt.combat.pursuers(attempt.ship) else "No enemy is giving chase.")


def _bear(table: Table, attempt: Attempt, result: Result) -> None:
    arc, target = Arc(attempt.chosen("arc")), attempt.target
    attempt.ship.facing[target.key] = arc
    effects.grant(table, attempt.ship, EffectKind.BEARING, against=target.key, subject=arc)


def _warp(table: Table, attempt: Attempt, result: Result) -> None:
    ship, hasty = attempt.ship, [Modifier("Emergency Warp", -2)]
    ship.escaped = True
    harm.reassess(table, ship)
    if not roll(
        table, Check(ship, ship.head(Department.NAVIGATION), Trait.SCIENCE, "the course", hasty)
    ).success:
        crises.suffer(table, ship, CrisisKind.HULL_BREACH)
    if roll(
        table, Check(ship, ship.head(Department.ENGINEERING), Trait.REPAIR, "the engines", hasty)
    ).success:
        return
    strain = table.ask_gm(ship, f"What does the strain of emergency warp do to {ship.name}?", _STRAINS)
    if strain == "core":
        crises.suffer(table, ship, CrisisKind.WARP_CORE)
    elif strain == "wound":
        harm.wound_ship(table, ship, 1)


def _stall(table: Table, attempt: Attempt, result: Result) -> None:
    crises.suffer(table, attempt.ship, CrisisKind.WARP_DRIVE)


def _fastest(attempt: Attempt) -> Ship:
    return max(attempt.combat.pursuers(attempt.ship), key=figures.speed)


def _pull_away(table: Table, attempt: Attempt, result: Result) -> None:
    ship = attempt.ship
    for enemy in attempt.combat.pursuers(ship):
        _move_escape(table, ship, enemy, 1)
    ship.escaped = not attempt.combat.pursuers(ship)


def _fleeing(attempt: Attempt) -> Options:
    return named(
        enemy for enemy in attempt.combat.enemies(attempt.ship) if enemy.escape.get(attempt.ship.key)
    )


def _close_in(table: Table, attempt: Attempt, result: Result) -> None:
    _move_escape(table, attempt.target, attempt.ship, -1)


def _move_escape(table: Table, runner: Ship, chaser: Ship, change: int) -> None:
    points = runner.escape[chaser.key] = runner.escape.get(chaser.key, 0) + change
    table.announce(
        runner, f"{runner.name} has {points} of {ESCAPE_POINTS} Escape points against {chaser.name}."
    )


ACTIONS = (
    Action(
        _BRING_TO_BEAR,
        "Bring Weapons to Bear",
        Department.HELM,
        2,
        "Turn one arc to the target. Later helm actions this round are at −2 more.",
        _bear,
        traits=_PILOTING,
        resisted_by=_PILOTING,
        choices=(TARGET, Choice("arc", "Arc", lambda attempt: labelled(Arc))),
        modifiers=_modifiers,
    ),
    Action(
        "emergency_warp",
        "Emergency Warp",
        Department.HELM,
        4,
        "Leave the combat at once, at some risk. A failure disables the warp drive.",
        _warp,
        _stall,
        traits=_PILOTING,
        penalty=-4,
        obstacle=_no_warp,
        modifiers=_modifiers,
    ),
    Action(
        "escape_combat",
        "Escape Combat",
        Department.HELM,
        4,
        "Outrun the fastest enemy for an Escape point. Three get you away.",
        _pull_away,
        traits=_PILOTING,
        resisted_by=_PILOTING,
        adds_speed=True,
        obstacle=_no_escape,
        modifiers=_modifiers,
        opponent=_fastest,
    ),
    Action(
        "evasive_maneuvers",
        "Evasive Maneuvers",
        Department.HELM,
        2,
        "−2 to the target's attacks until your next turn, or −4 with a raise.",
        bestows(EffectKind.EVADING, -2, -4),
        traits=_PILOTING,
        resisted_by=_PILOTING,
        limit=Limit.ONCE_PER_ENEMY,
        choices=(FRESH_TARGET,),
        obstacle=_adrift,
        modifiers=_modifiers,
    ),
    Action(
        "pursue_target",
        "Pursue Target",
        Department.HELM,
        3,
        "Take away one Escape point that the target has against you.",
        _close_in,
        traits=_PILOTING,
        resisted_by=_PILOTING,
        adds_speed=True,
        choices=(Choice("target", "Target", _fleeing, "No enemy is getting away."),),
        obstacle=_adrift,
        modifiers=_modifiers,
    ),
)
