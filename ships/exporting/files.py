"""A table as a CSV or XLSX download. Neither holds more than a few hundred rows in memory."""

import codecs
import csv
import io
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, Literal

from django.http import FileResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from ships.exporting.escaping import escape
from ships.exporting.tables import BATCH, Cell, Table

Format = Literal["csv", "xlsx"]
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# What XML cannot hold.
_UNWRITABLE = dict.fromkeys({*range(32), 0xFFFE, 0xFFFF} - set(b"\t\n\r"))


def download(table: Table, form: Format) -> StreamingHttpResponse:
    name = f"{slugify(table.name)}.{form}"
    if form == "xlsx":
        return FileResponse(_workbook(table), as_attachment=True, filename=name, content_type=XLSX)
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(_csv(table), content_type="text/csv; charset=utf-8", headers=headers)


def _csv(table: Table) -> Iterator[bytes]:
    # Without the mark, Excel reads UTF-8 as the local code page.
    yield codecs.BOM_UTF8
    rows: Iterator[Sequence[Cell]] = chain([table.header], table.rows)
    while batch := list(islice(rows, BATCH)):
        text = io.StringIO()
        csv.writer(text).writerows(
            [escape(cell) if isinstance(cell, str) else cell for cell in row] for row in batch
        )
        yield text.getvalue().encode()


def _workbook(table: Table) -> Any:
    # Loading openpyxl takes a fifth of a second, which no other page or command should pay.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("SFC Web")
    sheet.freeze_panes = "A2"
    for place, title in enumerate(table.header, 1):
        wide = title in ("Name", "Ship", "Commander", "Title", "Summary", "Working", "Story")
        sheet.column_dimensions[get_column_letter(place)].width = 30 if wide else 14

    def written(cell: Cell) -> Any:
        if not isinstance(cell, str):
            return cell
        text = cell if cell.isprintable() else cell.translate(_UNWRITABLE)
        if not text.startswith(("=", "+", "-", "@", "#")):
            return escape(text) or None
        # Typed as text, and marked to stay so when it is edited.
        literal = WriteOnlyCell(sheet, text)
        literal.data_type, literal.quotePrefix = "s", True
        return literal

    sheet.append(table.header)
    for row in table.rows:
        sheet.append([written(cell) for cell in row])
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    book.save(file)
    file.seek(0)
    return file
