"""Whether an imported draft is one that its pages can show."""

from events.turns.judging import order_of
from events.turns.models import Row
from rulebook.refusal import Refusal
from sfcweb.archive.ledger_checks import possible
from ships.ledger import codec


def read_turn_row(row: Row) -> None:
    order_of(row)
    rolls = codec.load_rolls(row.dice)
    if not all(map(possible, rolls)) or (row.rolled and all(roll.purpose != "test" for roll in rolls)):
        raise Refusal(f"row {row.number} has impossible dice")
