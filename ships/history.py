"""One ship's ledger as a reader sees it, with January gains that are due but not yet recorded."""

import datetime
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.functions import Coalesce

from campaigns.prepared import AmongFew, Prepared, Slot
from rulebook.starfleet import fold, gains
from ships.accounts import Account, accounts
from ships.ledger.replay import entry_cache
from ships.ledger.rows import ENTRY_CACHE, latest_entry
from ships.listing import stored_standing
from ships.models import Entry, Kind, Ship, State

ChartPoint = tuple[datetime.date, int | None, int | None]
CHART_WIDTH, SAMPLES = 1000, 120
_POINT = ("date", "crew", "command")
_RECORD = ("kind", "original", "aftermath", "title", "reason", "story")
_VOID_REASON = Coalesce("record__original__voided_by__reason", "record__voided_by__reason")


def with_records(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """What telling an entry needs of its record, and the reason if it is voided."""
    return entries.select_related("record").annotate(void_reason=_VOID_REASON)


def _shown() -> QuerySet[Entry]:
    """The job may record the `pending` gains between reading the ship and reading her entries."""
    entries = Entry.objects.filter(ship=Slot("ship"), date__range=(Slot("since"), Slot("until")))
    return entries.filter(Q(sequence__gt=0) | Q(date__lt=Slot("pending"))).exclude(state=State.REPLACED)


def _told() -> QuerySet[Entry]:
    own = (field.name for field in Entry._meta.concrete_fields)
    return with_records(_shown()).only(*own, *(f"record__{name}" for name in _RECORD))


_COUNT = Prepared(lambda: _shown().values("ship").annotate(entries=Count("ship")).values_list("entries"))
_OLDEST_FIRST = Prepared(lambda: _told().order_by(*Entry.ORDER))
_NEWEST_FIRST = Prepared(lambda: _told().order_by(*Entry.NEWEST_FIRST))


@Prepared
def _samples() -> QuerySet[Entry, Any]:
    """Her last entry by each of SAMPLES days."""
    by_then = latest_entry(Slot("ship"), RawSQL("days.column1", ()))
    sql, params = by_then.values("pk").query.sql_with_params()
    days = [Slot(f"day{place}") for place in range(SAMPLES)]
    each = RawSQL(f"SELECT ({sql}) FROM (VALUES {', '.join(['(%s)'] * SAMPLES)}) AS days", [*params, *days])
    return Entry.objects.filter(AmongFew(F("pk"), each)).order_by(*Entry.ORDER).values_list(*_POINT)


@Prepared
def _turning_points() -> QuerySet[Entry, Any]:
    moved = Q(crew_before=None) | ~Q(crew=F("crew_before")) | Q(officer__isnull=False)
    moved |= Q(command__gt=F("command_before")) | Q(command__lt=F("command_before"))
    return _shown().filter(moved, state=State.LIVE).order_by(*Entry.ORDER).values_list(*_POINT)


class History:
    """Slice it for Accounts, newest first unless `oldest_first`."""

    def __init__(self, ship: Ship, on: datetime.date, *, oldest_first: bool = False) -> None:
        self.ship, self.day, self._oldest_first = ship, on, oldest_first
        self.pending = list(self._unrecorded())
        first = self.pending[0].date if self.pending else datetime.date.max
        self._span = {"ship": ship.pk, "since": datetime.date.min, "until": on, "pending": first}

    def count(self) -> int:
        return self._count() + len(self.pending)

    def __getitem__(self, window: slice) -> list[Account]:
        start, stop = window.start or 0, window.stop
        if not self.pending:
            return accounts(self._read(slice(start, stop)))
        # Voided entries may be dated among the unrecorded Januaries, so that stretch is merged here.
        first = self.pending[0].date
        recent = sorted(
            [*self._read(None, since=first), *self.pending], key=_place, reverse=not self._oldest_first
        )
        older = {"until": first - datetime.timedelta(days=1)}
        if self._oldest_first:
            return accounts(
                self._read(slice(start, stop), **older) + recent[_less(start, stop, self._count(**older))]
            )
        return accounts(recent[start:stop] + self._read(_less(start, stop, len(recent)), **older))

    def chart(self, entries: int) -> list[ChartPoint]:
        """Crew and Command at the end of each day on which one changed.

        A ledger with more `entries` than a chart has pixels is sampled at even times, with both its ends.
        """
        first, last = self.ship.first_entry, self.ship.last_entry
        if entries > CHART_WIDTH and first and last:
            span = min(last, self.day) - first
            days = {f"day{place}": first + span * place // (SAMPLES - 1) for place in range(SAMPLES)}
            recorded = _samples.rows(ship=self.ship.pk, **days)
        else:
            recorded = _turning_points.rows(**self._span)
        points = [*recorded, *((each.date, each.crew, each.command) for each in self.pending)]
        return list({point[0]: point for point in points}.values())

    def _count(self, **span: datetime.date) -> int:
        return sum(entries for (entries,) in _COUNT.rows(**self._span | span))

    def _read(self, window: slice | None, **span: datetime.date) -> list[Entry]:
        ordered = _OLDEST_FIRST if self._oldest_first else _NEWEST_FIRST
        entries: list[Entry] = ordered.objects(window, **self._span | span)
        for entry in entries:
            Entry.ship.field.set_cached_value(entry, self.ship)
        return entries

    def _unrecorded(self) -> Iterator[Entry]:
        if (standing := stored_standing(self.ship, self.day)) is None:
            return
        for year in gains.januaries_due(standing.next_gain, self.day):
            before, standing = standing, fold.january(standing, year)
            cache = dict(zip(ENTRY_CACHE, entry_cache(before, standing), strict=True))
            yield Entry(ship=self.ship, kind=Kind.JANUARY, date=datetime.date(year, 1, 1), **cache)


def _place(entry: Entry) -> tuple[datetime.date, int, int]:
    return entry.date, entry.sequence, entry.position


def _less(start: int, stop: int, passed: int) -> slice:
    return slice(max(0, start - passed), max(0, stop - passed))
