"""CSV, TSV and pasted cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from charset_normalizer import CharsetMatch, from_bytes

from rulebook.refusal import Refusal
from ships.importing import limits
from ships.importing.grid import Grid, find_header, tidy

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "bar": "|"}
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16 LE",
    "utf_16_be": "UTF-16 BE",
    "utf_32": "UTF-32",
    "cp1252": "Western (Windows)",
    "mac_roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
# A list of names is too little text for telling one code page from another, so the rest are the GM's choice.
DETECTED = list(ENCODINGS)[:6]


def read_text(data: bytes, encoding: str | None, separator: str | None) -> Grid:
    readings = from_bytes(data, cp_isolation=[encoding] if encoding else DETECTED, threshold=10)
    decoded = min(readings, key=_oddness, default=None)
    if decoded is None:
        raise Refusal(
            f"That file is not {ENCODINGS[encoding] if encoding else 'readable'} text. "
            "Save it as CSV in UTF-8, or as XLSX."
        )
    lines = list(io.StringIO(str(decoded), newline=None))
    if lines and re.fullmatch(r'"?sep=."?\s*', lines[0], re.I):
        lines[0] = ""
    separator = separator or max(SEPARATORS, key=lambda name: _fit(lines, SEPARATORS[name]))
    return Grid(tidy(_records(lines, SEPARATORS[separator])), decoded.encoding, separator)


def _oddness(reading: CharsetMatch) -> tuple[bool, ...]:
    """The library ranks by how much a text is like prose, which a few odd names are not."""
    return "\0" in str(reading)[:4], reading.encoding != "utf_8", reading.encoding != "cp1252"


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """A separator is right if it reveals a header, or else if it cuts most rows into like pieces."""
    top: list[list[str]] = []
    with suppress(csv.Error):
        rows = csv.reader(filter(str.strip, lines), delimiter=separator, skipinitialspace=True)
        top.extend(row[: limits.COLUMNS] for row in islice(rows, limits.ABOVE_HEADER))
    width, alike = max(Counter(map(len, top)).items(), key=lambda pair: pair[::-1], default=(0, 0))
    return find_header(tidy(enumerate(top, 1)))[0], alike if width > 1 and 2 * alike > len(top) else 0


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    # The extra line makes a quote that is left open on the last one span lines, like any other.
    reader = csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for number, cells in enumerate(reader, 1):
            if reader.line_num > start + 1:
                _check_quotes(lines[start : reader.line_num], separator)
            start = reader.line_num
            if start <= len(lines):
                yield number, cells
    except csv.Error as error:
        raise Refusal(
            f'Line {start + 1:,} opens a quotation mark (") that is not closed, or has an overlong cell. '
            "Mend it in the file."
        ) from error


def _check_quotes(lines: list[str], separator: str) -> None:
    """A stray quote would swallow the ships below it, so a row of several lines must be well formed."""
    unpadded = (re.sub(r'" +', '"', line) for line in lines)
    list(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
