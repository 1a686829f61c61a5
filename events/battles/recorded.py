"""A posted battle's entries, turned back into the cells of a grid."""

from collections.abc import Collection
from dataclasses import dataclass

from campaigns.models import ActingMethod
from events.battles.cells import EXECUTIVE
from events.forms import casualties_text
from events.orders import Battle
from rulebook.starfleet.facts import Facts
from ships.ledger import codec
from ships.models import Entry, Officer
from ships.orders.base import load_order


@dataclass(slots=True)
class Recorded:
    """One ship's part in a posted battle."""

    order: Battle
    facts: Facts
    typed: str
    """The faces that the GM typed for it."""
    aboard: int
    """As she went into the battle, like `commander`."""
    commander: str | None
    successor: Officer | None

    @property
    def method(self) -> str:
        """How the successor's skill was found; "" if they had one already, or it was entered."""
        who, handover = self.order.successor, self.facts.handover
        if not (who and handover) or who.skill or not (handover.skill or handover.by_grade):
            return ""
        return EXECUTIVE if who.executive and who.method != ActingMethod.GRADE else str(who.method)

    @property
    def cells(self) -> dict[str, str]:
        order = self.order
        successor = self.successor.name if self.successor else "Nobody"
        texts = {
            "side": order.side,
            "destroyed": "yes" if order.destroyed else "",
            "casualties": casualties_text(order),
            "fate": str(order.fate or ""),
            "successor": successor if order.fate and not order.destroyed else "",
            "method": self.method,
        }
        return {column: text for column, text in texts.items() if text}


def recorded(record: int, ships: Collection[int] | None = None) -> dict[int, Recorded]:
    """By ship, in the record's order."""
    entries = Entry.objects.filter(record=record).order_by("position")
    entries = entries if ships is None else entries.filter(ship__in=ships)
    needed = entries.only("ship", "kind", "inputs", "facts", "dice", "aboard", "commander")
    read = [(entry, codec.load_facts(entry.facts)) for entry in needed]
    seats = {entry.pk: _seats(entry, facts) for entry, facts in read}
    officers = Officer.objects.defer("story").in_bulk({each for pair in seats.values() for each in pair})
    found = {}
    for entry, facts in read:
        order = load_order(entry)
        assert isinstance(order, Battle)
        faces = (face for roll in codec.load_rolls(entry.dice) if roll.typed for face in roll.faces)
        commander, successor = map(officers.get, seats[entry.pk])
        before = (entry.aboard + facts.casualties, commander.name if commander else None)
        found[entry.ship_id] = Recorded(order, facts, " ".join(map(str, faces)), *before, successor)
    return found


def _seats(entry: Entry, facts: Facts) -> tuple[int, int]:
    """The ids of her commander before the battle and of the successor, or 0."""
    commander = facts.departure.officer if facts.departure else entry.commander_id
    return commander or 0, facts.handover.officer if facts.handover else 0
