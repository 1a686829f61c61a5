"""Hull damage, failed core systems, and the ways out of a battle."""

from collections import Counter
from fractions import Fraction

from rulebook.arithmetic import clamp
from rulebook.dice import Dice
from rulebook.full_thrust.morale import must_attack
from rulebook.full_thrust.quality import Command, Species
from rulebook.full_thrust.state import Battle, BattleStatus, Core, Due, Morale, Outcome, Ship, about
from rulebook.refusal import Refusal


def mark_hull(battle: Battle, key: int, damage: int) -> Outcome:
    """Set the boxes lost in all. More than before is one volley; fewer is a correction."""
    before = battle.fighting_ship(key)
    if damage == before.damage:
        raise Refusal(f"{before.name} has already lost {damage} of {before.hull} hull boxes.")
    if damage >= before.hull:
        return _destroy(battle, before)
    after = before.but(damage=damage)
    working = f"{after.hull - damage} of {after.hull} boxes left"
    battle = battle.with_ship(after)
    if damage < before.damage:
        kept = tuple(due for due in battle.due if not _for_a_row_not_lost(due, after))
        return battle.but(due=kept), [about(after, f"Damage corrected to {damage}", working=working)]
    text = f"Takes {damage - before.damage} damage"
    if after.rows_lost > before.rows_lost:
        text += f": threshold at row {after.rows_lost}"
        battle = battle.but(due=(*battle.due, Due(ship=key, cause="threshold", source=before.rows_lost + 1)))
    return battle, [about(after, text, working=working)]


def _for_a_row_not_lost(due: Due, ship: Ship) -> bool:
    return due.ship == ship.key and due.cause == "threshold" and due.source > ship.rows_lost


def _destroy(battle: Battle, ship: Ship) -> Outcome:
    battle = battle.with_ship(ship.but(damage=ship.hull, status=BattleStatus.DESTROYED))
    if ship.flagship:
        battle = battle.with_side(ship.side, battle.sides[ship.side].but(flagship_lost=True))
    allies = (ally for ally in battle.fleet(ship.side) if ally.fighting)
    owed = (Due(ship=ally.key, cause="allied_loss", source=ship.key) for ally in allies)
    text = "Destroyed: the flagship is lost" if ship.flagship else "Destroyed"
    return battle.but(due=(*battle.due, *owed)), [about(ship, text, good=False)]


def successor(old: Command, face: int) -> Command:
    total = face + old.modifier
    step = (total >= 6) - (total <= 3)
    return list(Command)[clamp(old.modifier + step, 0, 2)]


def successor_odds(old: Command) -> dict[Command, Fraction]:
    faces = Counter(successor(old, face) for face in range(1, 7))
    return {grade: Fraction(count, 6) for grade, count in faces.items()}


def fail_core(battle: Battle, key: int, system: Core, dice: Dice) -> Outcome:
    ship = battle.fighting_ship(key)
    if system in ship.failed:
        raise Refusal(f"The {system.label.lower()} of {ship.name} has already failed.")
    ship = ship.but(failed=(*ship.failed, system))
    lines = [about(ship, f"{system.label} fails", good=False)]
    if system is Core.BRIDGE and ship.species is not Species.SAVASKU:
        old, face = ship.in_command, dice.roll(6)
        ship = ship.but(successor=successor(old, face))
        working = f"{face} + {old.modifier} for {old.title()} command = {face + old.modifier}"
        text = f"Junior officers take charge: command is {ship.in_command.title()}"
        lines.append(about(ship, text, dice=(face,), working=working))
    return battle.with_ship(ship), lines


def restore_core(battle: Battle, key: int, system: Core) -> Outcome:
    ship = restored(battle.fighting_ship(key), system)
    return battle.with_ship(ship), [about(ship, f"{system.label} is working again", good=True)]


def restored(ship: Ship, system: Core) -> Ship:
    require_failed(ship, system)
    return ship.but(failed=tuple(other for other in ship.failed if other is not system))


def require_failed(ship: Ship, system: Core) -> None:
    if system not in ship.failed:
        raise Refusal(f"The {system.label.lower()} of {ship.name} has not failed.")


def why_stay(ship: Ship, leaving: BattleStatus) -> str:
    """What stops a ship from withdrawing or surrendering, or nothing."""
    if must_attack(ship):
        return f"{ship.name} is a {ship.morale.title()} Kra'Vak ship: it attacks instead."
    if leaving is BattleStatus.SURRENDERED and ship.morale is not Morale.BROKEN:
        return f"{ship.name} is {ship.morale.title()}. Only a Broken ship surrenders."
    return ""


def leave(battle: Battle, key: int, leaving: BattleStatus) -> Outcome:
    ship = battle.fighting_ship(key)
    if reason := why_stay(ship, leaving):
        raise Refusal(reason)
    text = "Surrenders" if leaving is BattleStatus.SURRENDERED else "Withdraws"
    return battle.with_ship(ship.but(status=leaving)), [about(ship, text)]


def recall(battle: Battle, key: int) -> Outcome:
    """Put right a ship wrongly counted out. A wreck has one box again, and her allies owe nothing for her."""
    ship = battle.ship(key)
    if ship.fighting:
        raise Refusal(f"{ship.name} is still in the battle.")
    if ship.flagship and ship.status is BattleStatus.DESTROYED:
        battle = battle.with_side(ship.side, battle.sides[ship.side].but(flagship_lost=False))
    kept = tuple(due for due in battle.due if (due.cause, due.source) != ("allied_loss", key))
    back = ship.but(status=BattleStatus.FIGHTING, damage=min(ship.damage, ship.hull - 1))
    return battle.with_ship(back).but(due=kept), [about(back, "Brought back by the GM")]
