"""The postings that transfer or promote an officer."""

from typing import Any

from rulebook.starfleet.facts import Fate
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import IN_SERVICE
from ships.ledger.posting import Posting
from ships.listing import standing_on
from ships.models import Entry, Officer, State
from ships.orders.base import Appointee
from ships.orders.command import Change, ChangeOfCommand, Promote


def transfer(
    officer: Officer, to: int, who: Appointee, successor: Appointee | None, **heading: Any
) -> Posting:
    """Give an officer a ship, taking them from the one that they hold on that date, if any."""
    me = who.model_copy(update={"id": officer.pk})
    orders = [ChangeOfCommand(ship=to, kind=Change.ASSIGNED, officer=me)]
    held = _ship_on(officer, heading.get("date"), holding=True)
    if held not in (None, to):
        kind = Change.ACTING if successor else Change.LEAVE
        leaving = Appointee(id=officer.pk)
        orders.insert(
            0,
            ChangeOfCommand(ship=held, kind=kind, officer=successor, fate=Fate.TRANSFERRED, outgoing=leaving),
        )
    return Posting.of(orders, **heading)


def promotion(officer: Officer, rank: Rank, **heading: Any) -> Posting:
    """Recorded on the ship that they hold on that date, or else the one to which they are posted."""
    ship = _ship_on(officer, heading.get("date"), holding=True)
    if ship is None:
        posted = officer.position is not None and officer.captaincies <= officer.posted_after
        ship = (
            officer.ship_id
            if posted
            else _ship_on(officer, heading.get("date"), holding=False) or officer.ship_id
        )
    return Posting.of([Promote(ship=ship, officer=Appointee(id=officer.pk), rank=rank)], **heading)


def _ship_on(officer: Officer, day: Any, *, holding: bool) -> int | None:
    """The ship of the last entry to name the officer by a date; if `holding`, only while they hold her."""
    if day is None or officer.since is None or officer.since <= day:
        return officer.holds_id if holding else officer.last_ship_id
    named = officer.entries.filter(state=State.LIVE, date__lte=day).order_by(*Entry.ORDER).last()
    if named is None or not holding:
        return named.ship_id if named else None
    standing = standing_on(named.ship, day)
    held = standing and standing.status in IN_SERVICE and officer.pk in (standing.commander, standing.captain)
    return named.ship_id if held else None
