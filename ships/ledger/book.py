"""Reads just as much of the ledger as a change needs to fold again.

A ship is opened in one of three ways, the cheapest that is right:
from her cached standing, if the change comes after her last entry;
from the entry before the change, if nothing from there on moves an officer;
or from the beginning, together with every ship that an officer links her to.
"""

import datetime
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaigns.access import NotInCampaign
from campaigns.models import Campaign
from rulebook.starfleet.standing import Career, Standing
from ships.bulk import batches
from ships.ledger import rows
from ships.models.standing import standing_from


@dataclass(slots=True)
class Change:
    """Where the ledger is about to differ, or already does, from what the caches hold."""

    since: dict[int, datetime.date] = field(default_factory=dict)
    sequence: int = 0
    """Its place within a day. What comes before that stands."""
    restored: datetime.date = datetime.date.min
    """The date of the latest entry that it brings back."""
    struck: bool = False
    """Whether stored entries were struck out or restored, so that even the latest cache is in doubt."""
    officers: dict[int, set[int]] = field(default_factory=dict)
    """For each ship on which the change moves officers, those that it names."""

    def add(self, ship: int, day: datetime.date, officers: Iterable[int] | None = None) -> None:
        self.since[ship] = min(day, self.since.get(ship, day))
        if officers is not None:
            self.officers.setdefault(ship, set()).update(officers)


class Cut(NamedTuple):
    """A place in every ledger."""

    day: datetime.date
    sequence: int


class StoredShip(NamedTuple):
    planned: bool
    columns: tuple[Any, ...]
    """Of her standing, which she may lack."""
    first_entry: datetime.date | None
    last_entry: datetime.date | None

    @property
    def standing(self) -> Standing | None:
        return standing_from(self.columns)

    @property
    def cache(self) -> tuple[Any, ...]:
        """The values of SHIP_CACHE."""
        return (*self.columns, self.first_entry, self.last_entry)


class StoredEntry(NamedTuple):
    date: datetime.date
    sequence: int
    position: int
    ship: int
    id: int
    record: int | None
    facts: Any
    cache: tuple[Any, ...]


class StoredOfficer(NamedTuple):
    first_rank: int
    cache: Career


@dataclass(slots=True)
class Book:
    campaign: Campaign
    ships: dict[int, StoredShip] = field(default_factory=dict)
    opening: dict[int, tuple[Standing | None, datetime.date | None]] = field(default_factory=dict)
    """The standing from which each ship folds, and the date of the entry that left it."""
    entries: list[StoredEntry] = field(default_factory=list)
    officers: dict[int, StoredOfficer] = field(default_factory=dict)
    careers: dict[int, Career] = field(default_factory=dict)
    """The careers from which the fold starts. An officer who is replayed starts with none."""


def open_book(campaign: Campaign, change: Change) -> Book:
    book = Book(campaign)
    _read_ships(book, change.since)
    if missing := change.since.keys() - book.ships.keys():
        raise NotInCampaign("ship", min(missing))
    stale = {
        ship
        for ship, day in change.since.items()
        if change.struck or _after(book.ships[ship].last_entry, day)
    }
    _read_officers(book, {officer for ship in change.officers for officer in _involved(book, change, ship)})
    linked = {
        ship
        for ship, named in change.officers.items()
        if ship in stale
        or any(_after(book.officers[officer].cache.since, change.since[ship]) for officer in named)
    }
    cut = Cut(min((change.since[ship] for ship in stale), default=datetime.date.max), change.sequence)
    linked |= _moving_officers(stale - linked, cut)
    replayed = _open_whole(
        book, linked, {officer for ship in linked for officer in change.officers.get(ship, ())}
    )
    _open_from(book, stale - book.opening.keys(), cut)
    for ship in change.since.keys() - book.opening.keys():
        book.opening[ship] = (book.ships[ship].standing, book.ships[ship].last_entry)
    for officer, stored in book.officers.items():
        if officer not in replayed and stored.cache.since:
            book.careers[officer] = stored.cache
    return book


def open_whole(campaign: Campaign, ships: Collection[int], officers: Collection[int] = ()) -> Book:
    """Ships and officers from their first entries, trusting no cache."""
    book = Book(campaign)
    _open_whole(book, set(ships), set(officers))
    return book


def _after(day: datetime.date | None, other: datetime.date) -> bool:
    return day is not None and day > other


def _involved(book: Book, change: Change, ship: int) -> set[int]:
    standing = book.ships[ship].standing
    holders = (standing.commander, standing.captain) if standing else ()
    return change.officers[ship] | {officer for officer in holders if officer}


def _moving_officers(ships: set[int], cut: Cut) -> set[int]:
    return {ship for batch in batches(ships) for (ship,) in rows.moves.rows(ships=batch, **cut._asdict())}


def _open_whole(book: Book, ships: set[int], officers: set[int]) -> set[int]:
    """Open these ships, and all that are linked to them or to these officers. Returns the officers met."""
    new_ships, new_officers = ships, officers
    met: set[int] = set()
    while new_ships or new_officers:
        book.opening.update(dict.fromkeys(new_ships, (None, None)))
        for batch in batches(new_ships):
            new_officers |= _read_entries(book, batch, Cut(datetime.date.min, 0))
        new_officers -= met
        met |= new_officers
        new_ships = {ship for batch in batches(new_officers) for (ship,) in rows.served.rows(officers=batch)}
        new_ships, new_officers = new_ships - book.opening.keys(), set()
    _read_ships(book, book.opening.keys() - book.ships.keys())
    _read_officers(book, met - book.officers.keys())
    return met


def _open_from(book: Book, ships: set[int], cut: Cut) -> None:
    book.opening.update(dict.fromkeys(ships, (None, None)))
    for batch in batches(ships):
        for ship, day, *standing in rows.bases.rows(ships=batch, **cut._asdict()):
            book.opening[ship] = (standing_from(standing), day)
        _read_entries(book, batch, cut)


def _read_entries(book: Book, ships: list[int], cut: Cut) -> set[int]:
    found = rows.entries.rows(ships=ships, **cut._asdict())
    book.entries += (StoredEntry._make((*row[1:8], row[8:])) for row in found)
    return {row[0] for row in found if row[0]}


def _read_ships(book: Book, ships: Collection[int]) -> None:
    for batch in batches(ships):
        # Filtered here, or SQLite would walk the whole campaign's index in search of a few ids.
        for row in rows.ships.rows(ships=batch):
            if row[1] == book.campaign.pk:
                book.ships[row[0]] = StoredShip(row[2], row[3:-2], *row[-2:])


def _read_officers(book: Book, officers: Collection[int]) -> None:
    for batch in batches(officers):
        for row in rows.officers.rows(officers=batch):
            book.officers[row[0]] = StoredOfficer(row[1], Career._make(row[2:]))
