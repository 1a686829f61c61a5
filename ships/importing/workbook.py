"""XLSX workbooks. A formula gives the value that was saved with it, and is never run."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from rulebook.refusal import Refusal
from ships.importing import limits
from ships.importing.grid import Grid, find_header, tidy

MOST_SHEETS = 50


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
    # With defusedxml installed, it refuses the XML entities with which a small part could swell.
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets = {sheet.title: sheet for sheet in book.worksheets[:MOST_SHEETS] if sheet.sheet_state == "visible"}
    if wanted and wanted not in sheets:
        raise Refusal(f"The workbook has no sheet “{wanted}”. It has: {', '.join(sheets)}.")
    title = wanted or max(sheets, key=lambda title: _promise(sheets[title]))
    return Grid(tidy(_rows(sheets[title])), sheet=title, sheets=list(sheets))


def _promise(sheet: Any) -> tuple[int, bool]:
    top = tidy(
        (number, cells[: limits.COLUMNS]) for number, cells in islice(_rows(sheet), limits.ABOVE_HEADER)
    )
    return find_header(top)[0], bool(top)


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    size = 0
    for number, row in enumerate(islice(sheet.iter_rows(values_only=True), limits.LAST_ROW), 1):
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
