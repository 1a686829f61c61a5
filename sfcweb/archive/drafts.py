"""Whether an imported draft is one that its pages can show."""

from campaigns.api.schema import Label
from events.battles.cells import COLUMNS
from events.models import BattleDraft
from events.turns.judging import order_of
from events.turns.models import Row, TableEvent, Turn
from events.turns.table import TableLine
from rulebook.refusal import Refusal
from rulebook.starfleet import percentile
from sfcweb.archive.cells import one_of
from sfcweb.archive.ledger_checks import possible
from ships.ledger import codec
from ships.models import Kind, Record

BattleCells = dict[one_of(COLUMNS), Label]  # type: ignore[misc, valid-type]


def read_battle(draft: BattleDraft) -> None:
    _is_of(Kind.BATTLE, draft.amends, draft.record)


def read_turn(turn: Turn) -> None:
    _is_of(Kind.TURN, turn.record)


def read_turn_row(row: Row) -> None:
    order_of(row)
    rolls = codec.load_rolls(row.dice)
    tests = {percentile.result(roll.faces) for roll in rolls if roll.purpose == "test"}
    if not all(map(possible, rolls)) or (row.rolled and row.roll not in tests):
        raise Refusal(f"row {row.number} has impossible dice")


def read_table_event(line: TableEvent) -> None:
    TableLine.model_validate(line, from_attributes=True)


def _is_of(kind: Kind, *records: Record | None) -> None:
    if any(record and record.kind != kind for record in records):
        raise Refusal(f"a draft's record is not a {kind.label}")
