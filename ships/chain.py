"""A ship's chain of command below whoever is in the chair."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from operator import attrgetter

from django.db.models import Q, QuerySet

from campaigns.prepared import Prepared, Slot
from ships import bulk
from ships.models import Officer


@Prepared
def _serving() -> QuerySet[Officer]:
    return Officer.objects.filter(Q(ship__in=Slot("ships")) | Q(last_ship__in=Slot("ships")), removed=False)


def officers_of(ships: Collection[int]) -> dict[int, list[Officer]]:
    """For each ship, everyone who is posted to her or last commanded her."""
    found: dict[int, list[Officer]] = defaultdict(list)
    for batch in bulk.batches(ships):
        wanted = set(batch)
        # Sorted here, since SQLite might read the whole table to get that order.
        for officer in sorted(_serving.objects(ships=batch), key=attrgetter("pk")):
            for ship in wanted & {officer.ship_id, officer.last_ship_id}:
                found[ship].append(officer)
    return found


def in_line(officer: Officer, ship: int) -> bool:
    """Whether the officer is in this ship's chain, and free to take command."""
    posted = officer.ship_id == ship and officer.position is not None
    return posted and officer.captaincies <= officer.posted_after and not (officer.dead or officer.holds_id)


def chain_order(officer: Officer) -> tuple[bool, int, int, int]:
    return (not officer.executive, officer.position or 0, -officer.rank, officer.pk)


def line_of(officers: Iterable[Officer], ship: int) -> list[Officer]:
    """Those of them who are in line for this ship's command, next first."""
    return sorted((each for each in officers if in_line(each, ship)), key=chain_order)


def chains(ships: Collection[int]) -> dict[int, list[Officer]]:
    """Each ship's officers in line for command, next first."""
    aboard = officers_of(ships)
    return {ship: line_of(aboard[ship], ship) for ship in ships}


_NAMES = Prepared(lambda: Officer.objects.filter(pk__in=Slot("ids")).values_list("pk", "name"))


def officer_names(officers: Collection[int]) -> dict[int, str]:
    return {officer: name for batch in bulk.batches(officers) for officer, name in _NAMES.rows(ids=batch)}
