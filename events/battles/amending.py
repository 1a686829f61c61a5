"""Drafts that start from a posted battle: to amend it, or to post it afresh once it is voided."""

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.writing import once
from events.battles import drafts
from events.battles.drafts import DraftEdit, RowEdit
from events.battles.recorded import recorded
from events.battles.report import current_battle
from rulebook.refusal import Refusal
from ships.ledger import repeats, versions
from ships.models import State


def amend(viewer: Viewer, record: int) -> int:
    """The draft that will amend this battle, begun now unless a GM has begun it already."""
    viewer.require(Role.GM)

    def begin() -> int:
        battle = versions.check_amendable(current_battle(viewer, record))
        if begun := viewer.campaign.battle_drafts.filter(amends=battle, record=None).first():
            return begun.pk
        rows = [RowEdit(ship=ship, **part.cells) for ship, part in recorded(battle.pk).items()]
        return drafts.start(viewer, DraftEdit(title=battle.title, date=str(battle.date), ships=rows), battle)

    return once(viewer, begin)


def reopen(viewer: Viewer, record: int) -> int:
    """A new draft that holds everything in a voided battle, but for the dice that the app rolled."""
    viewer.require(Role.GM)

    def copy() -> int:
        battle = current_battle(viewer, record)
        if battle.state != State.VOIDED:
            raise Refusal("Only a voided battle can be reopened. Amend this one instead.")
        parts = recorded(battle.pk).items()
        rows = [RowEdit(ship=ship, dice=part.typed, **part.cells) for ship, part in parts]
        heading = {name: str(getattr(battle, name)) for name in ("title", "date", "story", "link")}
        return drafts.start(viewer, DraftEdit(ships=rows, **heading), repeats=repeats.first_posting(battle))

    return once(viewer, copy)
