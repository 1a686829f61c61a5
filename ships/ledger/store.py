"""Saves a replay's results. Every write to an entry's facts or to a cached figure is here."""

from collections.abc import Sequence
from typing import Any

from ships import bulk
from ships.ledger import codec
from ships.ledger.posting import Line
from ships.ledger.replay import Replay
from ships.ledger.rows import ENTRY_CACHE, SHIP_CACHE
from ships.models import Entry, Kind, Officer, Record, Ship, State
from ships.models.fleet import copy_commander_keys

_HEAD = ("ship_id", "kind", "state", "date", "sequence", "position", "title", "story")
_BODY = ("record_id", "officer_id", "inputs", "facts", "dice")
_COMMANDER = SHIP_CACHE.index("commander_id")


def save_caches(replay: Replay) -> None:
    for batch in bulk.batches(entry.id for entry in replay.spare_januaries):
        Entry.objects.filter(pk__in=batch).delete()
    januaries = [
        (ship, Kind.JANUARY.value, State.LIVE.value, day, 0, 0, "", "", *cache)
        for ship, day, cache in replay.new_januaries
    ]
    bulk.insert(Entry, (*_HEAD, *ENTRY_CACHE), januaries)
    bulk.update(Entry, ENTRY_CACHE, [(*cache, entry.id) for entry, cache in replay.changed])
    ships, stored = replay.changed_ships(), replay.book.ships
    bulk.update(Ship, SHIP_CACHE, [(*cache, ship) for ship, cache in ships.items()])
    handed_over = (
        ship for ship, cache in ships.items() if cache[_COMMANDER] != stored[ship].cache[_COMMANDER]
    )
    for batch in bulk.batches(handed_over):
        copy_commander_keys(Ship.objects.filter(pk__in=batch))
    bulk.update(Officer, Officer.CAREER, [(*career, pk) for pk, career in replay.changed_officers().items()])


def save_entries(record: Record, lines: Sequence[Line], replay: Replay) -> None:
    for batch in bulk.batches(range(len(lines)), 1000):
        _save_batch(record, {position: lines[position] for position in batch}, replay)


def _save_batch(record: Record, lines: dict[int, Line], replay: Replay) -> None:
    rows: list[tuple[Any, ...]] = []
    for position, line in lines.items():
        order, planned = line.order, replay.planned[position]
        head = (
            order.ship,
            order.KIND.value,
            State.LIVE.value,
            line.date or record.date,
            record.sequence,
            position,
        )
        body = (order.dump(), codec.dump_facts(planned.facts), codec.dump_rolls(planned.rolls))
        rows.append((*head, line.title, line.story, record.pk, planned.facts.officer, *body, *planned.cache))
    bulk.insert(Entry, (*_HEAD, *_BODY, *ENTRY_CACHE), rows)
