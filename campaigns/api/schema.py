"""Pieces shared by the API's schemas, and by the services that take the same values."""

import datetime
from collections.abc import Callable
from typing import Annotated, Any, Generic, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from campaigns import limits
from rulebook.dice import MOST_FACES

T = TypeVar("T")


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("text cannot hold a null character")
    return text


def _web_address(text: str) -> str:
    if text and not text.lower().startswith(("http://", "https://")):
        raise ValueError("a link must start with http:// or https://")
    return text


Storable = AfterValidator(_storable)
Id = Annotated[int, Field(ge=1, le=2**63 - 1)]
Day = Annotated[datetime.date, Field(ge=limits.FIRST_DAY, le=limits.LAST_DAY)]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME), Storable
]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.NAME), Storable]
Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.TITLE), Storable]
Reason = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.TITLE), Storable
]
Story = Annotated[str, StringConstraints(max_length=limits.STORY), Storable]
Link = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=limits.LINK),
    Storable,
    AfterValidator(_web_address),
]
Faces = Annotated[list[int], Field(max_length=MOST_FACES)]


class Input(BaseModel):
    """A misspelt field is refused, since ignoring it would record something that was not meant."""

    model_config = ConfigDict(extra="forbid")


class Heading(Input):
    """What any record may carry."""

    date: Day | None = Field(None, description="Defaults to the campaign's date.")
    title: Title = ""
    story: Story = ""
    link: Link = ""
    dice: Faces = Field([], description="Your own faces, in the order that the rules roll them.")
    move_calendar: bool = Field(False, description="Move the calendar forward to `date` if it is later.")


class Window(BaseModel):
    limit: int = Field(100, ge=1, le=limits.API_PAGE)
    offset: int = Field(0, ge=0, le=10**9)

    def of(self, rows: Any, show: Callable[[Any], Any] = lambda row: row) -> dict[str, Any]:
        """A list, or anything that can be sliced and has a `count()`, as `{items, count}`."""
        count = len(rows) if isinstance(rows, list) else rows.count()
        return {"items": [show(row) for row in rows[self.offset : self.offset + self.limit]], "count": count}


class Items(BaseModel, Generic[T]):
    items: list[T]
    count: int
