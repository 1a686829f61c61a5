"""Changing one row of a draft, and taking rows out."""

import datetime

from pydantic import Field

from campaigns.access import Viewer
from campaigns.api.schema import Day, Faces, Id, Story, Title
from campaigns.writing import locked, once
from events.orders import Event
from events.turns import scope
from events.turns.judging import AFTERMATH, order_of
from events.turns.models import Row
from events.turns.rolling import RowFault, settle_one
from events.turns.scope import RowFilter
from events.turns.services import check_ships
from ships.ledger.preview import rehearsal
from ships.models import Officer
from ships.orders.base import Appointee
from ships.orders.enrolment import enrol

OWN_COLUMNS = {"title", "date", "story"}


class RowChanges(Event):
    """Only the fields that are given change."""

    ship: Id | None = None  # type: ignore[assignment]
    title: Title = ""
    date: Day | None = Field(None, description="Null for the turn's date.")
    story: Story = ""
    dice: Faces = Field([], description="Rolls the row; or, if it is rolled, the skill of a new successor.")


def edit_row(viewer: Viewer, turn: int, number: int, changes: RowChanges) -> None:
    """A rolled row is judged again with the dice that it has."""

    def write() -> int:
        row = scope.get_row(viewer, turn, number)
        if row.aside:
            raise RowFault(row, "It is set aside. Put it back first.")
        given = changes.model_dump(exclude_unset=True, exclude={"ship", "dice"})
        for name in OWN_COLUMNS & given.keys():
            setattr(row, name, given.pop(name))
        order = order_of(row).changed(given)
        if changes.ship and changes.ship != row.ship_id:
            check_ships(viewer, [changes.ship])
            row.ship_id, row.handed = changes.ship, False
            order = order.model_copy(update={"ship": changes.ship, "successor": changes.successor})
        if order.successor:
            order.successor = _pinned(viewer, order, row.day)
        row.inputs = order.model_dump(mode="json", exclude={"ship"}, exclude_defaults=True)
        row.save()
        if row.rolled or changes.dice:
            settle_one(viewer, row, changes.dice)
        elif any(name in row.inputs for name in AFTERMATH):
            raise RowFault(row, "Roll it before writing its aftermath.")
        return row.pk

    once(viewer, write)


def remove_rows(viewer: Viewer, turn: int, wanted: RowFilter) -> int:
    """Delete the matching rows that are not rolled, and set aside those that are. Returns how many."""

    def write() -> int:
        rows = scope.rows_of(scope.get_draft(viewer, turn), wanted)
        return rows.filter(roll=None).delete()[0] + rows.filter(aside=False).update(aside=True)

    return once(viewer, write)


def restore_row(viewer: Viewer, turn: int, number: int) -> None:
    with locked(viewer.campaign):
        Row.objects.filter(pk=scope.get_row(viewer, turn, number).pk).update(aside=False)


def _pinned(viewer: Viewer, order: Event, day: datetime.date) -> Appointee:
    """The successor by id, unless they are new, so that a later change to the chain cannot swap them."""
    assert order.successor is not None
    with rehearsal(viewer):
        (officer,) = enrol(viewer.campaign, [(order, day)])[1]
    known = Officer.objects.filter(pk=officer).exists()
    return order.successor.model_copy(update={"id": officer, "name": ""}) if known else order.successor
