"""What a GM asks the ledger to record."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rulebook.starfleet.cup import Roll
from ships.models import Kind, Record
from ships.orders.base import Order


@dataclass(slots=True)
class Line:
    """One order, which becomes one entry. Its date and title default to the record's."""

    order: Order
    date: datetime.date | None = None
    title: str = ""
    story: str = ""
    dice: Sequence[int] = ()
    """Faces typed for this line alone."""
    rolled: Sequence[Roll] = ()
    """Dice that were rolled for it earlier, in a draft."""
    reopened: int | None = None
    """In an amendment, the id of the entry that it replaces."""
    redo: bool = False
    """Work out its facts afresh even if the amendment leaves its order as it was."""


@dataclass(slots=True)
class Posting:
    kind: Kind
    lines: list[Line]
    date: datetime.date | None = None
    """Defaults to the campaign's."""
    title: str = ""
    story: str = ""
    link: str = ""
    reason: str = ""
    dice: Sequence[int] = ()
    """Typed faces, which the lines use up in order."""
    move_calendar: bool = False
    """Move the calendar forward to the date if need be, instead of refusing."""
    catch_up: bool = True
    """Also write the January gains due after the last line. A whole fleet's can wait until it is viewed."""
    repeats: int | None = None
    """If this posts afresh what was voided, the id of its first posting."""

    amends: Record | None = None
    aftermath: bool = False

    @classmethod
    def of(cls, orders: Sequence[Order], **heading: Any) -> "Posting":
        """A record of like orders, named for their kind."""
        return cls(orders[0].KIND, [Line(order) for order in orders], **heading)
