"""Turning a draft into one record, all or nothing, and back."""

import datetime
import hashlib
from dataclasses import dataclass

from pydantic import Field

from campaigns.access import Viewer
from campaigns.api.schema import Input, Label
from campaigns.models import Role
from campaigns.writing import once
from events.sharing.services import has_webhook, share
from events.turns import scope
from events.turns.judging import NO_DICE, Judgement, Verdict, judge, posting_of
from events.turns.models import Turn
from events.turns.rolling import RowFault
from rulebook.refusal import Refusal
from ships.accounts import Account
from ships.ledger import repeats, write
from ships.models import Record


class Publication(Input):
    previewed: Label = Field(
        "",
        description="The preview's `seal`: publish only if nothing has changed since. "
        "Without it, publish only if no row's target has changed since it was rolled or edited.",
    )
    move_calendar: bool = Field(False, description="Move the calendar forward to the last row if need be.")
    share: bool = Field(True, description="Post it to Discord, if the campaign has a webhook.")


class Outdated(Refusal):
    status = 409

    def __init__(self) -> None:
        super().__init__(
            "The draft or the ledger has changed since that preview. Check it again, then publish."
        )


@dataclass(slots=True)
class Proof:
    """A whole draft as it would be published."""

    turn: Turn
    judgement: Judgement

    @property
    def accounts(self) -> list[Account]:
        told = (each.account for each in self.judgement.verdicts if each.account)
        return sorted(told, key=lambda account: account.entry.date)

    @property
    def obstacles(self) -> list[tuple[Verdict, str]]:
        """The rows that stop it from being published, with the reason: faults first."""
        verdicts = self.judgement.verdicts
        return [(each, each.fault) for each in verdicts if each.fault] + [
            (each, "Its player has not rolled yet." if each.row.handed else "It is not rolled yet.")
            for each in verdicts
            if not (each.fault or each.row.rolled)
        ]

    @property
    def changed(self) -> list[Verdict]:
        return [each for each in self.judgement.verdicts if each.change]

    @property
    def last_day(self) -> datetime.date:
        return max([self.turn.date, *(each.row.day for each in self.judgement.verdicts)])

    @property
    def seal(self) -> str:
        """A digest of all that the preview says."""
        turn = self.turn
        said = [
            (
                entry.ship_id,
                entry.date,
                entry.story,
                entry.crew,
                entry.command,
                account.headline,
                account.steps,
            )
            for account in self.accounts
            for entry in [account.entry]
        ]
        doubted = [account.entry.pk for account in self.judgement.doubts]
        return hashlib.sha256(ascii((turn.title, turn.date, turn.story, said, doubted)).encode()).hexdigest()


def prove(viewer: Viewer, turn: int) -> Proof:
    draft = scope.get_draft(viewer, turn)
    return Proof(draft, judge(viewer, draft, list(scope.rows_of(draft).filter(aside=False))))


def publish(viewer: Viewer, turn: int, how: Publication) -> int:
    """Returns the record's id."""

    def record() -> int:
        proof = prove(viewer, turn)
        _check(proof, how)
        verdicts = sorted(proof.judgement.verdicts, key=lambda each: each.row.day)
        posting = posting_of(proof.turn, verdicts, move_calendar=how.move_calendar)
        if proof.turn.record:
            posting.repeats = repeats.first_posting(proof.turn.record)
        made = write.post(viewer, posting, generator=NO_DICE)
        Turn.objects.filter(pk=turn).update(record=made)
        if how.share and has_webhook(viewer.campaign):
            share(viewer, made)
        return made

    return once(viewer, record)


def undo(viewer: Viewer, turn: int) -> int:
    """Void a turn's record, which makes it a draft again with the same dice. Returns the void's id."""
    viewer.require(Role.GM)

    def void() -> int:
        _, record = scope.get_turn(viewer, turn)
        if record is None:
            raise Refusal("That turn is not published.")
        return write.void(viewer, record.root_id, "Back to a draft")

    return once(viewer, void)


def follow_void(record: Record) -> None:
    """A turn whose earlier record is restored is published as that one."""
    if not record.voided_by_id:
        Turn.objects.filter(record__in=repeats.postings(repeats.first_posting(record))).update(record=record)


def _check(proof: Proof, how: Publication) -> None:
    if not proof.judgement.verdicts:
        raise Refusal("This turn has no rows yet. Assign a mission, or draw some ships.")
    for verdict, cause in proof.obstacles:
        raise RowFault(verdict.row, cause)
    if how.previewed:
        if how.previewed != proof.seal:
            raise Outdated
    elif changed := proof.changed:
        raise RowFault(changed[0].row, f"{changed[0].change} Preview the turn, and publish with its seal.")
