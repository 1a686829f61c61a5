"""The first line of an archive, which says what follows, and the last, which seals it."""

import hashlib
from typing import Annotated

from pydantic import Field

from campaigns.api.schema import Input, Name

FORMAT = "sfcweb-campaign"
VERSION = 1
EXTENSION = ".sfcweb"
MOST_FACTIONS = 500
MOST_ERAS = 200

Year = Annotated[int, Field(ge=0, le=32_767)]
Roll = Annotated[str, Field(max_length=30)]


class EraRow(Input):
    name: Name
    start: Year | None
    end: Year | None
    rolls: list[Roll] = Field(max_length=4)


class FactionTables(Input):
    """An empty table is one that the faction borrows from Starfleet."""

    name: Name
    crew: list[EraRow] = Field(max_length=MOST_ERAS)
    command: list[EraRow] = Field(max_length=MOST_ERAS)


class Section(Input):
    table: Name
    columns: list[Name] = Field(max_length=200)
    rows: int = Field(ge=0)


class Header(Input):
    format: str = FORMAT
    version: int = VERSION
    factions: list[FactionTables] = Field(min_length=1, max_length=MOST_FACTIONS)
    """Starfleet is the first."""
    sections: list[Section] = Field(min_length=1, max_length=200)


class Seal:
    """Shows that a file was edited, which gzip's own checksum cannot. It is no signature."""

    def __init__(self) -> None:
        self._rows = hashlib.sha256()

    def add(self, row: bytes) -> bytes:
        self._rows.update(row)
        return row

    def line(self, header: bytes) -> bytes:
        whole = self._rows.copy()
        whole.update(header)
        return b'{"sha256":"%s"}\n' % whole.hexdigest().encode()
