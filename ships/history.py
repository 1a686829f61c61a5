"""One ship's ledger as a reader sees it, with January gains that are due but not yet recorded."""

import datetime
from collections.abc import Iterator

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from rulebook.starfleet import fold, gains
from ships.accounts import Account, accounts
from ships.ledger.book import ENTRY_CACHE
from ships.ledger.replay import entry_cache
from ships.listing import stored_standing
from ships.models import Entry, Kind, Ship, State

ChartPoint = tuple[datetime.date, int | None, int | None]


def with_records(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """What telling an entry needs of its record, and the reason if it is voided."""
    unused = ("created", "author", "sequence", "size", "voids", "subject", "voided_by", "campaign")
    entries = entries.select_related("record").defer(*(f"record__{name}" for name in unused))
    return entries.annotate(
        void_reason=Coalesce("record__original__voided_by__reason", "record__voided_by__reason")
    )


class History:
    """Slice it for Accounts, newest first unless `oldest_first`."""

    def __init__(self, ship: Ship, on: datetime.date, *, oldest_first: bool = False) -> None:
        self.ship, self.day, self._oldest_first = ship, on, oldest_first
        self.standing = stored_standing(ship, on)
        self.pending = list(self._unrecorded())
        self._stored = self.without_pending(
            Entry.objects.filter(ship=ship, date__lte=on).exclude(state=State.REPLACED)
        )

    def without_pending(self, entries: QuerySet[Entry]) -> QuerySet[Entry]:
        """The job may record the pending gains between reading the ship and reading her entries."""
        return (
            entries.exclude(ship=self.ship, record=None, date__gte=self.pending[0].date)
            if self.pending
            else entries
        )

    def count(self) -> int:
        return self._stored.count() + len(self.pending)

    def __getitem__(self, window: slice) -> list[Account]:
        start, stop = window.start or 0, window.stop
        stored = with_records(self._stored).order_by(
            *(f"{'' if self._oldest_first else '-'}{c}" for c in Entry.ORDER)
        )
        if not self.pending:
            return self._tell(list(stored[start:stop]))
        # Voided entries may be dated among the unrecorded Januaries, so that stretch is merged here.
        first = self.pending[0].date
        recent = sorted(
            [*stored.filter(date__gte=first), *self.pending], key=_place, reverse=not self._oldest_first
        )
        older = stored.filter(date__lt=first)
        if self._oldest_first:
            entries = list(older[start:stop])
            passed = start + len(entries) if entries or not start else older.count()
            return self._tell(entries + recent[max(0, start - passed) : max(0, stop - passed)])
        return self._tell(
            [*recent[start:stop], *older[max(0, start - len(recent)) : max(0, stop - len(recent))]]
        )

    def chart(self) -> list[ChartPoint]:
        """Each day on which a skill changed, with Crew and Command at its end."""
        moved = Q(crew_before=None) | ~Q(crew=F("crew_before")) | Q(officer__isnull=False)
        moved |= Q(command__gt=F("command_before")) | Q(command__lt=F("command_before"))
        stored = self._stored.filter(moved, state=State.LIVE).order_by(*Entry.ORDER)
        points = [
            *stored.values_list("date", "crew", "command"),
            *((e.date, e.crew, e.command) for e in self.pending),
        ]
        return list({point[0]: point for point in points}.values())

    def _tell(self, entries: list[Entry]) -> list[Account]:
        for entry in entries:
            entry.ship = self.ship
        return accounts(entries)

    def _unrecorded(self) -> Iterator[Entry]:
        if (standing := self.standing) is None:
            return
        for year in gains.januaries_due(standing.next_gain, self.day):
            before, standing = standing, fold.january(standing, year)
            cache = dict(zip(ENTRY_CACHE, entry_cache(before, standing), strict=True))
            yield Entry(ship=self.ship, kind=Kind.JANUARY, date=datetime.date(year, 1, 1), **cache)


def _place(entry: Entry) -> tuple[datetime.date, int, int]:
    return entry.date, entry.sequence, entry.position
