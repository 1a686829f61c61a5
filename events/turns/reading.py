"""Turns as they are listed and read, and a handed row as its player sees it."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Count, Q, QuerySet

from campaigns.access import Viewer
from events.turns import scope
from events.turns.judging import Verdict, verdicts_on
from events.turns.models import Row, Turn
from events.turns.scope import mentioning
from rulebook.starfleet.facts import Facts
from rulebook.starfleet.standing import Status
from rulebook.starfleet.targets import Level
from ships.models import Entry, Record
from ships.scope import on_visible_ships, own_ship_ids, visible_entries


@dataclass(slots=True)
class Summary:
    id: int
    title: str
    date: datetime.date | None
    record: int | None
    """None for a draft."""
    rows: int
    rolled: int
    handed: int = 0
    """Rows that wait for a player."""


@dataclass(slots=True)
class Tally:
    passed: int = 0
    failed: int = 0
    casualties: int = 0
    lost: int = 0

    @classmethod
    def of(cls, entries: Iterable[Facts]) -> "Tally":
        tally = cls()
        for facts in entries:
            tally.passed += bool(facts.test and facts.test.success)
            tally.failed += bool(facts.test and not facts.test.success)
            tally.casualties += facts.casualties
            tally.lost += facts.status is Status.LOST
        return tally


@dataclass(slots=True)
class HandedRoll:
    """All that a player learns of a draft."""

    id: int
    ship: int
    ship_name: str
    title: str
    date: datetime.date
    level: Level
    icon: int
    modifier: int
    target: int | None
    """None while the row cannot be rolled."""
    chance: Fraction | None
    dice: tuple[int, ...]
    roll: int | None
    success: bool | None
    rolled_by: str

    @classmethod
    def of(cls, verdict: Verdict) -> "HandedRoll":
        row, order = verdict.row, verdict.order
        # Once it is rolled, its target no longer follows what the GM writes in the ship's other rows.
        target = row.target if row.rolled else verdict.target
        return cls(
            *(row.pk, row.ship_id, row.ship.name, row.title, row.day),
            *(order.level, order.icon, order.modifier),
            target=target,
            chance=None if row.rolled else verdict.chance,
            dice=verdict.faces,
            roll=row.roll,
            success=None if row.roll is None or target is None else row.roll <= target,
            rolled_by=row.rolled_by,
        )


def listed_turns(viewer: Viewer) -> QuerySet[Turn]:
    """Drafts first, then the latest."""
    turns = scope.visible_turns(viewer).defer("story")
    return turns.alias(published=Q(current__isnull=False)).order_by("published", "-date", "-pk")


def summaries(viewer: Viewer, turns: Sequence[Turn]) -> list[Summary]:
    """Of turns from `scope.visible_turns`."""
    current = {turn.pk: vars(turn)["current"] for turn in turns}
    records = Record.objects.defer("story").in_bulk([pk for pk in current.values() if pk])
    seen = Entry.objects.filter(on_visible_ships(viewer), record__in=records)
    sizes = dict(seen.values_list("record").annotate(Count("pk")))
    drafts = Turn.objects.filter(pk__in=[turn for turn, record in current.items() if not record])
    found = {each.id: each for each in draft_summaries(drafts)}
    for turn, pk in current.items():
        if record := records.get(pk):
            found[turn] = Summary(turn, str(record), record.date, pk, sizes.get(pk, 0), sizes.get(pk, 0))
    return [found[turn] for turn in current if turn in found]


def draft_summaries(drafts: QuerySet[Turn]) -> list[Summary]:
    counted = drafts.values_list("pk", "title", "date").annotate(
        size=Count("rows", filter=Q(rows__aside=False)),
        rolled=Count("rows__roll", filter=Q(rows__aside=False)),
        handed=Count("rows", filter=Q(rows__handed=True, rows__roll=None)),
    )
    return [
        Summary(pk, str(Turn(title=title)), date, None, size, rolled, handed)
        for pk, title, date, size, rolled, handed in counted.order_by("-pk")
    ]


def report(viewer: Viewer, record: Record, q: str = "") -> QuerySet[Entry]:
    """A published turn's entries in order of date, but the reader's own ships first."""
    entries = visible_entries(viewer, record).filter(mentioning(q))
    if viewer.role is None:
        return entries.order_by("date", "position")
    return entries.alias(own=Q(ship__in=own_ship_ids(viewer))).order_by("-own", "date", "position")


def handed_rolls(viewer: Viewer, rows: Sequence[Row]) -> list[HandedRoll]:
    """Of rows from `scope.handed_rows`."""
    by_turn: dict[Turn, list[Row]] = defaultdict(list)
    for row in rows:
        by_turn[row.turn].append(row)
    found = {each.row.pk: each for turn, own in by_turn.items() for each in verdicts_on(viewer, turn, own)}
    return [HandedRoll.of(found[row.pk]) for row in rows]
