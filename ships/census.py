"""The fleet counted: by status, by what needs attention, and by skill."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from django.db.models import Case, Exists, Func, OuterRef, QuerySet, TextField, When
from django.db.models.expressions import RawSQL
from django.db.models.functions import Coalesce

from campaigns.access import Viewer, per_viewer
from campaigns.prepared import Slot
from rulebook.starfleet.skills import HIGHEST
from rulebook.starfleet.standing import IN_SERVICE, Status
from ships import scope
from ships.figures import figure
from ships.filters import DOUBTED, NEEDS, overdue
from ships.models import BUILDING, Entry, Ship

Charted = Literal["ship", "crew", "command"]
BAND = 5
STATUSES = (*(status.value for status in Status), BUILDING)
FLAGS = {name: 128 << place for place, name in enumerate(NEEDS)}
STATUS_UNIT = 128 << len(FLAGS)


@dataclass(slots=True)
class Band:
    lowest: int
    highest: int
    ships: int


@dataclass(slots=True)
class Census:
    """Every status and need is listed, in a fixed order: that of the scan would depend on hidden ships."""

    statuses: dict[str, int] = field(default_factory=lambda: dict.fromkeys(STATUSES, 0))
    needs: dict[str, int] = field(default_factory=lambda: dict.fromkeys([*NEEDS, "due"], 0))
    """By the names of the roster's `needs` filter."""
    skills: Counter[int] = field(default_factory=Counter)
    """How many ships in service have each value of the skill that was asked for."""

    @property
    def ships(self) -> int:
        return sum(self.statuses.values())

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


class Listed(Func):
    """An aggregate: every value, in one string. SQLite makes that far sooner than it groups the rows."""

    function, output_field = "GROUP_CONCAT", TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="STRING_AGG((%(expressions)s)::text, ',')")


@per_viewer
def _codes(viewer: Viewer, skill: RawSQL) -> QuerySet[Ship, Any]:
    """One scan serves every count: each ship is a number that holds her status, her needs and her skill."""
    needs = (Case(When(NEEDS[name][1], then=flag), default=0) for name, flag in FLAGS.items())
    places = [When(status=name, then=place * STATUS_UNIT) for place, name in enumerate(STATUSES)]
    # Just before `building`, which is last, so that no other ship is tested.
    places.insert(-1, When(overdue(Slot("day")), then=len(STATUSES) * STATUS_UNIT))
    status = Case(*places)
    return scope.visible_ships(viewer).values_list(Listed(sum(needs, status + Coalesce(skill, 0))))


@per_viewer
def _doubted(viewer: Viewer) -> QuerySet[Entry, Any]:
    ours = Exists(scope.visible_ships(viewer).filter(pk=OuterRef("ship")))
    return Entry.objects.filter(DOUBTED, ours).values_list("ship").distinct()


def take_census(viewer: Viewer, skill: Charted = "ship") -> Census:
    [(codes,)] = _codes(viewer, figure(skill, viewer.campaign, viewer.campaign.date)).rows(
        day=viewer.campaign.date
    )
    census = Census()
    for code, count in Counter(codes.split(",") if codes else ()).items():
        number = int(code)
        place = number // STATUS_UNIT
        status = (*STATUSES, BUILDING)[place]
        census.needs["due"] += count * (place == len(STATUSES))
        census.statuses[status] += count
        if status in IN_SERVICE:
            census.skills[number % 128] += count
            for name, flag in FLAGS.items():
                if number & flag:
                    census.needs[name] += count
    del census.skills[0]
    if viewer.is_gm:
        census.needs["review"] = len(_doubted(viewer).rows())
    return census
