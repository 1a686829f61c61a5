"""What a combat leaves behind, and mending it afterwards."""

from dataclasses import dataclass

from rulebook.bridge.combat import GM, Combat, LogLine
from rulebook.bridge.crisis_table import CRISES, Urgency, title
from rulebook.bridge.rolls import Check, roll
from rulebook.bridge.sheets import Profile, Sheet
from rulebook.bridge.state import Damage, Officer, Ship
from rulebook.bridge.table import Cup, Table
from rulebook.bridge.terms import CombatStatus, Trait
from rulebook.dice import Generator
from rulebook.refusal import Refusal


@dataclass(frozen=True)
class Fate:
    key: str
    name: str
    status: CombatStatus
    casualties: int
    """Only those who will not return to duty."""
    injured: int
    fallen: dict[str, str]
    """The dead officers' names, by key."""
    damage: Damage
    averted: list[str]
    """Acute crises that had not yet struck, and now never will."""


def fates(combat: Combat) -> list[Fate]:
    return [_fate(ship) for ship in combat.ships]


def _fate(ship: Ship) -> Fate:
    sheet, lost = ship.sheet, ship.status == CombatStatus.DESTROYED
    lasting = [crisis for crisis in ship.crises if CRISES[crisis.kind].urgency == Urgency.CONTINUING]
    return Fate(
        key=ship.key,
        name=ship.name,
        status=ship.status,
        casualties=ship.crew_lost + (ship.aboard + ship.crew_injured if lost else 0),
        injured=0 if lost else ship.crew_injured,
        fallen={officer.key: officer.name for officer in ship.officers if officer.dead},
        damage=Damage(
            # Patches give way after the fight, but they do not destroy a ship that came through it.
            wounds=min(ship.wounds + ship.patched, 2 * sheet.wound_rating - 1),
            energy_lost=max(0, sheet.energy - ship.energy),
            life_support_lost=max(0, sheet.life_support - ship.life_support),
            crises=lasting,
        ),
        averted=[title(crisis, ship) for crisis in ship.crises if crisis not in lasting],
    )


def repair_day(
    sheet: Sheet, damage: Damage, engineer: tuple[str, Profile] | None, generator: Generator, typed: list[int]
) -> tuple[Damage, list[LogLine]]:
    """A day's work and a Repair roll mend one Wound for good."""
    if not damage.wounds:
        raise Refusal("The ship has no Wounds to repair.")
    ship = Ship(key="ship", name="The ship", side="Own", sheet=sheet, wounds=damage.wounds)
    worker = ship.crew
    if engineer:
        name, profile = engineer
        worker = Officer(key="engineer", name=name, bennies=0, **profile.model_dump(exclude={"bennies"}))
    table = Table(Combat(ships=[ship]), GM, Cup(generator, typed, None))
    mended = roll(table, Check(ship, worker, Trait.REPAIR, "a day's repairs")).success
    table.cup.finish()
    return damage.model_copy(update={"wounds": damage.wounds - mended}), table.lines
