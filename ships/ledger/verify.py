"""Folds every ledger again from its facts, and compares the result with each cached figure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.db.models import F, Value
from django.db.models.functions import Coalesce
from pydantic import ValidationError

from campaigns.models import Campaign
from campaigns.wording import day
from campaigns.writing import locked
from rulebook.refusal import Refusal
from ships import bulk
from ships.ledger import store
from ships.ledger.book import Book, open_whole
from ships.ledger.replay import Replay
from ships.ledger.rows import ENTRY_CACHE, SHIP_CACHE
from ships.models import Entry, Officer, Ship, State
from ships.models.fleet import copy_commander_keys

BATCH = 500


@dataclass(frozen=True, slots=True)
class Difference:
    ship: int
    subject: str
    problem: str
    mendable: bool = True
    """False where the facts themselves are at fault, so that rebuilding the caches cannot help."""

    def __str__(self) -> str:
        return f"{self.subject}: {self.problem}"


def verify(campaign: Campaign, *, rebuild: bool = False) -> list[Difference]:
    """Takes the lock for one batch of ships at a time, so that play can go on meanwhile."""
    found = _check_states(campaign, rebuild)
    for batch in bulk.batches(campaign.ships.order_by("pk").values_list("pk", flat=True), BATCH):
        with locked(campaign):
            found += _check(campaign, batch, rebuild)
    # A ship linked to one in another batch is folded with each.
    return list(dict.fromkeys(found))


def _check_states(campaign: Campaign, rebuild: bool) -> list[Difference]:
    """An entry shares its record's state, and a January gain is always live."""
    found = []
    with locked(campaign):
        entries = Entry.objects.filter(ship__campaign=campaign).select_related("ship").order_by("pk")
        for entry in entries.annotate(due=Coalesce("record__state", Value(State.LIVE))).exclude(
            state=F("due")
        ):
            problem = f"the entry of {day(entry.date)} is {entry.state}, but should be {entry.due}"
            found.append(Difference(entry.ship_id, entry.ship.label, problem))
            if rebuild:
                Entry.objects.filter(pk=entry.pk).update(state=entry.due)
    return found


def _check(campaign: Campaign, ships: Sequence[int], rebuild: bool) -> list[Difference]:
    book = open_whole(
        campaign, ships, list(Officer.objects.filter(ship__in=ships).values_list("pk", flat=True))
    )
    try:
        replay = Replay(book, catch_up=False)
    except (Refusal, ValidationError, KeyError) as error:
        if len(ships) > 1:
            half = len(ships) // 2
            return _check(campaign, ships[:half], rebuild) + _check(campaign, ships[half:], rebuild)
        cause = str(error) if isinstance(error, Refusal) else "an entry's facts cannot be read"
        label = Ship.objects.get(pk=ships[0]).label
        return [Difference(ships[0], label, f"the ledger does not fold: {cause}", mendable=False)]
    problems = list(_problems(book, replay))
    missorted = _missorted(set(ships) - {ship for ship, _ in problems})
    problems += [(ship, "she is sorted under another commander's name") for ship in missorted]
    named = Ship.objects.in_bulk({ship for ship, _ in problems})
    if rebuild:
        store.save_caches(replay)
        copy_commander_keys(Ship.objects.filter(pk__in=[*ships, *named]))
    return [Difference(ship, named[ship].label, problem) for ship, problem in problems]


def _missorted(ships: set[int]) -> list[int]:
    keys = Ship.objects.filter(pk__in=ships).values_list("pk", "commander_key", "commander__name_key")
    return sorted(ship for ship, stored, due in keys if stored != due)


def _problems(book: Book, replay: Replay) -> Iterator[tuple[int, str]]:
    for entry, cache in replay.changed:
        yield entry.ship, f"the entry of {day(entry.date)} has {_compare(ENTRY_CACHE, entry.cache, cache)}"
    for ship, january, _ in replay.new_januaries:
        yield ship, f"the January gain of {january.year} is missing"
    for entry in replay.spare_januaries:
        yield entry.ship, f"the January gain of {day(entry.date)} is not due"
    for ship, cache in replay.changed_ships().items():
        yield ship, f"the ship has {_compare(SHIP_CACHE, book.ships[ship].cache, cache)}"
    careers = replay.changed_officers()
    for officer in sorted(Officer.objects.in_bulk(careers).values(), key=attrgetter("pk")):
        stored = book.officers[officer.pk].cache
        yield officer.ship_id, f"{officer.name} has {_compare(Officer.CAREER, stored, careers[officer.pk])}"


def _compare(columns: Sequence[str], stored: Sequence[Any], folded: Sequence[Any]) -> str:
    return "; ".join(
        f"{column.removesuffix('_id').replace('_', ' ')} {was}, where the facts give {due}"
        for column, was, due in zip(columns, stored, folded, strict=True)
        if was != due
    )
