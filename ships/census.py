"""The fleet counted: by status, by what needs attention, and by skill."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal

from django.db import connection
from django.db.models import Case, Count, Exists, Func, OuterRef, Q, QuerySet, TextField, When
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
DUE = "due"
KINDS = (*STATUSES[:-1], DUE, BUILDING)
"""A ship is the first of these that fits her."""
SKILLS = 128
FLAGS = {name: 1 << place for place, name in enumerate(NEEDS)}
KIND_UNIT = 1 << len(FLAGS)


@dataclass(slots=True)
class Band:
    lowest: int
    highest: int
    ships: int


@dataclass(slots=True)
class Census:
    """Every status and need is listed, in a fixed order: that of the scan would depend on hidden ships."""

    statuses: dict[str, int] = field(default_factory=lambda: dict.fromkeys(STATUSES, 0))
    needs: dict[str, int] = field(default_factory=lambda: dict.fromkeys([*NEEDS, DUE], 0))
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


def _code(skill: RawSQL) -> Any:
    """One scan serves every count: each ship is a number that holds her status, her needs and her skill."""
    needs = (Case(When(NEEDS[name][1], then=flag * SKILLS), default=0) for name, flag in FLAGS.items())
    tests = (overdue(Slot("day")) if name == DUE else Q(status=name) for name in KINDS)
    kind = Case(*(When(test, then=place * KIND_UNIT * SKILLS) for place, test in enumerate(tests)))
    return sum(needs, kind + Coalesce(skill, 0))


@per_viewer
def _grouped(viewer: Viewer, skill: RawSQL) -> QuerySet[Ship, Any]:
    return scope.visible_ships(viewer).values_list(_code(skill)).annotate(ships=Count("*"))


@per_viewer
def _listed(viewer: Viewer, skill: RawSQL) -> QuerySet[Ship, Any]:
    every = Func(_code(skill), function="GROUP_CONCAT", output_field=TextField())
    return scope.visible_ships(viewer).values_list(every)


def _counts(viewer: Viewer, skill: RawSQL) -> list[tuple[int, int]]:
    """How many ships have each code. SQLite lists them all sooner than it groups them."""
    if connection.vendor != "sqlite":
        return _grouped(viewer, skill).rows(day=viewer.campaign.date)
    [(codes,)] = _listed(viewer, skill).rows(day=viewer.campaign.date)
    return [(int(code), count) for code, count in Counter(codes.split(",") if codes else ()).items()]


@per_viewer
def _doubted(viewer: Viewer) -> QuerySet[Entry, Any]:
    ours = Exists(scope.visible_ships(viewer).filter(pk=OuterRef("ship")))
    return Entry.objects.filter(DOUBTED, ours).values_list("ship").distinct()


def take_census(viewer: Viewer, skill: Charted = "ship") -> Census:
    alike: dict[int, dict[int, int]] = defaultdict(dict)
    for code, count in _counts(viewer, figure(skill, viewer.campaign, viewer.campaign.date)):
        alike[code // SKILLS][code % SKILLS] = count
    census = Census()
    for marks, by_skill in alike.items():
        kind, count = KINDS[marks // KIND_UNIT], sum(by_skill.values())
        census.statuses[BUILDING if kind == DUE else kind] += count
        census.needs[DUE] += count * (kind == DUE)
        if kind in IN_SERVICE:
            census.skills.update(by_skill)
            for name, flag in FLAGS.items():
                census.needs[name] += count * bool(marks & flag)
    del census.skills[0]
    if viewer.is_gm:
        census.needs["review"] = len(_doubted(viewer).rows())
    return census
