"""Each row of a grid as values, with the cause of whatever could not be read."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from rulebook.refusal import Refusal
from rulebook.starfleet.ranks import split_rank
from ships.importing import cells, dates
from ships.importing.columns import FIELDS, JOINED
from ships.importing.grid import Grid
from ships.importing.options import Options

WHOLE_ROW = ""
_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|average)( ships| crew)?:?( [\d,]+( ships)?)?", re.I)


@dataclass(slots=True)
class Row:
    number: int
    texts: dict[str, str]
    """By field, as the file or the GM's mend has it."""
    values: dict[str, Any] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    """By the field to mend."""
    notes: tuple[str, ...] = ()
    asks: str = ""
    """The option without which the row cannot be read."""
    skipped: bool = False
    mended: tuple[str, ...] = ()
    """The fields that the GM has typed."""

    def refuse(self, name: str, cause: str) -> None:
        self.problems.setdefault(name, cause)

    def note(self, text: str) -> None:
        self.notes += (text,)


class Table:
    def __init__(
        self, grid: Grid, options: Options, mends: dict[str, dict[str, str]], factions: list[str]
    ) -> None:
        self.header, self.body = grid.split(options.header_row or 0)
        self.columns, self._mends = options.columns or [], mends
        self._exact = "key" in self.columns
        dated = [place for place, name in enumerate(self.columns) if name in cells.DATES]
        self.date_order = options.date_order or dates.evident_order(
            {row[place].strip("'") for _, row in self.body for place in dated if place < len(row)}
        )
        readers = cells.readers(options, self.date_order, factions, exact=self._exact)
        # Most columns repeat a few values.
        self._read: dict[str, Callable[[str], Any]] = {
            name: cache(partial(self._value, read)) for name, read in readers.items()
        }
        self._joined = [name for name in JOINED if self.columns.count(name) > 1]

    def rows(self) -> Iterator[Row]:
        full = [number for number, row in self.body if len(row) > 1]
        footer = full[-1] + 2 if full else None
        for number, row in self.body:
            read = Row(number, self._texts(row))
            if (mend := self._mends.get(str(number))) is not None:
                read.texts |= mend
                read.mended = tuple(mend)
            else:
                self._check_shape(read, row, is_footer=footer is not None and number >= footer)
            self._fill(read)
            yield read

    def examples(self, place: int) -> list[str]:
        """The first few things that a column holds."""
        found = (row[place][:80] for _, row in self.body[:50] if place < len(row) and row[place])
        return list(dict.fromkeys(found))[:3]

    def _texts(self, row: list[str]) -> dict[str, str]:
        texts = dict(zip(self.columns, row, strict=False))
        texts.pop("", None)
        for name in self._joined:
            parts = zip(self.columns, self.header, row, strict=False)
            texts[name] = "\n\n".join(
                f"{heading}: {cells.unwrap(text, exact=self._exact)}".removeprefix(": ")
                for column, heading, text in parts
                if column == name and text
            )
        return texts

    def _check_shape(self, read: Row, row: list[str], *, is_footer: bool) -> None:
        if len(row) > len(self.header):
            read.refuse(
                WHOLE_ROW,
                f"The row has {len(row)} cells, but the header {len(self.header)}, so they may have slipped. "
                f"The last is “{_excerpt(row[-1])}”.",
            )
        elif self._exact:
            return
        elif len(row) == 1 < len(self.header) and (is_footer or row[0].startswith(("#", "*", "//"))):
            read.refuse(WHOLE_ROW, f"“{_excerpt(row[0])}” looks like a remark, not a ship.")
        elif _TOTAL.fullmatch(row[0]) or _TOTAL.fullmatch(read.texts.get("name", "")):
            read.refuse(WHOLE_ROW, "This looks like a row of totals, not a ship.")

    def _value(self, read: cells.Reader, text: str) -> Any:
        try:
            return read(plain) if (plain := cells.unwrap(text, exact=self._exact)) else None
        except Refusal as refusal:
            return refusal

    def _fill(self, row: Row) -> None:
        values = row.values
        for name, text in row.texts.items():
            if not text or (value := self._read[name](text)) is None:
                continue
            if not isinstance(value, Refusal):
                values[name] = value
            elif isinstance(value, dates.Ambiguous):
                row.asks = "date_order"
            elif WHOLE_ROW not in row.problems:
                row.refuse(name, f"{FIELDS[name].label}: “{_excerpt(text)}” {value}")
        if not values.get("name") and not row.problems:
            row.refuse("name", "The row has no name.")
        if "status" in values and row.texts["status"].endswith(("*", "†", "‡")):
            row.note(f"“{_excerpt(row.texts['status'])}” is read as {values['status']}.")
        if "commander" in values and not self._exact:
            rank, name = split_rank(values["commander"])
            if rank and values.setdefault("rank", rank) == rank:
                values["commander"] = name


def _excerpt(text: str) -> str:
    shown = re.sub(r"[\0-\x08\x0e-\x1f]", "�", text[:40])
    return f"{shown}…" if len(text) > 40 else shown
