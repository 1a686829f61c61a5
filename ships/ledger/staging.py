"""Checks a posting, makes its record and opens the book, ready for a replay with real or stand-in dice."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from campaigns import limits
from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.prepared import Prepared, Slot
from campaigns.tables import Factions
from rulebook.dice import Dice, Generator
from rulebook.refusal import Refusal
from rulebook.starfleet.cup import Cup, Roll
from rulebook.starfleet.facts import Facts
from rulebook.starfleet.standing import Career, Standing
from ships.ledger import codec, repeats, versions
from ships.ledger.book import Change, open_book
from ships.ledger.lineage import lineages
from ships.ledger.posting import Line, Posting
from ships.ledger.refusals import AfterCalendar
from ships.ledger.replay import NewEntry, OnRefusal, Planned, Replay, stop
from ships.ledger.rows import ENTRY_CACHE
from ships.models import Entry, Kind, Record
from ships.orders.base import Scene, load_order
from ships.orders.enrolment import enrol

_SEQUENCES = Prepared(
    lambda: Record.objects.filter(campaign=Slot("campaign")).order_by("-sequence").values_list("sequence")
)


def new_record(viewer: Viewer, kind: Kind, **fields: object) -> Record:
    """Call this under the campaign's lock, which keeps the sequence in order."""
    if "sequence" not in fields:
        last = _SEQUENCES.rows(slice(1), campaign=viewer.campaign.pk)
        fields["sequence"] = last[0][0] + 1 if last else 1
    return Record.objects.create(campaign=viewer.campaign, kind=kind, author=viewer.name, **fields)


@dataclass(slots=True)
class Earlier:
    """What an amended line had before."""

    facts: Facts
    rolls: list[Roll]
    stands: bool
    """Whether nothing about the line was changed, so that its facts are kept as they are."""


class Staged:
    """Make this under the lock. It writes the record and any new officers, but no entry."""

    def __init__(self, viewer: Viewer, posting: Posting) -> None:
        viewer.require(Role.GM)
        self.campaign, self.posting = viewer.campaign, posting
        self.date = posting.date or self.campaign.date
        self._check()
        dated = [(line.order, line.date or self.date) for line in posting.lines]
        orders, self._officers = enrol(self.campaign, dated, posting.amends)
        if len({type(order) for order in orders}) == 1:
            orders = type(orders[0]).together(orders)
        self.lines = [replace(line, order=order) for line, order in zip(posting.lines, orders, strict=True)]
        self.factions = Factions()
        self._earlier: dict[int, Earlier] = {}
        self._kept: dict[int, list[Roll]] = {}
        change = Change()
        for line in self.lines:
            change.add(line.order.ship, line.date or self.date, line.order.officers_moved())
        if posting.amends:
            self.record = self._amend(viewer, posting.amends, change)
        else:
            self.record = self._record(viewer, repeats_id=posting.repeats)
            if posting.repeats:
                repeats.check_only_posting(self.record)
        change.sequence = self.record.sequence
        self.touched = set(change.since)
        self.book = open_book(self.campaign, change)

    def replay(self, generator: Generator, refused: OnRefusal = stop) -> Replay:
        shared = Dice(generator, self.posting.dice)
        new = []
        for position, line in enumerate(self.lines):
            dice = Dice(generator, line.dice) if line.dice else shared
            plan = partial(self._plan, position, line, dice, dice is not shared)
            new.append(
                NewEntry(line.date or self.date, self.record.sequence, position, line.order.ship, plan)
            )
        replay = Replay(self.book, new, catch_up=self.posting.catch_up, refused=refused)
        shared.finish()
        return replay

    def entry(self, position: int, planned: Planned) -> Entry:
        """The entry that a line would become, unsaved."""
        line = self.lines[position]
        entry = Entry(**dict(zip(ENTRY_CACHE, planned.cache, strict=True)))
        entry.ship_id, entry.record, entry.kind = line.order.ship, self.record, line.order.KIND
        entry.date, entry.title, entry.story = line.date or self.date, line.title, line.story
        entry.facts, entry.dice = planned.facts, list(planned.rolls)
        return entry

    @property
    def rewrites_history(self) -> bool:
        """Whether this corrects a record, or goes in before one."""
        if self.posting.amends and not self.posting.aftermath:
            return True
        first: dict[int, datetime.date] = {}
        for line in self.lines:
            first[line.order.ship] = min(
                line.date or self.date, first.get(line.order.ship, datetime.date.max)
            )
        return any(
            entry.record and entry.ship in first and entry[:2] > (first[entry.ship], self.record.sequence)
            for entry in self.book.entries
        )

    def _check(self) -> None:
        posting, campaign = self.posting, self.campaign
        if not posting.lines and posting.kind is not Kind.IMPORT:
            raise Refusal("Choose at least one ship.")
        if len(posting.lines) > limits.SHIPS_AT_ONCE and posting.kind is not Kind.IMPORT:
            raise Refusal(f"One record holds at most {limits.SHIPS_AT_ONCE:,} ships.")
        latest = max([self.date, *(line.date for line in posting.lines if line.date)])
        if latest > campaign.date:
            if not posting.move_calendar:
                raise AfterCalendar(latest, campaign.date)
            campaign.date = latest
            campaign.save(update_fields=["date"])

    def _record(self, viewer: Viewer, **fields: object) -> Record:
        posting = self.posting
        heading = {name: getattr(posting, name) for name in ("title", "story", "link", "reason")}
        return new_record(viewer, posting.kind, date=self.date, size=len(self.lines), **heading, **fields)

    def _amend(self, viewer: Viewer, amended: Record, change: Change) -> Record:
        current = versions.check_amendable(amended)
        pasts = lineages(current, self.lines)
        for position, (line, past) in enumerate(zip(self.lines, pasts, strict=True)):
            # Dice from every version, so that no amendment or undo is ever a second chance.
            self._kept[position] = [roll for entry in past for roll in codec.load_rolls(entry.dice)]
            if last := next((entry for entry in past if entry.record_id == current.pk), None):
                self._earlier[position] = self._compare(line, last)
        record = self._record(
            viewer, original_id=current.root_id, sequence=current.sequence, aftermath=self.posting.aftermath
        )
        versions.settle(record, change)
        return record

    def _compare(self, line: Line, entry: Entry) -> Earlier:
        same = entry.date == (line.date or self.date) and load_order(entry) == line.order
        return Earlier(codec.load_facts(entry.facts), codec.load_rolls(entry.dice), same and not line.redo)

    def _plan(
        self,
        position: int,
        line: Line,
        dice: Dice,
        own_dice: bool,
        standing: Standing | None,
        careers: dict[int, Career],
    ) -> tuple[Facts, Sequence[Roll]]:
        earlier = self._earlier.get(position)
        if earlier and earlier.stands:
            return earlier.facts, earlier.rolls
        cup = Cup(dice, [*line.rolled, *self._kept.get(position, ()), *(earlier.rolls if earlier else ())])
        scene = Scene(
            self.campaign,
            self.factions,
            line.date or self.date,
            standing,
            careers,
            self._officers,
            cup,
            earlier.facts if earlier else None,
        )
        facts = line.order.facts(scene)
        if own_dice:
            dice.finish()
        return facts, cup.rolls
