"""XLSX workbooks. A formula gives the value that was saved with it, and is never run."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import takewhile

from rulebook.refusal import Refusal
from ships.importing import limits
from ships.importing.grid import Grid, Line, find_header, tidy

Rows = Iterator[tuple[int, list[object]]]


def read_workbook(data: bytes, sheet: str | None) -> Grid:
    try:
        _check_size(data)
        with warnings.catch_warnings(action="ignore"):
            return _read(data, sheet)
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook can fail in the zip, XML or spreadsheet layer, with any kind of exception.
        raise Refusal(
            "That is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV."
        ) from error


def _check_size(data: bytes) -> None:
    # zipfile never unpacks more than a part's declared size, so a false one gains nothing.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED:
            raise _too_large()


def _too_large() -> Refusal:
    return limits.TooLarge(
        f"That workbook unpacks to more than {limits.UNPACKED // limits.MEGABYTE} MB. Save it as CSV."
    )


def _read(data: bytes, wanted: str | None) -> Grid:
    # Loading openpyxl takes a fifth of a second, which a CSV file should not pay.
    from ships.importing.sheets import Sheets

    book = Sheets(data)
    if wanted and wanted not in book.titles:
        raise Refusal(f"The workbook has no sheet “{wanted}”. It has: {', '.join(book.titles)}.")
    title = wanted or max(book.titles, key=lambda title: _promise(book.rows(title)))
    return Grid(tidy(_texts(book.rows(title), limits.LAST_ROW)), sheet=title, sheets=book.titles)


def _promise(rows: Rows) -> tuple[int, bool]:
    top = tidy((number, cells[: limits.COLUMNS]) for number, cells in _texts(rows, limits.ABOVE_HEADER))
    return find_header(top)[0], bool(top)


def _texts(rows: Rows, last: int) -> Iterator[Line]:
    size = 0
    for number, row in takewhile(lambda row: row[0] <= last, rows):
        cells = ["" if value is None else _text(value) for value in row]
        if (size := size + len(cells) + sum(map(len, cells))) > limits.UNPACKED:
            raise _too_large()
        yield number, cells


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.replace("_x000D_", "")
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
