"""The fleet, searched, filtered and sorted by the database, today or as of a past date."""

import datetime
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from django.db import connection
from django.db.models import F, IntegerField, Model, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Lower, NullIf
from django.db.models.lookups import In
from pydantic import BaseModel, Field, StringConstraints

from campaigns.access import Viewer, per_viewer
from campaigns.api.schema import Day, Id, Label
from campaigns.models import Campaign, Role
from campaigns.prepared import Prepared, Slot
from rulebook.starfleet import skills
from rulebook.starfleet.standing import IN_SERVICE
from ships import bulk, keys, scope
from ships.ledger.book import latest_entry
from ships.listing import DETAILS, NAMES, Listing, viewing_day
from ships.models import STRUCK, Entry, Ship, State
from ships.models.standing import STANDING_COLUMNS

SERVING = Q(status__in=IN_SERVICE)
DOUBTED = Q(doubt__isnull=False, state=State.LIVE)
NEEDS = {
    "crew": ("Short of crew", Q(aboard__lt=F("complement"))),
    "captain": ("No commander", Q(commander=None) & Q(ground=False)),
    "acting": ("Acting captain", (Q(captain=None) | ~Q(captain=F("commander"))) & Q(commander__isnull=False)),
    "shakedown": ("No shakedown", Q(shakedown=False)),
}
"""Of ships in service."""
NEED_LABELS = {name: label for name, (label, _) in NEEDS.items()} | {"review": "A Test to review"}
DERIVED = ("crew", "command", "ship", "next_gain")
SORTS = (
    *("name", "registry", "class", "task_force", "faction", "status", "commissioned"),
    *("commander", "rank", "aboard", *DERIVED),
)


class RosterFilter(BaseModel, frozen=True):
    q: Label = Field("", description="Words to find in the name, registry or class; or `#12` for one id.")
    status: Literal["serving", "active", "docked", "missing", "building", "decommissioned", "lost"] | None = (
        None
    )
    faction: Id | None = None
    task_force: Id | None = None
    ship_class: Label = ""
    needs: Literal["crew", "captain", "acting", "shakedown", "review"] | None = None
    mine: bool = False
    as_of: Day | None = None
    sort: Annotated[str, StringConstraints(pattern=f"^-?({'|'.join(SORTS)})$")] = "name"


class AmongFew(In):
    """IN, run as one look-up for each value. PostgreSQL would otherwise hash the whole table."""

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        column, params = self.process_lhs(compiler, connection)
        values, more = self.process_rhs(compiler, connection)
        return f"{column} = ANY(ARRAY{values})", [*params, *more]


class _Search(NamedTuple):
    """All that a roster's SQL depends on, but for the viewer."""

    wanted: RosterFilter
    among: tuple[int, ...] | None
    also: Q
    past: datetime.date | None
    figure: RawSQL | None
    """If it is sorted by a derived figure."""

    @property
    def ship(self) -> str:
        """The path from a row to its ship."""
        return "ship__" if self.past else ""

    def rows(self, viewer: Viewer) -> QuerySet[Any]:
        """Ships, or for a past date each one's last entry by then. Both have the standing's columns."""
        ships = _matching(viewer, self.wanted)
        if self.among is not None:
            ships = ships.filter(pk__in=self.among)
        rows: QuerySet[Any] = ships.exclude(status=STRUCK)
        if self.past:
            then = Subquery(latest_entry(OuterRef("pk"), date__lte=self.past).values("pk"))
            rows = Entry.objects.filter(AmongFew(F("pk"), ships.values(then=then).query))
        return rows.filter(_standing_filter(self.wanted) & self.also)

    def in_order(self, viewer: Viewer) -> QuerySet[Any]:
        column, descending = self.wanted.sort.lstrip("-"), self.wanted.sort.startswith("-")
        ties = [f"{self.ship}name_key", f"{self.ship}id"]
        if column == "name":
            return self.rows(viewer).order_by(*(f"-{tie}" if descending else tie for tie in ties))
        texts = {
            "registry": NullIf(f"{self.ship}registry_key", Value("")),
            "class": NullIf(Lower(f"{self.ship}ship_class"), Value("")),
            "task_force": Lower(f"{self.ship}task_force__name"),
            "faction": Lower("faction__name"),
            "commander": F("commander__name_key"),
        }
        key: Any = self.figure or texts.get(column) or F(column)
        return self.rows(viewer).order_by((key.desc if descending else key.asc)(nulls_last=True), *ties)


_COUNT = per_viewer(
    lambda viewer, search: search.rows(viewer).values_list(RawSQL("COUNT(*)", (), IntegerField()))
)
_IDS = per_viewer(lambda viewer, search: search.in_order(viewer).values_list("pk"))
_IDS_FROM_THE_END = per_viewer(lambda viewer, search: search.in_order(viewer).reverse().values_list("pk"))


class Roster:
    """Slice it for Listings. A slice sorts ids alone, and joins only the rows that it returns."""

    def __init__(
        self,
        viewer: Viewer,
        wanted: RosterFilter | None = None,
        among: Collection[int] | None = None,
        also: Q | None = None,
    ) -> None:
        """`also` is a further condition on the standing's columns."""
        self.campaign, self.wanted, self._viewer = viewer.campaign, wanted or RosterFilter(), viewer
        self.day = viewing_day(self.campaign, self.wanted.as_of)
        past = self.day if self.day < self.campaign.date else None
        column, model = self.wanted.sort.lstrip("-"), Entry if past else Ship
        figure = figures(self.campaign, self.day, model)[column] if column in DERIVED else None
        self._search = _Search(
            self.wanted, None if among is None else tuple(among), also or Q(), past, figure
        )
        self._count: int | None = None

    def count(self) -> int:
        if self._count is None:
            past = self._search.past
            self._count = len(self._every_id) if past else _COUNT(self._viewer, self._search).rows()[0][0]
        return self._count

    def ship_ids(self) -> QuerySet[Any, int]:
        return self._search.in_order(self._viewer).values_list(f"{self._search.ship}id", flat=True)

    def __getitem__(self, window: slice) -> list[Listing]:
        start, count = window.start or 0, self._count
        if self._search.past:
            # Finding each ship's entry is most of the cost, so it is done once for the count and the page.
            return self._listings(self._every_id[window])
        if count is not None and start > count // 2:
            # A sort costs more the more rows it must keep, so the later pages are found from the end.
            mirrored = slice(max(0, count - window.stop), max(0, count - start))
            found = _IDS_FROM_THE_END(self._viewer, self._search).rows(mirrored)[::-1]
        else:
            found = _IDS(self._viewer, self._search).rows(window)
        return self._listings([pk for (pk,) in found])

    def __iter__(self) -> Iterator[Listing]:
        for batch in bulk.batches(self._every_id, 2000):
            yield from self._listings(batch)

    def unsorted(self) -> list[Listing]:
        """In one query, for a few ships picked by id."""
        rows = _columns(self._search.rows(self._viewer), self._search.ship)
        return [Listing.read(self.campaign, self.day, row[1:]) for row in rows]

    @cached_property
    def _every_id(self) -> list[int]:
        return list(self._search.in_order(self._viewer).values_list("pk", flat=True))

    def _listings(self, ids: list[int]) -> list[Listing]:
        source = _ENTRIES if self._search.past else _SHIPS
        found = {row[0]: row[1:] for row in source.rows(ids=ids)} if ids else {}
        return [Listing.read(self.campaign, self.day, found[pk]) for pk in ids if pk in found]


def _columns(rows: QuerySet[Any], ship: str) -> QuerySet[Any, Any]:
    return rows.values_list("pk", *(ship + column for column in DETAILS), *NAMES, *STANDING_COLUMNS)


_SHIPS = Prepared(lambda: _columns(Ship.objects.filter(pk__in=Slot("ids")), ""))
_ENTRIES = Prepared(lambda: _columns(Entry.objects.filter(pk__in=Slot("ids")), "ship__"))


@per_viewer
def _own(viewer: Viewer) -> QuerySet[Any, Any]:
    ships = Ship.objects.filter(players=viewer.user, campaign=viewer.campaign).exclude(status=STRUCK)
    # Given the bare column, SQLite would walk the whole fleet in that order.
    return _columns(ships.order_by(Lower("name_key"), "pk"), "")


def own_ships(viewer: Viewer, most: int) -> list[Listing]:
    """A player's, for the top of a page. Nobody else gets any."""
    rows = _own(viewer).rows(slice(most)) if viewer.role == Role.PLAYER else []
    return [Listing.read(viewer.campaign, viewer.campaign.date, row[1:]) for row in rows]


def figures(campaign: Campaign, on: datetime.date, model: type[Model] = Ship) -> dict[str, RawSQL]:
    """A Listing's derived figures as SQL, for sorting and counting.

    Written out, because as ORM expressions they take longer to compile than to run over 10,000 ships.
    """
    least, greatest = ("MIN", "MAX") if connection.vendor == "sqlite" else ("LEAST", "GREATEST")
    due = f"COALESCE(({on.year + 2} - @next_gain) / 2, 0)"
    crew, command = (f"{least}({skills.HIGHEST}, {skill} + {due})" for skill in ("@crew", "@command"))
    short = " ".join(
        f"WHEN (@complement - @aboard) * 100 >= {percent:d} * @complement THEN {penalty:d}"
        for percent, penalty in sorted(campaign.penalty_table, reverse=True)
    )
    working = (
        f"{greatest}({skills.LOWEST}, {crew} - CASE WHEN @aboard = @complement THEN 0 {short} ELSE 0 END)"
    )
    # PostgreSQL's LEAST skips a null, so each empty skill is tested for first.
    written = {
        "crew": f"CASE WHEN @crew IS NOT NULL THEN {crew} END",
        "command": f"CASE WHEN @command IS NOT NULL THEN {command} END",
        "ship": f"CASE WHEN @command IS NOT NULL THEN ({working} + {command} + 1) / 2"
        f" WHEN @ground AND @crew IS NOT NULL THEN {working} END",
        "next_gain": f"@next_gain + 2 * {due}",
    }
    table = f"{model._meta.db_table}."
    return {name: RawSQL(sql.replace("@", table), (), IntegerField()) for name, sql in written.items()}


def _matching(viewer: Viewer, wanted: RosterFilter) -> QuerySet[Ship]:
    ships = scope.visible_ships(viewer)
    for word in keys.plain(wanted.q).split():
        by_id = word[0] == "#" and word[1:].isascii() and word[1:].isdigit()
        ships = ships.filter(pk=int(word[1:])) if by_id else ships.filter(search_key__contains=word)
    if wanted.task_force:
        ships = ships.filter(task_force=wanted.task_force)
    if wanted.ship_class:
        ships = ships.filter(ship_class__iexact=wanted.ship_class)
    if wanted.mine:
        ships = ships.filter(pk__in=scope.own_ship_ids(viewer))
    if wanted.needs == "review":
        ships = ships.filter(pk__in=Entry.objects.filter(DOUBTED).values("ship"))
    return ships


def _standing_filter(wanted: RosterFilter) -> Q:
    conditions = SERVING & NEEDS[wanted.needs][1] if wanted.needs in NEEDS else Q()
    if wanted.status:
        conditions &= SERVING if wanted.status == "serving" else Q(status=wanted.status)
    return conditions & Q(faction=wanted.faction) if wanted.faction else conditions
