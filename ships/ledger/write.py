"""The ways in which the ledger changes. Each locks the campaign, folds, and saves everything or nothing."""

import random
from collections.abc import Callable, Collection

from campaigns.access import NotInCampaign, Viewer
from campaigns.models import Campaign, Role
from campaigns.wording import day
from campaigns.writing import locked, once
from rulebook.dice import Generator
from rulebook.refusal import Refusal
from ships.ledger import repeats, store, versions
from ships.ledger.book import Change, open_book
from ships.ledger.posting import Posting
from ships.ledger.replay import Replay
from ships.ledger.shifts import save_shifts
from ships.ledger.staging import Staged, new_record
from ships.models import Kind, Record

SYSTEM_DICE = random.SystemRandom()
AFTER_VOID: dict[str, Callable[[Record], None]] = {}
"""For kinds that do more than make entries. Called with the original record, after any void of it."""


class NeedsPreview(Refusal):
    def __init__(self) -> None:
        super().__init__("This changes recorded history. Check the figures, then confirm.")


def post(
    viewer: Viewer, posting: Posting, *, generator: Generator = SYSTEM_DICE, previewed: bool = True
) -> int:
    """Record a posting or an amendment, and return the record's id.

    A page passes `previewed=False` until it has shown the figures, and is stopped if history would change.
    """

    def write() -> int:
        staged = Staged(viewer, posting)
        rewrites = staged.rewrites_history
        if rewrites and not previewed:
            raise NeedsPreview
        replay = staged.replay(generator)
        store.save_entries(staged.record, staged.lines, replay)
        store.save_caches(replay)
        if rewrites:
            save_shifts(staged.record, replay, staged.touched)
        return staged.record.pk

    return once(viewer, write)


def void(viewer: Viewer, record: int, reason: str) -> int:
    """Strike out a record, withdraw an amendment, or undo a void. Returns the void's id."""

    def write() -> int:
        made, replay, touched = stage_void(viewer, record, reason)
        store.save_caches(replay)
        save_shifts(made, replay, touched)
        if made.subject and made.subject.kind in AFTER_VOID:
            AFTER_VOID[made.subject.kind](made.subject.versions()[0])
        return made.pk

    return once(viewer, write)


def stage_void(viewer: Viewer, record: int, reason: str) -> tuple[Record, Replay, set[int]]:
    viewer.require(Role.GM)
    campaign = viewer.campaign
    target = campaign.records.filter(pk=record).first()
    if target is None:
        raise NotInCampaign("record", record)
    if target.kind == Kind.CALENDAR:
        raise Refusal("A move of the calendar is not voided. Move it back instead.")
    made = new_record(
        viewer,
        Kind.VOID,
        title=str(target),
        reason=reason,
        voids=target,
        subject_id=target.subject_id or target.pk,
    )
    subject = versions.strike(target, made)
    change = Change(sequence=subject.sequence)
    versions.settle(subject, change)
    if not (subject.original_id or subject.voided_by_id):
        repeats.check_restored(subject)
    if change.restored > campaign.date:
        raise Refusal(
            f"That would restore an entry of {day(change.restored)}. Move the calendar forward to it first."
        )
    return made, Replay(open_book(campaign, change)), set(change.since)


def record_januaries(campaign: Campaign, ships: Collection[int]) -> None:
    """Add or remove these ships' January entries, to match their service and the calendar."""
    with locked(campaign):
        store.save_caches(Replay(open_book(campaign, Change(since=dict.fromkeys(ships, campaign.date)))))
