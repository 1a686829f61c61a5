"""Who has the floor: ending turns, held Jokers and the captain's order."""

from rulebook.bridge import cards, turns
from rulebook.bridge.commands import ActNow, EndTurn, NextRound, Pass, Recover, SetOrder
from rulebook.bridge.state import Officer, Ship
from rulebook.bridge.table import Table
from rulebook.refusal import Refusal


def next_round(table: Table, order: NextRound) -> None:
    if table.combat.turns:
        raise Refusal("The round is not over: end each ship's turn.")
    if not table.combat.ships:
        raise Refusal("Add a ship first.")
    turns.next_round(table)


def end_turn(table: Table, order: EndTurn) -> None:
    ship = table.combat.ship(order.ship)
    if table.combat.acting is not ship:
        raise Refusal(f"It is not the turn of {ship.name}.")
    turns.end_turn(table)


def can_act_now(waiting: list[str], ship: Ship) -> bool:
    return cards.holds_joker(ship) and ship.key in waiting[1:] and not ship.began


def act_now(table: Table, order: ActNow) -> None:
    combat, ship = table.combat, table.combat.ship(order.ship)
    if not can_act_now(combat.turns, ship):
        raise Refusal(f"{ship.name} is not holding a Joker.")
    turns.put_first(combat, ship)
    table.announce(ship, f"{ship.name} plays its Joker.")


def set_order(table: Table, order: SetOrder) -> None:
    ship = table.combat.ship(order.ship)
    ship.order = list(dict.fromkeys(order.officers))
    names = ", ".join(_aboard(ship, key).name for key in ship.order)
    table.tell(ship, f"The order on {ship.name}: {names or 'anyone may act'}.")


def hand_over(table: Table, order: Pass) -> None:
    ship = table.combat.ship(order.ship)
    officer = _aboard(ship, order.officer)
    if table.combat.acting is not ship or ship.called is not officer:
        raise Refusal(f"{officer.name} has not been called on.")
    ship.passed.append(officer.key)
    table.tell(ship, f"{officer.name} is done." + (f" {ship.called.name} is next." if ship.called else ""))


def recover(table: Table, order: Recover) -> None:
    ship = table.combat.ship(order.ship)
    officer = _aboard(ship, order.officer)
    if not (officer.shaken and officer.is_up):
        raise Refusal(f"{officer.name} is not Shaken.")
    if not (officer.wild_card and officer.bennies):
        raise Refusal(f"{officer.name} has no Benny to spend.")
    officer.bennies -= 1
    officer.shaken = False
    table.tell(
        ship, f"{officer.name} spends a Benny ({officer.bennies} left) and is no longer Shaken.", "good"
    )


def _aboard(ship: Ship, key: str) -> Officer:
    if officer := ship.officer(key):
        return officer
    raise Refusal(f"That officer is not aboard {ship.name}.")
