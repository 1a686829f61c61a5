"""Wounds and losses: to a ship, its crew and its officers."""

from rulebook.arithmetic import round_up
from rulebook.bridge import figures
from rulebook.bridge.crisis_table import MORTAL
from rulebook.bridge.rolls import Check, Modifier, roll
from rulebook.bridge.state import MORTAL_WOUNDS, Crisis, Officer, Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import CombatStatus, CrisisKind, Department, Trait, counted

_NEWS = {
    CombatStatus.FIGHTING: "is back in the fight",
    CombatStatus.ESCAPED: "has left the combat",
    CombatStatus.DISABLED: "is disabled",
    CombatStatus.DESTROYED: "is destroyed",
}


def wound_ship(table: Table, ship: Ship, wounds: int) -> None:
    rating = ship.sheet.wound_rating
    ship.wounds = min(ship.wounds + wounds, 2 * rating)
    table.tell(ship, f"{ship.name} takes {counted(wounds, 'Wound')}: {ship.wounds} of {rating}.", "bad")
    reassess(table, ship)


def reassess(table: Table, ship: Ship) -> None:
    """Bring the ship's status and stores into line with its damage."""
    ship.shields = min(ship.shields, figures.most_shields(ship))
    ship.crew_shaken = min(ship.crew_shaken, ship.aboard)
    dying = {officer.key for officer in ship.officers if officer.is_incapacitated and not officer.dead}
    ship.crises = [crisis for crisis in ship.crises if crisis.kind not in MORTAL or crisis.subject in dying]
    status = _status(ship)
    if status == ship.status:
        return
    ship.status = status
    table.announce(ship, f"{ship.name} {_NEWS[status]}.", "heading")
    if status == CombatStatus.DESTROYED:
        _abandon(table, ship)


def _status(ship: Ship) -> CombatStatus:
    if ship.wounds >= 2 * ship.sheet.wound_rating:
        return CombatStatus.DESTROYED
    if ship.wounds >= ship.sheet.wound_rating or (ship.sheet.energy and not ship.energy):
        return CombatStatus.DISABLED
    return CombatStatus.ESCAPED if ship.escaped else CombatStatus.FIGHTING


def _abandon(table: Table, ship: Ship) -> None:
    ship.crises, ship.effects = [], []
    for officer in ship.officers:
        check = Check(
            ship, officer, Trait.SMARTS, "reaching an escape pod", [Modifier("abandoning ship", -2)]
        )
        if not officer.dead and not roll(table, check).success:
            kill(table, ship, officer)


def kill(table: Table, ship: Ship, officer: Officer) -> None:
    officer.dead = True
    table.tell(ship, f"{officer.name} dies.", "bad")


def wound_officer(table: Table, ship: Ship, officer: Officer, wounds: int) -> None:
    officer.wounds = min(MORTAL_WOUNDS, officer.wounds + wounds)
    table.tell(ship, f"{officer.name} suffers {counted(wounds, 'Wound')}.", "bad")
    if officer.is_incapacitated:
        due = table.combat.round + 1
        ship.crises.append(
            Crisis(id=table.combat.next_id(), kind=CrisisKind.DYING, subject=officer.key, due=due)
        )
        table.tell(
            ship, f"{officer.name} is down, and will die at the end of round {due} unless stabilized.", "bad"
        )


def tenths_of_crew(ship: Ship, tenths: int) -> int:
    return round_up(ship.complement * tenths, 10)


def lose_crew(table: Table, ship: Ship, count: int) -> None:
    """Incapacitate `count` crew and any who are Shaken. Half never return, unless sickbay does well."""
    fallen = min(ship.aboard, count + ship.crew_shaken)
    permanent = fallen // 2
    steps = f"{ship.crew_shaken:,} were already Shaken; " if ship.crew_shaken else ""
    steps += f"half of {fallen:,} is {permanent:,}"
    if permanent:
        doctor = ship.head(Department.MEDICAL)
        care = roll(
            table, Check(ship, doctor, Trait.HEALING, "treating the fallen", [Modifier("triage", -2)])
        )
        if care.success:
            permanent = 0 if care.raises >= 2 else permanent // 2
            steps += f", and sickbay brings that to {permanent:,}"
    ship.aboard -= fallen
    ship.crew_shaken = 0
    ship.crew_lost += permanent
    ship.crew_injured += fallen - permanent
    text = f"{fallen:,} crew of {ship.name} fall: {permanent:,} for good, {fallen - permanent:,} for a week."
    table.tell(ship, text, "bad", steps=steps)
