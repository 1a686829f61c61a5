"""Who is in the combat."""

from rulebook.bridge import harm
from rulebook.bridge.combat import MOST_SHIPS
from rulebook.bridge.commands import AddOfficer, AddShip, Hand, RemoveShip
from rulebook.bridge.state import MOST_OFFICERS, Officer, Ship
from rulebook.bridge.table import Table
from rulebook.refusal import Refusal


def add_ship(table: Table, order: AddShip) -> None:
    """A ship that arrives during a round is dealt in with the next."""
    combat, sheet, damage = table.combat, order.sheet.model_copy(deep=True), order.damage
    if len(combat.ships) >= MOST_SHIPS:
        raise Refusal(f"A combat holds at most {MOST_SHIPS} ships.")
    if any(ship.key == order.key for ship in combat.ships):
        raise Refusal(f"{order.name} is already in this combat.")
    sides = {ship.side.casefold(): ship.side for ship in combat.ships}
    ship = Ship(
        key=order.key,
        name=_unused_name(order, combat.ships),
        side=sides.get(order.side.casefold(), order.side),
        sheet=sheet,
        npc=order.npc,
        hidden=order.hidden,
        wounds=min(damage.wounds, 2 * sheet.wound_rating - 1),
        shields=sheet.full_shields,
        energy=max(0, sheet.energy - damage.energy_lost),
        life_support=max(0, sheet.life_support - damage.life_support_lost),
        crises=[crisis.model_copy(update={"id": combat.next_id()}) for crisis in damage.crises],
        complement=order.complement,
        aboard=order.complement if order.aboard is None else order.aboard,
    )
    combat.ships.append(ship)
    for recruit in order.officers:
        _board(table, ship, recruit)
    table.announce(ship, f"{ship.name} joins the combat ({ship.side}).")
    harm.reassess(table, ship)


def _unused_name(order: AddShip, ships: list[Ship]) -> str:
    """Namesakes are numbered. A ship in plain sight ignores hidden ones, which its number would give away."""
    taken = {ship.name for ship in ships if order.hidden or not ship.hidden}
    names = (order.name, *(f"{order.name[:190]} {number}" for number in range(2, MOST_SHIPS + 2)))
    return next(name for name in names if name not in taken)


def add_officer(table: Table, order: AddOfficer) -> None:
    ship = table.combat.ship(order.ship)
    _board(table, ship, order.officer)
    table.tell(ship, f"{order.officer.name} reports to the bridge of {ship.name}.")


def _board(table: Table, ship: Ship, recruit: Hand) -> None:
    if len(ship.officers) >= MOST_OFFICERS:
        raise Refusal(f"A ship takes at most {MOST_OFFICERS} named officers into combat.")
    if any(other.officer(recruit.key) for other in table.combat.ships):
        raise Refusal(f"{recruit.name} is already in this combat.")
    ship.officers.append(
        Officer(key=recruit.key, name=recruit.name, pc=recruit.pc, **recruit.profile.model_dump())
    )


def remove_ship(table: Table, order: RemoveShip) -> None:
    combat, ship = table.combat, table.combat.ship(order.ship)
    if combat.round:
        raise Refusal("The combat has begun. To take a ship out, mark it as having left the combat.")
    combat.ships.remove(ship)
    for other in combat.ships:
        other.facing.pop(ship.key, None)
        other.escape.pop(ship.key, None)
    table.announce(ship, f"{ship.name} is taken out of the combat.")
