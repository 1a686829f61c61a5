"""The campaign log: each record once, in its current version."""

from dataclasses import dataclass
from typing import Any, Literal

from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import In, IsNull
from pydantic import BaseModel, Field

from campaigns.access import Viewer, per_viewer
from campaigns.api.schema import Day, Title
from campaigns.prepared import Prepared, Slot
from ships import keys, scope
from ships.accounts import Account, accounts
from ships.filters import found_by
from ships.models import Entry, Kind, Record, State

FEW = 200


class LogFilter(BaseModel, frozen=True):
    q: Title = Field("", description="In its title; or words to find one of its ships by.")
    kind: Kind | None = None
    since: Day | None = None
    until: Day | None = None
    order: Literal["recorded", "date"] = "recorded"


@dataclass(slots=True)
class LogLine:
    record: Record
    first: Account | None
    """Its first entry that the viewer may see; for a void, that of the record that it strikes."""
    ships: int


def _of_ships(viewer: Viewer, text: str, few: Any) -> Any:
    """Of a few ships, their records are listed. Of many, it is quicker to look for one in each record."""
    if few is not None:
        hers = Entry.objects.filter(ship__in=few, record__isnull=False)
        return In(Coalesce("subject", "pk"), hers.values("record").query)
    named = Subquery(found_by(viewer, text).filter(pk=OuterRef("ship")).values("pk"))
    own = Entry.objects.filter(IsNull(named, False), record=Coalesce(OuterRef("subject"), OuterRef("pk")))
    return IsNull(Subquery(own.values("ship")[:1]), False)


def _matching(viewer: Viewer, wanted: LogFilter, few: Any) -> QuerySet[Record]:
    lookups = {"kind": wanted.kind, "date__gte": wanted.since, "date__lte": wanted.until}
    records = scope.visible_records(viewer).exclude(state=State.REPLACED)
    records = records.filter(**{name: value for name, value in lookups.items() if value})
    if wanted.q:
        records = records.filter(keys.in_any_case("title", wanted.q) | _of_ships(viewer, wanted.q, few))
    if wanted.order == "date":
        return records.exclude(date=None).order_by("-date", "-sequence")
    return records.order_by("-pk")


@per_viewer
def _records(viewer: Viewer, wanted: LogFilter, few: bool) -> QuerySet[Record]:
    seen = Entry.objects.filter(scope.on_visible_ships(viewer), record=OuterRef("told"))
    return (
        _matching(viewer, wanted, Slot("ships") if few else None)
        .defer("story")
        .annotate(
            told=Coalesce("subject", "pk"),
            ships=Coalesce("subject__size", "size"),
            first=Subquery(seen.order_by("position").values("pk")[:1]),
        )
    )


@Prepared
def _entries() -> QuerySet[Entry]:
    return Entry.objects.filter(pk__in=Slot("ids")).annotate(ship_name=F("ship__name")).defer("story")


@per_viewer
def _unseen_entries(viewer: Viewer) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(record__in=Slot("records")).exclude(scope.on_visible_ships(viewer))
    return entries.values_list("record").annotate(Count("pk"))


class Log:
    """Slice it for LogLines, newest first."""

    def __init__(self, viewer: Viewer, wanted: LogFilter | None = None) -> None:
        self._viewer, self._wanted = viewer, wanted or LogFilter()
        text = self._wanted.q
        ships = list(found_by(viewer, text).values_list("pk", flat=True)[: FEW + 1]) if text else []
        self._few = ships if len(ships) <= FEW else None

    def count(self) -> int:
        return _matching(self._viewer, self._wanted, self._few).count()

    def __getitem__(self, window: slice) -> list[LogLine]:
        records = _records(self._viewer, self._wanted, self._few is not None).objects(window, ships=self._few)
        firsts = [record.first for record in records if record.first]
        entries = {entry.pk: entry for entry in _entries.objects(ids=firsts)} if firsts else {}
        for record in records:
            if record.first and record.kind != Kind.VOID:
                entries[record.first].record = record
        told = {account.entry.pk: account for account in accounts(entries.values())}
        unseen = self._unseen([record.told for record in records if record.ships > 1])
        return [
            LogLine(each, told.get(each.first), each.ships - unseen.get(each.told, 0)) for each in records
        ]

    def _unseen(self, records: list[int]) -> dict[int, int]:
        if self._viewer.is_gm or not records:
            return {}
        return dict(_unseen_entries(self._viewer).rows(records=records))
