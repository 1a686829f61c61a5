"""The base of the values that are stored as JSON."""

from typing import Self

from pydantic import BaseModel, ConfigDict, Field

NO_NULL = Field(pattern=r"^[^\x00]*$")
"""For text that users give: PostgreSQL cannot store a null character."""


class Value(BaseModel):
    """Immutable, and strict about its field names, so that a misspelt one is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Report(Value):
    """One thing that happened, with its dice and arithmetic."""

    text: str
    dice: tuple[int, ...] = ()
    working: str = ""
    good: bool | None = None
