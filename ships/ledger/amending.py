"""A record turned back into the posting that would make it, for an amendment to alter."""

from collections.abc import Mapping, Sequence
from typing import Any

from rulebook.refusal import Refusal
from ships.ledger import versions
from ships.ledger.posting import Line, Posting
from ships.models import Kind, Record
from ships.orders.base import ORDERS, load_order


def reopen(record: Record, reason: str = "") -> Posting:
    record = versions.check_amendable(record)
    lines = [
        Line(load_order(entry), None if entry.date == record.date else entry.date, entry.title, entry.story)
        for entry in record.entries.order_by("position")
    ]
    heading = {name: getattr(record, name) for name in ("date", "title", "story", "link")}
    return Posting(Kind(record.kind), lines, reason=reason, amends=record, **heading)


def patch(posting: Posting, changes: Mapping[int, Mapping[str, Any]], remove: Sequence[int] = ()) -> None:
    """Alter some fields of some ships' orders. A ship that the record lacks is added to it."""
    present = {line.order.ship for line in posting.lines}
    if absent := set(remove) - present:
        raise Refusal(f"Ship number {min(absent)} is not in that record.")
    for line in posting.lines:
        if line.order.ship in changes:
            line.order = line.order.changed(changes[line.order.ship])
    kind = posting.lines[0].order.KIND if posting.lines else Kind.OPENING
    added = [
        ORDERS[kind].model_validate({**changes[ship], "ship": ship})
        for ship in changes
        if ship not in present
    ]
    posting.lines = [line for line in posting.lines if line.order.ship not in remove] + [*map(Line, added)]
    posting.redo = set(changes)
