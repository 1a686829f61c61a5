"""A file's cells as text, whatever kind of file it was."""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import pydantic_core

from ships.importing import limits
from ships.importing.columns import recognised

Line = tuple[int, list[str]]
"""A row's number in the file, and its cells."""

_RULE = re.compile(r"[-=:+_ ]{3,}|```\w*")
"""What Markdown draws around a table."""


@dataclass(slots=True)
class Grid:
    lines: list[Line]
    """With blank rows, padding and trailing empty cells left out."""
    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)

    def pack(self) -> bytes:
        return zlib.compress(pydantic_core.to_json([getattr(self, name) for name in self.__slots__]), 1)

    @classmethod
    def unpack(cls, packed: bytes | memoryview) -> "Grid":
        return cls(*pydantic_core.from_json(zlib.decompress(packed)))

    def split(self, header_row: int) -> tuple[list[str], list[Line]]:
        """The header, as wide as the table, and the rows under it. Row 0 is no header."""
        header = next((cells for number, cells in self.lines if number == header_row), [])
        body = [line for line in self.lines if line[0] > header_row and line[1] != header]
        widths = sorted(len(cells) for _, cells in body) or [0]
        # A column with no heading is real if a fair share of rows reach it. One long row is a fault.
        width = widths[(len(widths) - 1) // 2] if header else widths[-1]
        return header + [""] * (width - len(header)), body


def tidy(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Line]:
    lines: list[Line] = []
    for number, row in rows:
        if number > limits.LAST_ROW:
            raise limits.too_many_rows()
        cells = [cell.strip().strip("\ufeff\u200b\x1a") for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if not cells or (cells[-1][0] in "-=:+_`" and _RULE.fullmatch("".join(cells))):
            continue
        if len(cells) > limits.COLUMNS:
            raise limits.TooLarge(f"Row {number:,} has more than {limits.COLUMNS} columns.")
        lines.append((number, cells))
        if len(lines) > limits.ROWS + limits.ABOVE_HEADER:
            raise limits.too_many_rows()
    return lines


def find_header(lines: Sequence[Line]) -> tuple[int, int]:
    """How many fields the likeliest header names, and its row number: 0 if there seems to be none."""
    top = lines[: limits.ABOVE_HEADER]
    score, place = max(((recognised(cells), -place) for place, (_, cells) in enumerate(top)), default=(0, 0))
    # One known word further down is a ship called Hull or Fate, or a status of Lost.
    if score == 1:
        widest = max(len(cells) for _, cells in top)
        first = next(place for place, (_, cells) in enumerate(top) if 2 * len(cells) > widest)
        named = top[-place][1][0].casefold() in ("name", "ship name")
        score = int(named or (-place == first and not any(cell.isdigit() for cell in top[first][1])))
    return (score, top[-place][0]) if score else (0, 0)
