"""What each column of an archive may hold: no more than both databases store, and the pages can show."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from django.db import models
from pydantic import AfterValidator, AwareDatetime, Field

from campaigns import limits
from campaigns.api.schema import Day, Link
from events.models import BattleDraft
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import Status
from sfcweb.archive.tables import Column, Model, target
from ships.models import BUILDING, STRUCK
from ships.models.standing import CachedStanding
from ships.orders.base import Complement

LONGEST_TEXT = 2 * limits.STORY
# Each is short of the column's own limit, so that counting on from it is safe.
SMALL, LARGE, HUGE = 30_000, 10**9, 2**53
NO_NULL_CHARACTER = r"^[^\x00]*$"


def _storable(value: Any) -> Any:
    found = [value]
    for each in found:
        if (kind := type(each)) is str:
            if "\0" in each or len(each) > LONGEST_TEXT:
                raise ValueError("a text is too long, or holds a null character")
        elif kind is dict:
            found += each
            found += each.values()
        elif kind is list:
            found += each
        # Written so that NaN fails too.
        elif each is not None and not -HUGE <= each <= HUGE:
            raise ValueError("a number is out of range")
    return value


def _whole(lowest: int, highest: int) -> Any:
    return Annotated[int, Field(ge=lowest, le=highest)]


def one_of(values: Sequence[Any]) -> Any:
    return Literal[tuple(values)]


_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
BY_TYPE: dict[str, Any] = {
    "BooleanField": bool,
    "DateField": Day,
    "DateTimeField": Annotated[AwareDatetime, Field(ge=_EPOCH, le=_EPOCH.replace(year=9000))],
    "SlugField": Annotated[str, Field(pattern=r"^[-a-zA-Z0-9_]{1,50}$")],
    "PositiveSmallIntegerField": _whole(0, SMALL),
    "SmallIntegerField": _whole(-SMALL, SMALL),
    "PositiveIntegerField": _whole(0, LARGE),
    "IntegerField": _whole(-LARGE, LARGE),
    "PositiveBigIntegerField": _whole(0, 2**63 - 1),
    "BigIntegerField": _whole(-(2**63), 2**63 - 1),
    "JSONField": Annotated[Any, AfterValidator(_storable)],
}
_RANK = _whole(min(Rank), max(Rank))
BY_NAME: dict[str, Any] = {
    "complement": Complement,
    "rank": _RANK,
    "former_rank": _RANK,
}
ShipStatus: Any = one_of([*map(str, Status), BUILDING, STRUCK])


def cell_type(column: Column, ids: Mapping[Model, Sequence[int]]) -> Any:
    """A reference is a row's number in the archive, and comes out as its new id."""
    kind = _reference(ids.get(model, ())) if (model := target(column)) else _value(column)
    return kind | None if column.null else kind


def _reference(ids: Sequence[int]) -> Any:
    return Annotated[int, AfterValidator(lambda number: new_id(ids, number))]


def new_id(ids: Sequence[int], number: int) -> int:
    if not 1 <= number <= len(ids):
        raise ValueError(f"it refers to number {number}, which is not in the archive")
    return ids[number - 1]


def _value(column: Column) -> Any:
    if column.choices:
        return one_of([*(value for value, _ in column.flatchoices), *[""] * column.blank])
    if column.name == "status" and issubclass(column.model, CachedStanding):
        return ShipStatus
    # A battle's draft holds its link as typed, and checks it when it is posted.
    if column.name == "link" and column.model is not BattleDraft:
        return Link
    if column.name in BY_NAME and isinstance(column, models.IntegerField):
        return BY_NAME[column.name]
    if column.get_internal_type() in ("CharField", "TextField"):
        shortest = int(column.name == "name" and not column.blank)
        longest = column.max_length or LONGEST_TEXT
        return Annotated[str, Field(min_length=shortest, max_length=longest, pattern=NO_NULL_CHARACTER)]
    return BY_TYPE[column.get_internal_type()]
