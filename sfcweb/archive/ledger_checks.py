"""Whether an imported ledger is one that play could have left."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

from django.db.models import Count, F, Max, Q
from django.db.models.functions import Coalesce
from pydantic import BaseModel, Field

from campaigns import limits
from campaigns.models import Campaign
from rulebook.starfleet import percentile, skills
from rulebook.starfleet.cup import Roll
from rulebook.starfleet.facts import Facts
from sfcweb.archive.cells import ShipStatus
from ships.accounts import Account, accounts
from ships.api.shapes import EntryOut
from ships.ledger.verify import verify
from ships.models import Entry, Kind, Record, State
from ships.orders.base import Complement, Headcount, SkillLevel, load_order

CHUNK = 500
_VOID = Q(kind=Kind.VOID)
RECORD_FAULTS = {
    "a void does not strike an earlier record": _VOID
    & (Q(voids=None) | Q(subject=None) | Q(voids__gte=F("pk")) | Q(subject__kind=Kind.VOID) | Q(size__gt=0)),
    "a record that is not a void strikes another": ~_VOID
    & (Q(voids__isnull=False) | Q(subject__isnull=False)),
    "a record has no date": ~_VOID & Q(date=None),
    "an amendment does not follow its original": Q(original__gte=F("pk"))
    | Q(original__original__isnull=False)
    | Q(original__kind=Kind.VOID),
    "a record is struck by something other than its void": Q(voided_by__isnull=False)
    & ~Q(voided_by__voids=F("pk")),
}
ENTRY_FAULTS = {
    "an entry has no standing": Q(crew=None) | Q(commissioned=None),
    "an entry is dated after the calendar": Q(state=State.LIVE, date__gt=F("ship__campaign__date")),
    "a January gain has been altered": Q(record=None)
    & ~Q(state=State.LIVE, facts__isnull=True, inputs__isnull=True, dice__isnull=True, officer=None),
}

Penalties = Annotated[
    list[tuple[Annotated[int, Field(ge=1, le=100)], Annotated[int, Field(ge=0, le=skills.HIGHEST)]]],
    Field(max_length=100),
]


class Figures(BaseModel):
    """One side of a Shift."""

    status: ShipStatus
    crew: SkillLevel
    command: SkillLevel | None
    aboard: Headcount
    complement: Complement
    commander: str | None


def faults(campaign: Campaign) -> Iterator[str]:
    records, entries = campaign.records.all(), Entry.objects.filter(ship__campaign=campaign)
    yield from (fault for fault, found in RECORD_FAULTS.items() if records.filter(found).exists())
    yield from (fault for fault, found in ENTRY_FAULTS.items() if entries.filter(found).exists())
    versions = records.values(root=Coalesce("original", "pk"))
    if versions.annotate(current=Count("pk", filter=~Q(state=State.REPLACED))).exclude(current=1).exists():
        yield "a record has no one current version"
    sized = records.values("pk", "size").annotate(
        held=Count("entries"),
        places=Count("entries__position", distinct=True),
        last=Max("entries__position", default=-1),
    )
    if sized.exclude(held=F("size"), places=F("size"), last=F("size") - 1).exists():
        yield "a record lacks some of its entries"
    recorded = entries.exclude(record=None).iterator(CHUNK)
    while batch := list(islice(recorded, CHUNK)):
        # Many entries share a record, which a join would read again for each.
        titled = Record.objects.only("title").in_bulk({entry.record_id for entry in batch})
        for entry in batch:
            entry.record = titled[entry.record_id]
        yield from (
            f"the entry of {each.entry.date} is impossible" for each in accounts(batch) if not _sound(each)
        )
    yield from (str(difference) for difference in verify(campaign))


def possible(roll: Roll) -> bool:
    if roll.purpose == "test":
        return len(roll.faces) >= 2 and all(0 <= face <= 9 for face in roll.faces)
    if roll.purpose == "point":
        return (roll.base, roll.faces) in ((0, (1,)), (0, (2,)))
    return all(1 <= face <= roll.sides for face in roll.faces)


def _sound(account: Account) -> bool:
    """Voided entries are checked too, since pages show them and they can be restored."""
    entry, facts = account.entry, account.facts
    load_order(entry)
    EntryOut.of(account)
    rolled = facts.test is None or facts.test.roll == percentile.result(account.rolls["test"].faces)
    return (
        entry.officer_id == facts.officer
        and (facts.test is not None) == (entry.kind in (Kind.EVENT, Kind.TEST))
        and rolled
        and all(map(possible, account.rolls.values()))
        and all(lowest <= value <= highest for lowest, value, highest in _ranges(facts))
    )


def _ranges(facts: Facts) -> Iterator[tuple[Any, Any, Any]]:
    most = skills.LARGEST_COMPLEMENT
    yield 0, facts.casualties, most
    if start := facts.start:
        yield from ((1, start.complement, most), (0, start.aboard, most))
        yield limits.FIRST_DAY, start.commissioned, limits.LAST_DAY
    if arrivals := facts.arrivals:
        yield from ((1, arrivals.count, most), (skills.LOWEST, arrivals.skill, skills.HIGHEST))
    if test := facts.test:
        yield from ((-5, test.terms.icon, 5), (-1000, test.terms.modifier, 1000))
