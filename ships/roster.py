"""The fleet, searched, filtered and sorted by the database, today or as of a past date."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import (
    BooleanField,
    Case,
    ExpressionWrapper,
    F,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
    When,
)
from django.db.models.expressions import RawSQL
from django.db.models.functions import Lower, NullIf

from campaigns.access import Viewer, per_viewer
from campaigns.prepared import Slot
from ships import bulk, keys
from ships.figures import DERIVED, figure
from ships.filters import RosterFilter, matching, overdue, standing_filter
from ships.ledger.rows import latest_entry
from ships.listing import Listing, listings, viewing_day
from ships.models import STRUCK, Ship

_TIES = ("name_key", "id")
_DETAIL_KEYS: dict[str, Any] = {
    "registry": NullIf("registry_key", Value("")),
    "class": NullIf(Lower("ship_class"), Value("")),
    "task_force": Lower("task_force__name"),
}


class _Search(NamedTuple):
    """All that a roster's SQL depends on, but for the viewer and the day."""

    wanted: RosterFilter
    also: Q
    past: bool
    figure: RawSQL | None
    """If it is sorted by a derived figure."""
    closest_first: bool

    def ships(self, viewer: Viewer, day: Any) -> QuerySet[Ship]:
        ships, standing = matching(viewer, self.wanted), standing_filter(self.wanted) & self.also
        if self.wanted.needs == "due":
            ships = ships.filter(overdue(day))
        if not self.past:
            return ships.filter(standing).exclude(status=STRUCK)
        ships = ships.filter(first_entry__lte=day)
        met = ExpressionWrapper(standing, BooleanField())
        return ships.filter(_on(day, met, met)) if standing else ships

    def in_order(self, viewer: Viewer, day: Any) -> QuerySet[Ship]:
        column, descending = self.wanted.sort.lstrip("-"), self.wanted.sort.startswith("-")
        ships = self.ships(viewer, day)
        if self.closest_first:
            return ships.order_by(_distance(self.wanted.q), *_TIES)
        if column == "name":
            return ships.order_by(*(f"-{tie}" if descending else tie for tie in _TIES))
        if (key := _DETAIL_KEYS.get(column)) is None:
            key = then = self.figure or (Lower("faction__name") if column == "faction" else F(column))
            if column == "commander":
                key, then = F("commander_key"), F("commander__name_key")
            key = _on(day, key, then) if self.past else key
        return ships.order_by((key.desc if descending else key.asc)(nulls_last=True), *_TIES)


def _distance(text: str) -> Case:
    """Her very name or registry, then a name that ends so, then one that holds it, then her class."""
    name, registry = keys.of_name(text), keys.of_registry(text) or "-"
    tests = (
        Q(name_key=name) | Q(registry_key=registry),
        Q(name_key__endswith=name),
        Q(name_key__contains=name),
    )
    return Case(*(When(test, then=place) for place, test in enumerate(tests)), default=len(tests))


def _on(day: Any, of_ship: Any, of_entry: Any) -> Case:
    """Something of a ship's standing as it was on a past day. One unchanged since needs no look-up."""
    then = latest_entry(OuterRef("pk"), day).values(value=of_entry)
    return Case(When(last_entry__lte=day, then=of_ship), default=Subquery(then))


_DAY = Slot("day")
_COUNT = per_viewer(
    lambda viewer, search: search.ships(viewer, _DAY).values_list(RawSQL("COUNT(*)", (), IntegerField()))
)
_IDS = per_viewer(lambda viewer, search: search.in_order(viewer, _DAY).values_list("pk"))
_IDS_FROM_THE_END = per_viewer(
    lambda viewer, search: search.in_order(viewer, _DAY).reverse().values_list("pk")
)


class Roster:
    """Slice it for Listings. A slice sorts ids alone, and joins only the rows that it returns."""

    def __init__(
        self,
        viewer: Viewer,
        wanted: RosterFilter | None = None,
        also: Q | None = None,
        *,
        closest_first: bool = False,
    ) -> None:
        """`also` is a further condition on the standing's columns. `closest_first` replaces the sort."""
        self.campaign, self.wanted, self._viewer = viewer.campaign, wanted or RosterFilter(), viewer
        self.day = viewing_day(self.campaign, self.wanted.as_of)
        column = self.wanted.sort.lstrip("-")
        self._search = _Search(
            self.wanted.model_copy(update={"as_of": None}),
            also or Q(),
            self.day < self.campaign.date,
            figure(column, self.campaign, self.day) if column in DERIVED else None,
            closest_first,
        )
        self._count: int | None = None

    def count(self) -> int:
        if self._count is None:
            [(self._count,)] = _COUNT(self._viewer, self._search).rows(day=self.day)
        return self._count

    def ship_ids(self) -> QuerySet[Ship, int]:
        return self._search.in_order(self._viewer, self.day).values_list("pk", flat=True)

    def __getitem__(self, window: slice) -> list[Listing]:
        start, count = window.start or 0, self._count
        if count is not None and start > count // 2:
            # A sort costs more the more rows it must keep, so the later pages are found from the end.
            mirrored = slice(max(0, count - window.stop), max(0, count - start))
            found = _IDS_FROM_THE_END(self._viewer, self._search).rows(mirrored, day=self.day)[::-1]
        else:
            found = _IDS(self._viewer, self._search).rows(window, day=self.day)
        return self._listings([pk for (pk,) in found])

    def __iter__(self) -> Iterator[Listing]:
        for batch in bulk.batches(self.ship_ids(), 2000):
            yield from self._listings(batch)

    def _listings(self, ids: list[int]) -> list[Listing]:
        found = listings(self._viewer, ids, self.day)
        return [found[pk] for pk in ids if pk in found]
