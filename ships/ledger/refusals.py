"""Refusals that name the ship, and the entry that is in the way."""

import datetime

from campaigns.wording import day
from rulebook.refusal import Refusal
from rulebook.starfleet.command import OfficerRefusal
from ships.models import Entry, Officer, Ship


class Blocked(Refusal):
    def __init__(self, message: str, cause: Refusal, ship: int, entry: Entry | None) -> None:
        super().__init__(message)
        self.cause = cause
        self.context = {"ship": ship} | ({"record": entry.record_id, "entry": entry.pk} if entry else {})


class AfterCalendar(Refusal):
    def __init__(self, wanted: datetime.date, today: datetime.date) -> None:
        super().__init__(
            f"{day(wanted)} is after the campaign's date, {day(today)}. Move the calendar first."
        )


def blocked(refusal: Refusal, ship: int, entry_id: int | None) -> Blocked:
    cause, entry = explain(refusal, entry_id)
    return Blocked(f"{Ship.objects.get(pk=ship).label}: {cause}", refusal, ship, entry)


def explain(refusal: Refusal, entry_id: int | None) -> tuple[str, Entry | None]:
    """Why the fold refused, and the recorded entry at which it did."""
    cause = str(refusal)
    if isinstance(refusal, OfficerRefusal):
        cause = f"{Officer.objects.get(pk=refusal.officer).name} {cause}"
    entry = Entry.objects.select_related("record").filter(pk=entry_id).first() if entry_id else None
    if entry:
        cause = f"“{entry.title or entry.record}” of {day(entry.date)} would be impossible. {cause}"
    return cause, entry
