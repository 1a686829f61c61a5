"""Officers as they stood on an earlier date. The cached career holds only for today."""

import copy
import datetime
import math
from collections.abc import Collection

from campaigns.models import Campaign
from rulebook.starfleet.standing import Career
from ships.chain import officers_of
from ships.ledger.book import open_whole
from ships.ledger.replay import Replay
from ships.models import Officer, Record


def officers_on(
    campaign: Campaign, ships: Collection[int], day: datetime.date, amended: Record | None = None
) -> dict[int, list[Officer]]:
    """As `officers_of`, at the end of `day` or, for an amendment, just before its record's place in it.

    Postings have no dates, so those are today's. The officers are for reading, and must not be saved.
    """
    found = officers_of(ships)
    moment = (day, amended.sequence if amended else math.inf)
    served = (each for own in found.values() for each in own)
    moved = {each.pk for each in served if each.since and (each.since, math.inf) > moment}
    if moved:
        book = open_whole(campaign, (), moved)
        book.entries = [entry for entry in book.entries if entry.record and entry[:2] < moment]
        careers = Replay(book, catch_up=False).careers
        for own in found.values():
            own[:] = [_with_career(each, careers.get(each.pk)) if each.pk in moved else each for each in own]
    return found


def _with_career(officer: Officer, career: Career | None) -> Officer:
    then = copy.copy(officer)
    vars(then).update(zip(Officer.CAREER, career or Career(officer.first_rank), strict=True))
    return then
