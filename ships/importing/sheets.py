"""A workbook's sheets as a stream of rows.

openpyxl finds the parts and reads numbers and dates. The rows are walked here, since its own walk takes
three times as long. No sheet is held whole, so a stray cell in a far corner costs no memory.
"""

import io
import string
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import column_index_from_string
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml import functions
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

MOST_SHEETS = 50
_ROW, _SHARED, _INLINE, _RUN, _TEXT = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "si", "is", "r", "t"))


class Sheets:
    def __init__(self, data: bytes) -> None:
        reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.read_manifest()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        self._archive, self._book = reader.archive, reader.wb
        found = [
            (sheet, part.target)
            for sheet, part in reader.parser.find_sheets()
            if part.target in reader.valid_files and "chartsheet" not in part.Type
        ]
        self._parts = {sheet.name: part for sheet, part in found[:MOST_SHEETS] if sheet.state == "visible"}
        self.titles: list[str] = list(self._parts)
        shared = reader.package.find(SHARED_STRINGS)
        strings = self._elements(shared.PartName[1:], _SHARED) if shared else ()
        self._strings = [_plain(each).replace("x005F_", "") for each in strings]

    def rows(self, title: str) -> Iterator[tuple[int, list[object]]]:
        """Each stored row's number and values. An empty cell is None."""
        book, number = self._book, 0
        parser: Any = WorkSheetParser(
            io.BytesIO(), self._strings, True, book.epoch, book._date_formats, book._timedelta_formats
        )
        for row in self._elements(self._parts[title], _ROW):
            last, number = number, int(float(row.get("r", number + 1)))
            if number <= last:
                raise ValueError("The rows are out of order.")
            yield number, _values(row, parser)

    def _elements(self, part: str, tag: str) -> Iterator[Element]:
        with self._archive.open(part) as source:
            # This is defusedxml's slow parser. It refuses entities, which can only come before the root.
            next(functions.iterparse(source, events=("start",)))
            source.seek(0)
            for _, element in iterparse(source):
                if element.tag == tag:
                    yield element
                    element.clear()


def _values(row: Element, parser: Any) -> list[object]:
    values: dict[int, object] = {}
    column = 0
    for cell in row:
        place = cell.get("r")
        column = column_index_from_string(place.rstrip(string.digits)) if place else column + 1
        if (inline := cell.find(_INLINE)) is not None:
            values[column] = _plain(inline)
        elif len(cell):
            values[column] = parser.parse_cell(cell)["value"]
    return list(map(values.get, range(1, max(values, default=0) + 1)))


def _plain(text: Element) -> str:
    """Without its formatting or its guide to pronunciation."""
    return text.findtext(_TEXT, "") + "".join([run.findtext(_TEXT, "") for run in text.findall(_RUN)])
