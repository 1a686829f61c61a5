"""The fleet, searched, filtered and sorted by the database, today or as of a past date."""

import datetime
from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce, Greatest, Least, Lower, NullIf
from pydantic import BaseModel, Field, StringConstraints

from campaigns.access import Viewer
from campaigns.api.schema import Day, Id, Label
from campaigns.models import Campaign
from rulebook.starfleet import skills
from rulebook.starfleet.standing import IN_SERVICE
from ships import bulk, keys, scope
from ships.ledger.book import latest_entry
from ships.listing import DETAILS, NAMES, Listing, viewing_day
from ships.models import STRUCK, Entry, Ship, State
from ships.models.standing import STANDING_COLUMNS

SERVING = Q(status__in=IN_SERVICE)
NEEDS = {
    "crew": ("Short of crew", SERVING & Q(aboard__lt=F("complement"))),
    "captain": ("No commander", SERVING & Q(ground=False, commander=None)),
    "acting": (
        "Acting captain",
        SERVING & Q(commander__isnull=False) & (Q(captain=None) | ~Q(captain=F("commander"))),
    ),
    "shakedown": ("No shakedown", SERVING & Q(shakedown=False)),
}
SORTS = (
    *("name", "registry", "class", "task_force", "faction", "status", "commissioned"),
    *("commander", "rank", "aboard", "crew", "command", "ship", "next_gain"),
)


class RosterFilter(BaseModel):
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


class Roster:
    """Slice it for Listings. A slice sorts ids alone, and joins only the rows that it returns."""

    def __init__(
        self, viewer: Viewer, wanted: RosterFilter | None = None, among: Collection[int] | None = None
    ) -> None:
        self.campaign, self.wanted = viewer.campaign, wanted or RosterFilter()
        self.day = viewing_day(self.campaign, self.wanted.as_of)
        ships = _matching(viewer, self.wanted)
        if among is not None:
            ships = ships.filter(pk__in=among)
        self.rows: QuerySet[Any] = ships.exclude(status=STRUCK)
        """Ships, or for a past date each one's last entry by then. Both have the standing's columns."""
        self._ship = ""
        if self.day < self.campaign.date:
            then = Subquery(latest_entry(OuterRef("pk"), date__lte=self.day).values("pk"))
            self.rows, self._ship = Entry.objects.filter(pk__in=ships.values(then=then)), "ship__"
        self.rows = self.rows.filter(_standing_filter(self.wanted))

    def count(self) -> int:
        return self.rows.count()

    def ship_ids(self) -> QuerySet[Any, int]:
        return self._sorted().values_list(f"{self._ship}id", flat=True)

    def __getitem__(self, window: slice) -> list[Listing]:
        return self._listings(list(self._sorted().values_list("pk", flat=True)[window]))

    def __iter__(self) -> Iterator[Listing]:
        for batch in bulk.batches(self._sorted().values_list("pk", flat=True), 2000):
            yield from self._listings(batch)

    def unsorted(self) -> list[Listing]:
        """In one query, for a few ships picked by id."""
        return list(self._read(self.rows).values())

    def _listings(self, ids: list[int]) -> list[Listing]:
        found = self._read(self.rows.model.objects.filter(pk__in=ids))
        return [found[pk] for pk in ids if pk in found]

    def _read(self, rows: QuerySet[Any]) -> dict[int, Listing]:
        values = rows.values_list(
            "pk", *(self._ship + column for column in DETAILS), *NAMES, *STANDING_COLUMNS
        )
        return {row[0]: Listing.read(self.campaign, self.day, row[1:]) for row in values}

    def _sorted(self) -> QuerySet[Any]:
        column, ship = self.wanted.sort.lstrip("-"), self._ship
        ties = [f"{ship}name_key", f"{ship}id"]
        descending = self.wanted.sort.startswith("-")
        if column == "name":
            return self.rows.order_by(*(f"-{tie}" if descending else tie for tie in ties))
        key = self._sort_key(column)
        return self.rows.order_by(
            key.desc(nulls_last=True) if descending else key.asc(nulls_last=True), *ties
        )

    def _sort_key(self, column: str) -> Any:
        if column in ("crew", "command", "ship", "next_gain"):
            return figures(self.campaign, self.day)[column]
        texts = {
            "registry": NullIf(f"{self._ship}registry_key", Value("")),
            "class": NullIf(Lower(f"{self._ship}ship_class"), Value("")),
            "task_force": Lower(f"{self._ship}task_force__name"),
            "faction": Lower("faction__name"),
            "commander": F("commander__name_key"),
        }
        return texts.get(column) or F(column)


def figures(campaign: Campaign, on: datetime.date) -> dict[str, Combinable]:
    """A Listing's derived figures as SQL, for sorting and counting."""
    due = Greatest((on.year + 2 - Coalesce("next_gain", on.year + 2)) / 2, 0)
    crew, command = (Least(F(skill) + due, skills.HIGHEST) for skill in ("crew", "command"))
    short = [
        When(complement__lte=(F("complement") - F("aboard")) * 100 / percent, then=penalty)
        for percent, penalty in sorted(campaign.penalty_table, reverse=True)
    ]
    working = Greatest(crew - Case(*short, default=0), skills.LOWEST)
    # PostgreSQL's LEAST skips a null, so each empty skill is tested for first.
    return {
        "crew": Case(When(crew__isnull=False, then=crew)),
        "command": Case(When(command__isnull=False, then=command)),
        "ship": Case(
            When(command__isnull=False, then=(working + command + 1) / 2),
            When(ground=True, crew__isnull=False, then=working),
        ),
        "next_gain": F("next_gain") + 2 * due,
    }


def _matching(viewer: Viewer, wanted: RosterFilter) -> QuerySet[Ship]:
    ships = scope.visible_ships(viewer)
    for word in keys.plain(wanted.q).split():
        by_id = word[0] == "#" and word[1:].isascii() and word[1:].isdigit()
        ships = ships.filter(pk=int(word[1:])) if by_id else ships.filter(search_key__contains=word)
    if wanted.task_force:
        ships = ships.filter(task_force=wanted.task_force)
    if wanted.ship_class:
        ships = ships.filter(ship_class=wanted.ship_class)
    if wanted.mine:
        ships = ships.filter(pk__in=scope.own_ship_ids(viewer))
    if wanted.needs == "review":
        ships = ships.filter(
            pk__in=Entry.objects.filter(doubt__isnull=False, state=State.LIVE).values("ship")
        )
    return ships


def _standing_filter(wanted: RosterFilter) -> Q:
    conditions = NEEDS[wanted.needs][1] if wanted.needs in NEEDS else Q()
    if wanted.status:
        conditions &= SERVING if wanted.status == "serving" else Q(status=wanted.status)
    return conditions & Q(faction=wanted.faction) if wanted.faction else conditions
