"""Which version of a record counts, given its amendments and voids.

The current version is the newest that is not voided. Voiding the original strikes out the whole record;
voiding an amendment only withdraws that amendment.
"""

from rulebook.refusal import Refusal
from ships.ledger import codec
from ships.ledger.book import Change
from ships.models import Entry, Kind, Record, State


def check_amendable(record: Record) -> Record:
    """The record as it now stands in the database, provided that it can be amended."""
    fresh = Record.objects.get(pk=record.pk)
    if fresh.kind in (Kind.VOID, Kind.CALENDAR):
        raise Refusal("That record has no entries to amend.")
    if fresh.state == State.VOIDED:
        raise Refusal("That record is voided. Undo the void before amending it.")
    if fresh.state == State.REPLACED:
        raise Refusal("That record has been amended since. Open its current version.")
    return fresh


def current(record: Record) -> Record:
    return record if record.state != State.REPLACED else record.versions().exclude(state=State.REPLACED).get()


def strike(record: Record, void: Record) -> Record:
    """Mark `record` as voided, and so on down a chain of voids of voids. Returns the record at its end."""
    by: Record | None = void
    undoing: Record | None = None
    while True:
        if by and record.voided_by_id:
            raise Refusal("That record is already voided.")
        if not by and undoing and record.voided_by_id != undoing.pk:
            raise Refusal("That void has already been undone.")
        _check_is_newest(record, striking=by is not None)
        record.voided_by = by
        record.save(update_fields=["voided_by"])
        if record.voids is None:
            return record
        Record.objects.filter(pk=record.pk).update(state=State.VOIDED if by else State.LIVE)
        by, undoing, record = None if by else record, record, record.voids


def settle(record: Record, change: Change) -> None:
    """Give each version and its entries their due state, noting in `change` what that alters."""
    versions = list(record.versions())
    counts = [versions[0], *(version for version in versions[1:] if not version.voided_by_id)][-1]
    for version in versions:
        state = State.VOIDED if versions[0].voided_by_id else State.LIVE
        if version != counts:
            state = State.REPLACED
        if version.state != state:
            _note(version, change, live=state == State.LIVE)
            Record.objects.filter(pk=version.pk).update(state=state)
            Entry.objects.filter(record=version).update(state=state)


def _check_is_newest(record: Record, *, striking: bool) -> None:
    if record.original is None:
        return
    if record.original.voided_by_id:
        raise Refusal("The whole record is voided. Undo that first.")
    if record.versions().filter(pk__gt=record.pk, voided_by=None).exists():
        action = "withdrawn" if striking else "restored"
        raise Refusal(f"That amendment cannot be {action}, because the record has been amended again since.")


def _note(version: Record, change: Change, *, live: bool) -> None:
    change.struck = True
    for ship, day, stored in version.entries.values_list("ship", "date", "facts"):
        facts = codec.load_facts(stored)
        change.add(ship, day, filter(None, [facts.officer]) if facts.moves_officers else None)
        if live:
            change.restored = max(change.restored, day)
