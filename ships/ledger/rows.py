"""The queries by which the ledger reads its entries and caches."""

from typing import Any

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from campaigns.prepared import AmongFew, Prepared, Slot
from rulebook.starfleet.standing import IN_SERVICE
from ships.models import Entry, Officer, Ship, State
from ships.models.standing import STANDING_COLUMNS

ENTRY_CACHE = (*STANDING_COLUMNS, "crew_before", "command_before", "commander_before_id", "doubt")
SHIP_CACHE = (*STANDING_COLUMNS, "first_entry", "last_entry")

_DAY, _SEQUENCE = Slot("day"), Slot("sequence")


def latest_entry(ship: Any, day: Any, *also: Q) -> QuerySet[Entry]:
    """A ship's last live entry by the end of a day, as a queryset of at most one."""
    found = Entry.objects.filter(*also, ship=ship, state=State.LIVE, date__lte=day)
    return found.order_by(*Entry.NEWEST_FIRST)[:1]


def latest_entries(ships: QuerySet[Ship], day: Any, *also: Q) -> QuerySet[Entry]:
    """That of each of a few ships."""
    latest = Subquery(latest_entry(OuterRef("pk"), day, *also).values("pk"))
    return Entry.objects.filter(AmongFew(F("pk"), ships.values(latest=latest).query))


def _from_the_cut() -> QuerySet[Entry]:
    live = Entry.objects.filter(ship__in=Slot("ships"), state=State.LIVE, date__gte=_DAY)
    return live.filter(Q(date__gt=_DAY) | Q(sequence__gte=_SEQUENCE))


@Prepared
def entries() -> QuerySet[Entry, Any]:
    return _from_the_cut().values_list("officer", *Entry.ORDER, "ship", "pk", "record", "facts", *ENTRY_CACHE)


@Prepared
def moves() -> QuerySet[Entry, Any]:
    """The ships on which an officer moves."""
    return _from_the_cut().filter(Q(officer__isnull=False) | ~Q(status__in=IN_SERVICE)).values_list("ship")


@Prepared
def bases() -> QuerySet[Entry, Any]:
    """Each ship's last entry before the cut."""
    before = Q(date__lt=_DAY) | Q(sequence__lt=_SEQUENCE)
    found = latest_entries(Ship.objects.filter(pk__in=Slot("ships")), _DAY, before)
    return found.values_list("ship", "date", *STANDING_COLUMNS)


@Prepared
def served() -> QuerySet[Entry, Any]:
    return Entry.objects.filter(officer__in=Slot("officers"), state=State.LIVE).values_list("ship")


@Prepared
def ships() -> QuerySet[Ship, Any]:
    return Ship.objects.filter(pk__in=Slot("ships")).values_list("pk", "campaign", "planned", *SHIP_CACHE)


@Prepared
def officers() -> QuerySet[Officer, Any]:
    return Officer.objects.filter(pk__in=Slot("officers")).values_list("pk", "first_rank", *Officer.CAREER)
