"""The base of the values that are stored as JSON."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Immutable, and strict about its field names, so that a misspelt one is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)
