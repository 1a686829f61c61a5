"""Moving game time."""

import datetime

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.wording import day
from campaigns.writing import once
from rulebook.refusal import Refusal
from ships import bulk
from ships.ledger.staging import new_record
from ships.ledger.write import record_januaries
from ships.models import Entry, Kind, State


class HistoryInTheWay(Refusal):
    def __init__(self, entry: Entry) -> None:
        part = f" (its entry “{entry.title}”)" if entry.title and entry.title != str(entry.record) else ""
        super().__init__(
            f"The calendar cannot go back before {day(entry.date)}, "
            f"the date of “{entry.record}”{part}. Void or amend that record first."
        )
        self.context = {"ship": entry.ship_id, "record": entry.record_id, "entry": entry.pk}


def move_calendar(viewer: Viewer, date: datetime.date) -> int:
    """Forward touches no ship. Back removes the January gains that have then not yet happened."""
    viewer.require(Role.GM)
    campaign = viewer.campaign

    def write() -> int:
        was, ahead = campaign.date, []
        if date < was:
            ships = campaign.ships.filter(last_entry__gt=date)
            ahead = list(ships.values_list("pk", flat=True))
            later = Entry.objects.filter(ship__in=ships, state=State.LIVE, date__gt=date).exclude(record=None)
            if entry := later.order_by("date").last():
                raise HistoryInTheWay(entry)
        campaign.date = date
        campaign.save(update_fields=["date"])
        for batch in bulk.batches(ahead, 2000):
            record_januaries(campaign, batch)
        return new_record(
            viewer, Kind.CALENDAR, date=date, title=f"Calendar moved from {day(was)} to {day(date)}"
        ).pk

    return once(viewer, write)
