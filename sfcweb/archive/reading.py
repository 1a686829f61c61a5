"""An untrusted file as a header and lines, within limits."""

import gzip
import zlib
from dataclasses import dataclass
from io import SEEK_END
from typing import IO

from pydantic import ValidationError
from pydantic_core import from_json

from campaigns.web import explain_invalid
from rulebook.refusal import Refusal
from sfcweb.archive.header import EXTENSION, FORMAT, VERSION, Header, Seal
from sfcweb.archive.tables import tables

MB = 1_000_000
LONGEST_LINE = 8 * MB


@dataclass(frozen=True, slots=True)
class Limits:
    packed: int
    unpacked: int
    rows: int
    advice: str = ""


UPLOAD = Limits(50 * MB, 500 * MB, 500_000, " An admin can load a larger one with sfcweb import_campaign.")
CONSOLE = Limits(2_000 * MB, 20_000 * MB, 50_000_000)


class Damaged(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The archive is damaged, so nothing was imported: {cause.rstrip('.')}.")


class Foreign(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"That is not an SFC Web campaign archive. Choose a {EXTENSION} file, as it was saved."
        )


class Newer(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__(f"The archive comes from a newer SFC Web: it has {what}. Upgrade this one first.")


class Reader:
    def __init__(self, file: IO[bytes], limits: Limits) -> None:
        self._limits, self._unpacked = limits, 0
        self.line = 0
        if file.seek(0, SEEK_END) > limits.packed:
            raise self._too_large(f"{limits.packed // MB:,} MB")
        file.seek(0)
        self._stream = gzip.GzipFile(fileobj=file, mode="rb")
        self._first, self._seal = self._read(), Seal()
        self.header = self._read_header()
        self._check_sections()

    def next_line(self) -> bytes:
        if line := self._read():
            return self._seal.add(line)
        raise Damaged("it ends early")

    def finish(self) -> None:
        """Reaching the end is also what makes gzip compare its checksum."""
        last = self._read()
        if not last:
            raise Damaged("it ends early")
        if self._read():
            raise Damaged("it has more rows than it says")
        if last != self._seal.line(self._first):
            raise Damaged("it has been edited since it was saved")

    def _read(self) -> bytes:
        try:
            line = self._stream.readline(LONGEST_LINE + 1)
        except EOFError as error:
            raise Damaged("it ends early") from error
        except (gzip.BadGzipFile, zlib.error) as error:
            raise (Damaged("it cannot be unpacked") if self.line else Foreign()) from error
        self.line, self._unpacked = self.line + 1, self._unpacked + len(line)
        if len(line) > LONGEST_LINE:
            raise self._too_large(f"{LONGEST_LINE // MB} MB in one row", advise=False)
        if self._unpacked > self._limits.unpacked:
            raise self._too_large(f"{self._limits.unpacked // MB:,} MB when unpacked")
        return line

    def _read_header(self) -> Header:
        try:
            found = from_json(self._first)
        except ValueError as error:
            raise Foreign from error
        if not isinstance(found, dict) or found.get("format") != FORMAT:
            raise Foreign
        version = found.get("version")
        if type(version) is not int or version < 1:
            raise Damaged("it has no version")
        if version > VERSION:
            raise Newer(f"format {version}, and this one reads up to {VERSION}")
        try:
            return Header.model_validate(found)
        except ValidationError as error:
            raise Damaged(explain_invalid(error)) from error

    def _check_sections(self) -> None:
        sections = self.header.sections
        if (sections[0].table, sections[0].rows) != (next(iter(tables())), 1):
            raise Damaged("it does not start with one campaign")
        if len({section.table for section in sections}) < len(sections):
            raise Damaged("it lists a table twice")
        if sum(section.rows for section in sections) > self._limits.rows:
            raise self._too_large(f"{self._limits.rows:,} rows")
        for section in (section for section in sections if section.rows):
            if section.table not in tables():
                raise Newer(f"a table “{section.table}”")
            if unknown := set(section.columns) - tables()[section.table].columns.keys():
                raise Newer(f"a column “{min(unknown)}” in {section.table}")

    def _too_large(self, limit: str, *, advise: bool = True) -> Refusal:
        return Refusal(f"The archive is over the limit of {limit}.{self._limits.advice * advise}")
