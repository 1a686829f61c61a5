"""From a file's bytes to its grid, with a first guess at how it is laid out."""

from rulebook.refusal import Refusal
from ships.importing import columns, limits
from ships.importing.grid import Grid, find_header
from ships.importing.options import Options
from ships.importing.text import read_text
from ships.importing.workbook import read_workbook

OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old Excel file, or one with a password",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}


def read_grid(data: bytes, options: Options) -> Grid:
    if len(data) > limits.FILE:
        raise limits.TooLarge(f"A file may be at most {limits.FILE // limits.MEGABYTE} MB. Split it.")
    for mark, kind in OTHER_FILES.items():
        if data.startswith(mark):
            raise Refusal(f"That is {kind}. Save the fleet as XLSX or CSV, or paste its cells.")
    if data.startswith(b"PK\x03\x04"):
        grid = read_workbook(data, options.sheet)
    else:
        grid = read_text(data, options.encoding, options.separator)
    if not grid.lines:
        raise Refusal("There is nothing in that file.")
    return grid


def laid_out(grid: Grid, options: Options) -> Options:
    """The options, with a guess for whatever about the layout is still open."""
    header_row = find_header(grid.lines)[1] if options.header_row is None else options.header_row
    if header_row and all(number != header_row for number, _ in grid.lines):
        raise Refusal(f"Row {header_row:,} is blank or past the end, so it cannot be the header.")
    header, body = grid.split(header_row)
    if not body:
        raise Refusal("There are no ships under the header.")
    if len(body) > limits.ROWS:
        raise limits.too_many_rows()
    fields = options.columns
    if fields is None:
        fields = columns.guess(header, [cells for _, cells in body[:200]])
    if len(fields) != len(header):
        raise Refusal(f"The table has {len(header)} columns, but {len(fields)} were described.")
    prefix = (
        columns.registry_prefix(header, fields)
        if options.registry_prefix is None
        else options.registry_prefix
    )
    return options.model_copy(update={"header_row": header_row, "columns": fields, "registry_prefix": prefix})
