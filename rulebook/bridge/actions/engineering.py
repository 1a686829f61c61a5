"""Repairs and power."""

from rulebook.bridge import crises, effects, figures
from rulebook.bridge.actions.action import Action, Attempt, Choice, Options
from rulebook.bridge.crisis_table import CRISES, title
from rulebook.bridge.rolls import Modifier, Result
from rulebook.bridge.sheets import MR_FIX_IT
from rulebook.bridge.table import Table
from rulebook.bridge.terms import Arc, CrisisKind, Department, EffectKind, Trait, WeaponKind, counted

_POWERED_STATIONS = (Department.COMMUNICATIONS, Department.HELM, Department.NAVIGATION, Department.SCIENCE)


def _mr_fix_it(attempt: Attempt) -> list[Modifier]:
    return [Modifier(MR_FIX_IT, -1)] if attempt.officer.has(MR_FIX_IT) else []


def _patch(table: Table, attempt: Attempt, result: Result) -> None:
    ship = attempt.ship
    ship.patch_attempts += 1
    if result.success:
        mended = min(ship.wounds, 1 + result.raises)
        ship.wounds -= mended
        ship.patched += mended
        table.tell(
            ship, f"{counted(mended, 'Wound')} patched until the combat ends; {ship.wounds} left.", "good"
        )


def _disabled_systems(attempt: Attempt) -> Options:
    return {
        str(crisis.id): title(crisis)
        for crisis in attempt.ship.crises
        if CRISES[crisis.kind].repairable and (not crisis.destroyed or crisis.kind == CrisisKind.WEAPON)
    }


def _is_rebuilding(attempt: Attempt) -> bool:
    return attempt.crisis is not None and attempt.crisis.destroyed


def _repair_cost(attempt: Attempt) -> list[Modifier]:
    discount = _mr_fix_it(attempt)
    single = attempt.action.cost + sum(part.amount for part in discount)
    return [*discount, Modifier("destroyed weapon", single if _is_rebuilding(attempt) else 0)]


def _restore(table: Table, attempt: Attempt, result: Result) -> None:
    ship, crisis = attempt.ship, attempt.crisis
    assert crisis
    is_drive = crisis.kind == CrisisKind.IMPULSE
    for mended in ship.suffering(crisis.kind)[: 1 + result.raises] if is_drive else [crisis]:
        crises.resolve(table, ship, mended)


def _boosts(attempt: Attempt) -> Options:
    sheet = attempt.ship.sheet
    guns = [weapon.name for weapon in sheet.weapons if weapon.kind != WeaponKind.TRACTOR]
    return {
        "shields": f"Restore up to {sheet.size} shield points",
        **{f"threshold:{arc}": f"+{sheet.half_size} to the {arc} threshold" for arc in Arc},
        "speed": "+2 Speed",
        **{f"weapon:{name}": f"+2 damage dice for {name}" for name in guns},
        **{f"station:{station}": f"+2 to a {station} roll" for station in _POWERED_STATIONS},
    }


def _reroute(table: Table, attempt: Attempt, result: Result) -> None:
    ship = attempt.ship
    boost, _, subject = attempt.chosen("boost").partition(":")
    if boost == "shields":
        ship.shields = min(figures.most_shields(ship), ship.shields + ship.sheet.size)
        table.tell(ship, f"Shields rise to {ship.shields}.", "good")
        return
    kind, amount = {
        "threshold": (EffectKind.POWERED_SHIELD, ship.sheet.half_size),
        "speed": (EffectKind.POWERED_DRIVE, 2),
        "weapon": (EffectKind.POWERED_WEAPON, 2),
        "station": (EffectKind.POWERED_STATION, 2),
    }[boost]
    effects.grant(table, ship, kind, amount, subject=subject)


ACTIONS = (
    Action(
        "damage_control",
        "Damage Control",
        Department.ENGINEERING,
        4,
        "Patch a Wound, and one more for each raise, until the combat ends.",
        _patch,
        _patch,
        traits=(Trait.REPAIR,),
        obstacle=lambda attempt: "" if attempt.ship.wounds else "The ship has no Wounds.",
        modifiers=lambda attempt: [Modifier("earlier attempts", -attempt.ship.patch_attempts)],
        adjustments=_mr_fix_it,
    ),
    Action(
        "emergency_repairs",
        "Emergency Repairs",
        Department.ENGINEERING,
        4,
        "Restore a disabled system, or 1 Speed and 1 more for each raise.",
        _restore,
        traits=(Trait.REPAIR,),
        penalty=-2,
        choices=(Choice("crisis", "System", _disabled_systems, "No system can be repaired."),),
        modifiers=lambda attempt: [Modifier("destroyed weapon", -2 if _is_rebuilding(attempt) else 0)],
        adjustments=_repair_cost,
    ),
    Action(
        "reroute_power",
        "Reroute Power",
        Department.ENGINEERING,
        2,
        "Boost the shields, the drive, a weapon or a station.",
        _reroute,
        traits=(Trait.REPAIR,),
        choices=(Choice("boost", "Power to", _boosts),),
    ),
)
