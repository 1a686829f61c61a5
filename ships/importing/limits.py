"""The largest file that is read."""

from rulebook.refusal import Refusal

MEGABYTE = 1024 * 1024
FILE = 20 * MEGABYTE
UNPACKED = 200 * MEGABYTE
"""A workbook's parts, and also its cells' text, in which one stored string may be repeated."""
ROWS = 100_000
LAST_ROW = 1_048_576
"""Counting blank rows, of which a spreadsheet may save this many."""
COLUMNS = 200
ABOVE_HEADER = 50
"""Rows, not counting blank ones, among which the header is looked for."""


class TooLarge(Refusal):
    status = 413


def too_many_rows() -> TooLarge:
    return TooLarge(f"An import holds at most {ROWS:,} rows. Split the file.")
