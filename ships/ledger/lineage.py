"""Which earlier entries each line of an amendment continues, so that it keeps their dice."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from ships.ledger import codec
from ships.ledger.posting import Line
from ships.models import Entry, Record


def lineages(record: Record, lines: Sequence[Line]) -> list[list[Entry]]:
    """For each line, its entry in every version of the record that has it, oldest first.

    A line that was not reopened from an entry takes up one of her like entries that no other line has.
    """
    threads = _threads(record)
    holding = {entry.pk: thread for thread in threads for entry in thread}
    taken = {holding[line.reopened][0].pk for line in lines if line.reopened}
    spare: dict[tuple[int, str], list[list[Entry]]] = defaultdict(list)
    for thread in reversed(threads):
        if thread[0].pk not in taken:
            spare[thread[0].ship_id, thread[0].kind].append(thread)
    found = []
    for line in lines:
        if line.reopened:
            found.append(holding[line.reopened])
        else:
            free = spare[line.order.ship, line.order.KIND]
            found.append(free.pop() if free else [])
    return found


def _threads(record: Record) -> list[list[Entry]]:
    """Positions shift between versions, but a Test's dice never do, so they tell a ship's Events apart."""
    threads: dict[Hashable, list[Entry]] = defaultdict(list)
    seen = Counter[Hashable]()
    for entry in Entry.objects.filter(record__in=record.versions()).order_by("record", "position"):
        tested = tuple(roll for roll in codec.load_rolls(entry.dice) if roll.purpose == "test")
        mark = (entry.ship_id, entry.kind, tested)
        seen[entry.record_id, mark] += 1
        threads[mark, seen[entry.record_id, mark]].append(entry)
    return list(threads.values())
