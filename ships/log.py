"""The campaign log: each record once, in its current version."""

from dataclasses import dataclass
from typing import Literal

from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from pydantic import BaseModel

from campaigns.access import Viewer
from campaigns.api.schema import Day, Title
from ships import scope
from ships.accounts import Account, accounts
from ships.models import Entry, Kind, Record, State


class LogFilter(BaseModel):
    q: Title = ""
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


class Log:
    """Slice it for LogLines, newest first."""

    def __init__(self, viewer: Viewer, wanted: LogFilter | None = None) -> None:
        self._viewer = viewer
        wanted = wanted or LogFilter()
        lookups = {
            "title__icontains": wanted.q,
            "kind": wanted.kind,
            "date__gte": wanted.since,
            "date__lte": wanted.until,
        }
        records = scope.visible_records(viewer).exclude(state=State.REPLACED)
        self.records: QuerySet[Record] = records.filter(
            **{name: value for name, value in lookups.items() if value}
        )
        if wanted.order == "date":
            self.records = self.records.exclude(date=None).order_by("-date", "-sequence")
        else:
            self.records = self.records.order_by("-pk")

    def count(self) -> int:
        return self.records.count()

    def __getitem__(self, window: slice) -> list[LogLine]:
        seen = Entry.objects.filter(scope.on_visible_ships(self._viewer), record=OuterRef("told"))
        records = list(
            self.records.defer("story").annotate(
                told=Coalesce("subject", "pk"),
                ships=Coalesce("subject__size", "size"),
                first=Subquery(seen.order_by("position").values("pk")[:1]),
            )[window]
        )
        firsts = Entry.objects.filter(pk__in=[record.first for record in records]).annotate(
            ship_name=F("ship__name")
        )
        entries = firsts.defer("story").in_bulk()
        for record in records:
            if record.first and record.kind != Kind.VOID:
                entries[record.first].record = record
        told = {account.entry.pk: account for account in accounts(entries.values())}
        unseen = self._unseen([record.told for record in records if record.ships > 1])
        return [
            LogLine(each, told.get(each.first), each.ships - unseen.get(each.told, 0)) for each in records
        ]

    def _unseen(self, records: list[int]) -> dict[int | None, int]:
        if self._viewer.is_gm or not records:
            return {}
        hidden = Entry.objects.filter(record__in=records, ship__in=scope.unseen_ships(self._viewer))
        return dict(hidden.values_list("record").annotate(Count("pk")))
