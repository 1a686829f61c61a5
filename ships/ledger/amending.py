"""Altering a record: its story in place, and the rest by way of the posting that would make it again."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from campaigns.access import Viewer
from campaigns.api.schema import Id
from campaigns.models import Role
from campaigns.wording import plural
from campaigns.writing import locked
from rulebook.refusal import Refusal
from ships.ledger import versions
from ships.ledger.posting import Line, Posting
from ships.models import Kind, Record
from ships.orders.base import ORDERS, load_order


class ShipChanges(BaseModel):
    """A ship, and any fields of the request that first recorded her."""

    model_config = ConfigDict(extra="allow")

    ship: Id
    nth: int | None = Field(
        None, ge=1, description="Which of her entries, from 1, if the record has several."
    )


def reopen(record: Record, reason: str = "") -> Posting:
    record = versions.check_amendable(record)
    lines = [
        Line(
            load_order(entry),
            None if entry.date == record.date else entry.date,
            entry.title,
            entry.story,
            reopened=entry.pk,
        )
        for entry in record.entries.order_by("position")
    ]
    heading = {name: getattr(record, name) for name in ("date", "title", "story", "link")}
    return Posting(Kind(record.kind), lines, reason=reason, amends=record, **heading)


def patch(posting: Posting, changes: Sequence[ShipChanges], remove: Collection[int] = ()) -> None:
    """Alter some fields of some ships' orders. A ship that the record lacks is added to it."""
    present: dict[int, list[Line]] = defaultdict(list)
    for line in posting.lines:
        present[line.order.ship].append(line)
    if absent := set(remove) - present.keys():
        raise Refusal(f"Ship number {min(absent)} is not in that record.")
    kind = ORDERS[posting.lines[0].order.KIND if posting.lines else Kind.OPENING]
    shared: dict[str, Any] = {}
    for change in changes:
        fields = change.model_extra or {}
        if own := present[change.ship]:
            line = _chosen(own, change)
            line.order, line.redo = line.order.changed(fields), True
        else:
            own.append(line := Line(kind.model_validate({**fields, "ship": change.ship})))
            posting.lines.append(line)
        shared |= line.order.model_dump(include=kind.SHARED & fields.keys())
    gone = set(remove)
    posting.lines = [line for line in posting.lines if line.order.ship not in gone]
    share(posting, shared)


def share(posting: Posting, fields: Mapping[str, Any]) -> None:
    """Give every line new values for fields that are the whole record's."""
    for line in posting.lines if fields else ():
        line.order = line.order.model_copy(update=fields)


def edit_story(viewer: Viewer, record: Record, story: str, link: str) -> None:
    """On every version, so that withdrawing an amendment does not take the story with it."""
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        record.versions().update(story=story, link=link)


def _chosen(lines: list[Line], change: ShipChanges) -> Line:
    if (change.nth is None and len(lines) > 1) or (change.nth or 1) > len(lines):
        raise Refusal(
            f"Ship number {change.ship} has {plural(len(lines), 'entry', 'entries')} in that record. "
            "Say which with `nth`."
        )
    return lines[(change.nth or 1) - 1]
