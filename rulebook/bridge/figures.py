"""A ship's figures as they stand now: its sheet, less its crises, plus its effects."""

from rulebook.bridge.sheets import Weapon
from rulebook.bridge.state import Ship
from rulebook.bridge.terms import Arc, CrisisKind, Detail, EffectKind, counted

WORST_WOUND_PENALTY = 3


def wound_penalty(wounds: int) -> int:
    return -min(wounds, WORST_WOUND_PENALTY)


def drive_speed(ship: Ship) -> int:
    damage = len(ship.suffering(CrisisKind.IMPULSE)) + len(ship.suffering(CrisisKind.WARP_CORE))
    return max(0, ship.sheet.speed - damage)


def speed(ship: Ship) -> int:
    if ship.has_lost(CrisisKind.IMPULSE):
        return 0
    return drive_speed(ship) + ship.amount(EffectKind.POWERED_DRIVE)


def armor(ship: Ship) -> int:
    return max(0, ship.sheet.armor - sum(crisis.armor for crisis in ship.crises))


def toughness(ship: Ship) -> int:
    """Toughness, with Armor included."""
    hull = ship.sheet.toughness - ship.sheet.armor - sum(crisis.toughness for crisis in ship.crises)
    return max(0, hull) + armor(ship)


def shield_loss(ship: Ship) -> int:
    return 2 * ship.sheet.size


def most_shields(ship: Ship) -> int:
    if ship.has_lost(CrisisKind.SHIELD_LOSS):
        return 0
    return max(0, ship.sheet.full_shields - shield_loss(ship) * len(ship.suffering(CrisisKind.SHIELD_LOSS)))


def threshold(ship: Ship, arc: Arc) -> int:
    value = ship.sheet.thresholds.get(arc, ship.sheet.size) + ship.amount(
        EffectKind.POWERED_SHIELD, subject=arc
    )
    for effect in ship.effects:
        if effect.kind == EffectKind.FOCUSED:
            value += effect.amount if effect.subject == arc else -effect.amount
    return max(0, value)


def is_on_emergency_life_support(ship: Ship) -> bool:
    return ship.sheet.life_support > 0 and ship.life_support == 0


def bears(ship: Ship, weapon: Weapon, enemy: Ship) -> bool:
    if weapon.arc is None or weapon.arc == ship.arc_toward(enemy):
        return True
    return ship.under(EffectKind.BEARING, against=enemy.key, subject=weapon.arc) is not None


def reading(ship: Ship, detail: Detail) -> str:
    """What a scan of the ship would show."""
    thresholds = ", ".join(f"{arc} {threshold(ship, arc)}" for arc in Arc)
    return {
        Detail.SHIELDS: f"{counted(ship.shields, 'point')}; thresholds {thresholds}",
        Detail.TOUGHNESS: f"{toughness(ship)}, of which Armor {armor(ship)}",
        Detail.SPEED: f"base {ship.sheet.speed}",
        Detail.WEAPONS: "; ".join(map(str, ship.sheet.weapons)) or "unarmed",
        Detail.WOUNDS: f"{ship.wounds} taken",
    }[detail]
