"""The tables on which new crews and commanders roll their skill."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulebook.dice import Formula
from rulebook.refusal import Refusal
from rulebook.starfleet.ranks import Rank

COMMAND_COLUMNS = (Rank.LT, Rank.LCDR, Rank.CDR, Rank.CAPT)
UNPREPARED = 5
"""What an acting captain loses for not being the executive officer."""
PER_GRADE = 5
"""What a successor loses for each grade below the fallen captain, by the second method."""


@dataclass(frozen=True, slots=True)
class Era:
    """From `start` up to, but not including, `end`. None is open-ended."""

    name: str
    start: int | None
    end: int | None
    rolls: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Tables:
    crew: tuple[Era, ...]
    command: tuple[Era, ...]

    def crew_roll(self, year: int) -> Formula:
        return _era(self.crew, year).rolls[0]

    def command_roll(self, year: int, rank: Rank) -> Formula:
        column = min(max(rank, Rank.LT), Rank.CAPT)
        return _era(self.command, year).rolls[COMMAND_COLUMNS.index(column)]


def _era(eras: Sequence[Era], year: int) -> Era:
    for era in eras:
        if (era.start is None or era.start <= year) and (era.end is None or year < era.end):
            return era
    raise Refusal(f"The faction's table has no era for the year {year}.")


def check_eras(eras: Sequence[Era]) -> None:
    """Refuse a table unless every year falls in exactly one era. An empty table is allowed."""
    for era in eras:
        if era.start is not None and era.end is not None and era.end <= era.start:
            raise Refusal(f"“{era.name}” must end after it starts.")
    ordered = sorted(eras, key=lambda era: -1 if era.start is None else era.start)
    for earlier, later in pairwise(ordered):
        if earlier.end is None or later.start is None or later.start < earlier.end:
            raise Refusal(f"“{earlier.name}” and “{later.name}” overlap.")
        if earlier.end < later.start:
            raise Refusal(f"There is a gap from {earlier.end} to {later.start}, before “{later.name}”.")
    if ordered and ordered[0].start is not None:
        raise Refusal(f"There is a gap before {ordered[0].start}: leave the first era's start empty.")
    if ordered and ordered[-1].end is not None:
        raise Refusal(f"There is a gap from {ordered[-1].end} on: leave the last era's end empty.")
