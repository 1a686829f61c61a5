"""The fleet counted: by status, by what needs attention, and by skill."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from django.db.models import Case, Count, Value, When
from django.db.models.functions import Coalesce

from campaigns.access import Viewer
from rulebook.starfleet.skills import HIGHEST
from rulebook.starfleet.standing import IN_SERVICE
from ships import scope
from ships.models import STRUCK, Entry, State
from ships.roster import NEEDS, figures

Charted = Literal["ship", "crew", "command"]
BAND = 5


@dataclass(slots=True)
class Band:
    lowest: int
    highest: int
    ships: int


@dataclass(slots=True)
class Census:
    statuses: Counter[str] = field(default_factory=Counter)
    needs: Counter[str] = field(default_factory=Counter)
    """By the names of the roster's `needs` filter."""
    skills: Counter[int] = field(default_factory=Counter)
    """How many ships in service have each value of the skill that was asked for."""

    @property
    def serving(self) -> int:
        return sum(self.statuses[status] for status in IN_SERVICE)

    @property
    def median(self) -> int | None:
        """The lower of two middle values."""
        ordered = sorted(self.skills.elements())
        return ordered[(len(ordered) - 1) // 2] if ordered else None

    @property
    def bands(self) -> list[Band]:
        """From the lowest band that has a ship to the highest."""
        if not self.skills:
            return []
        starts = range(min(self.skills) // BAND * BAND, max(self.skills) + 1, BAND)
        return [
            Band(max(1, low), min(HIGHEST, low + BAND - 1), sum(self.skills[low + up] for up in range(BAND)))
            for low in starts
        ]


def take_census(viewer: Viewer, skill: Charted = "ship") -> Census:
    # One scan serves every count. Grouping costs by the column, so a skill and its flags share a number.
    flags = {name: 128 << place for place, name in enumerate(NEEDS)}
    code = sum(
        (Case(When(NEEDS[name][1], then=flag), default=0) for name, flag in flags.items()),
        Coalesce(figures(viewer.campaign, viewer.campaign.date)[skill], Value(0)),
    )
    ships = scope.visible_ships(viewer).exclude(status=STRUCK)
    census = Census()
    for number, status, count in (
        ships.annotate(code=code).values_list("code", "status").annotate(ships=Count("*"))
    ):
        census.statuses[status] += count
        census.needs.update({name: count for name, flag in flags.items() if number & flag})
        if status in IN_SERVICE and number % 128:
            census.skills[number % 128] += count
    if viewer.is_gm:
        doubted = Entry.objects.filter(doubt__isnull=False, state=State.LIVE).values("ship")
        census.needs["review"] = ships.filter(pk__in=doubted).count()
    return census
