"""Everything that a GM can say about a file."""

from collections import Counter
from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints

from campaigns.api.schema import Day, Id, Input, Label, Name, Storable, Story
from rulebook.starfleet.ranks import Rank
from ships.fleet import UNNAMED_CAPTAIN
from ships.importing import limits
from ships.importing.columns import FIELDS, JOINED
from ships.importing.text import ENCODINGS, SEPARATORS
from ships.orders.base import Complement, RankName

DateOrder = Literal["day", "month"]


def _one_of(choices: Collection[str]) -> Any:
    def check(value: str) -> str:
        if value not in choices:
            raise ValueError(f"use one of {', '.join(filter(None, choices))}")
        return value

    return AfterValidator(check)


def _no_repeats(columns: list[str]) -> list[str]:
    for name, times in Counter(columns).items():
        if name and times > 1 and name not in JOINED:
            raise ValueError(f"only one column can be the {FIELDS[name].label}")
    return columns


Columns = Annotated[
    list[Annotated[str, _one_of(["", *FIELDS])]],
    Field(max_length=limits.COLUMNS),
    AfterValidator(_no_repeats),
]
RowNumber = Annotated[int, Field(ge=1, le=10**8)]
Rows = Annotated[list[RowNumber], Field(max_length=limits.ROWS)]
READING = ("sheet", "encoding", "separator")
"""The options that the file's cells depend on."""


class Options(Input):
    """In an edit, a field that is left out stays as it is. Null has it guessed again."""

    sheet: Annotated[str, StringConstraints(max_length=100), Storable] | None = None
    encoding: Annotated[str, _one_of(ENCODINGS)] | None = None
    separator: Annotated[str, _one_of(SEPARATORS)] | None = None
    header_row: int | None = Field(None, ge=0, le=10**8, description="0 if there is no header.")
    columns: Columns | None = Field(None, description="Each column's field, or an empty string to ignore it.")

    date_order: DateOrder | None = Field(None, description="Which comes first in a date like 03/04/2371.")
    registry_prefix: Label | None = Field(None, description="Put before a registry that is a bare number.")
    underscores: bool = Field(True, description="Read New_Haven as New Haven.")
    own_ids: bool = Field(False, description="Trust the ids of a file that has no campaign key.")

    computed: Day | None = Field(
        None, description="When skills were last computed, for rows that do not say."
    )
    commissioned: Day | None = Field(None, description="Defaults to the campaign's date.")
    complement: Complement = Field(400, description="For a ship whose class has none either.")
    captain: Name = UNNAMED_CAPTAIN
    rank: RankName = Rank.CAPT
    faction: Id | None = Field(None, description="Defaults to Starfleet.")
    shakedown: bool = Field(False, description="Give a shakedown to ships whose skills are rolled.")


class Mending(Input):
    mend: dict[RowNumber, dict[Annotated[str, _one_of(FIELDS)], Story]] = Field(
        {}, max_length=limits.ROWS, description="By row number and field, the text to read instead."
    )
    skip: Rows = []
    keep: Rows = Field([], description="Rows to stop skipping.")
    skip_problems: bool = Field(False, description="Then skip every row that still has a problem.")
