"""A voided record may be posted afresh, as from a draft. Of all its postings, at most one counts."""

from collections.abc import Callable

from django.db.models import Q, QuerySet

from campaigns.wording import day
from rulebook.refusal import Refusal
from ships.ledger import versions
from ships.models import Record

BEFORE_RESTORING: list[Callable[[Record], None]] = []
"""Each is called with an original record that a void would leave in force, and may refuse."""


class CountsTwice(Refusal):
    def __init__(self, live: Record) -> None:
        when = f" of {day(live.date)}" if live.date else ""
        super().__init__(f"This is also posted as “{live}”{when}, and would count twice. Void that first.")
        self.context = {"record": live.pk}


def first_posting(record: Record) -> int:
    """The id that every later posting of the same thing has as `repeats`."""
    original = record.original or record
    return original.repeats_id or original.pk


def postings(first: int) -> QuerySet[Record]:
    return Record.objects.filter(Q(pk=first) | Q(repeats=first))


def check_only_posting(original: Record) -> None:
    if live := postings(first_posting(original)).filter(voided_by=None).exclude(pk=original.pk).first():
        raise CountsTwice(versions.current(live))


def check_restored(original: Record) -> None:
    check_only_posting(original)
    for check in BEFORE_RESTORING:
        check(original)
