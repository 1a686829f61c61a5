"""Folds a book's stored entries and some new ones, in memory, and lists what the caches should now hold."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulebook.refusal import Refusal
from rulebook.starfleet import fold, gains
from rulebook.starfleet.cup import Roll
from rulebook.starfleet.facts import Facts
from rulebook.starfleet.standing import Career, Standing
from ships.ledger import codec
from ships.ledger.book import Book, StoredEntry
from ships.ledger.refusals import blocked
from ships.models import BUILDING, STRUCK

Cache = tuple[Any, ...]
Plan = Callable[[Standing | None, dict[int, Career]], tuple[Facts, Sequence[Roll]]]


class NewEntry(NamedTuple):
    """An entry whose facts are settled when the fold reaches it, from the standing of that day."""

    date: datetime.date
    sequence: int
    position: int
    ship: int
    plan: Plan


@dataclass(slots=True)
class Planned:
    facts: Facts
    rolls: Sequence[Roll]
    cache: Cache


OnRefusal = Callable[[StoredEntry | NewEntry, Refusal], None]


def stop(step: StoredEntry | NewEntry, refusal: Refusal) -> None:
    raise blocked(refusal, step.ship, step.id if isinstance(step, StoredEntry) else None) from refusal


class Replay:
    def __init__(
        self, book: Book, new: Sequence[NewEntry] = (), *, catch_up: bool = True, refused: OnRefusal = stop
    ) -> None:
        """Without `catch_up`, January gains after a ship's last stored entry stay unwritten.

        If `refused` returns, the fold goes on without that entry, and its result must not be saved.
        """
        self.book, self._refused = book, refused
        self.standings = {ship: standing for ship, (standing, _) in book.opening.items()}
        self.careers = dict(book.careers)
        self.planned: dict[int, Planned] = {}
        """The new entries, by position."""
        self.changed: list[tuple[StoredEntry, Cache]] = []
        self.new_januaries: list[tuple[int, datetime.date, Cache]] = []
        self._first = {ship: book.ships[ship].first_entry for ship, (_, day) in book.opening.items() if day}
        self._last = {ship: day for ship, (_, day) in book.opening.items()}
        self._januaries = {(entry.ship, entry.date): entry for entry in book.entries if entry.record is None}

        today = book.campaign.date
        until = dict.fromkeys(self.standings, today) if catch_up else {}
        for entry in self._januaries.values():
            until[entry.ship] = min(today, max(entry.date, until.get(entry.ship, entry.date)))
        recorded = [entry for entry in book.entries if entry.record is not None]
        steps: list[StoredEntry | NewEntry] = [*recorded, *new]
        for step in sorted(steps, key=lambda step: step[:3]):
            self._take(step)
        for ship, day in until.items():
            self._gain_until(ship, day)

    @property
    def spare_januaries(self) -> list[StoredEntry]:
        return list(self._januaries.values())

    def changed_ships(self) -> dict[int, Cache]:
        caches = {ship: self._ship_cache(ship) for ship in self.standings}
        return {ship: cache for ship, cache in caches.items() if cache != self.book.ships[ship].cache}

    def changed_officers(self) -> dict[int, Career]:
        return {
            officer: career
            for officer, stored in self.book.officers.items()
            if (career := self.careers.get(officer) or Career(stored.first_rank)) != stored.cache
        }

    def _take(self, step: StoredEntry | NewEntry) -> None:
        before = self._gain_until(step.ship, step.date)
        try:
            if isinstance(step, NewEntry):
                facts, rolls = step.plan(before, self.careers)
            else:
                facts = codec.load_facts(step.facts)
            after = fold.apply(before, facts, step.ship, step.date, self.careers)
            doubt = fold.doubt(before, facts.test) if before and facts.test else None
        except Refusal as refusal:
            self._refused(step, refusal)
            return
        cache = self._advance(step.ship, step.date, None if facts.start else before, after, doubt)
        if isinstance(step, NewEntry):
            self.planned[step.position] = Planned(facts, rolls, cache)
        elif cache != step.cache:
            self.changed.append((step, cache))

    def _gain_until(self, ship: int, day: datetime.date) -> Standing | None:
        standing = self.standings[ship]
        if standing is None:
            return None
        for year in gains.januaries_due(standing.next_gain, day):
            january, before, standing = datetime.date(year, 1, 1), standing, fold.january(standing, year)
            cache = self._advance(ship, january, before, standing)
            if (stored := self._januaries.pop((ship, january), None)) is None:
                self.new_januaries.append((ship, january, cache))
            elif cache != stored.cache:
                self.changed.append((stored, cache))
        return standing

    def _advance(
        self,
        ship: int,
        day: datetime.date,
        before: Standing | None,
        after: Standing,
        doubt: int | None = None,
    ) -> Cache:
        self.standings[ship], self._last[ship] = after, day
        self._first.setdefault(ship, day)
        return entry_cache(before, after, doubt)

    def _ship_cache(self, ship: int) -> Cache:
        if standing := self.standings[ship]:
            return (*standing, self._first[ship], self._last[ship])
        stored = self.book.ships[ship]
        _, ground, faction, commissioned, complement, *_ = stored.cache
        status = BUILDING if stored.planned else STRUCK
        blank = (status, ground, faction, commissioned, complement, 0, None, False)
        return blank + (None,) * (len(stored.cache) - len(blank))


def entry_cache(before: Standing | None, after: Standing, doubt: int | None = None) -> Cache:
    """The values of ENTRY_CACHE."""
    return (*after, *((before.crew, before.command, before.commander) if before else (None,) * 3), doubt)
