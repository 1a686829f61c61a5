"""The action deck. A card is a number from 0 (the Two of clubs) to 53, and the higher acts first."""

from rulebook.bridge.combat import Option
from rulebook.bridge.sheets import LEVEL_HEADED, QUICK
from rulebook.bridge.state import Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import Department

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = "♣♦♥♠"
NAMES = (*(rank + suit for rank in RANKS for suit in SUITS), "Black Joker", "Red Joker")
LOWEST_JOKER = NAMES.index("Black Joker")
HIGHEST_FIVE = NAMES.index("5♠")


def holds_joker(ship: Ship) -> bool:
    return ship.card is not None and ship.card >= LOWEST_JOKER


def deal(table: Table, ship: Ship) -> None:
    ship.card = _dealt_by_gm(table, ship) if table.combat.real_cards else _best_drawn(table, ship)
    table.announce(ship, f"{ship.name} is dealt the {NAMES[ship.card]}.")


def _dealt_by_gm(table: Table, ship: Ship) -> int:
    held = {other.card for other in table.combat.ships}
    left = [Option(value=str(card), label=name) for card, name in enumerate(NAMES) if card not in held]
    return int(table.ask(ship, f"Which card does {ship.name} keep?", left[::-1]).choice)


def _best_drawn(table: Table, ship: Ship) -> int:
    captain = ship.head(Department.COMMAND)
    drawn = [_draw(table) for _ in range(2 if captain.has(LEVEL_HEADED) else 1)]
    while captain.has(QUICK) and max(drawn) <= HIGHEST_FIVE:
        drawn.append(_draw(table))
    if len(drawn) > 1:
        table.tell(
            ship, f"{captain.name} draws {', '.join(NAMES[card] for card in drawn)} and keeps the best."
        )
    return max(drawn)


def _draw(table: Table) -> int:
    combat = table.combat
    if not combat.deck:
        held = {ship.card for ship in combat.ships}
        combat.deck = [card for card in range(len(NAMES)) if card not in held]
    return combat.deck.pop(table.cup.cut(len(combat.deck)))
