"""What a roster and a ledger hold as rows, read a few hundred at a time."""

import datetime
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from typing import Any

from django.utils.crypto import salted_hmac

from campaigns.access import Viewer
from campaigns.models import Campaign
from ships import scope
from ships.accounts import Account
from ships.filters import RosterFilter
from ships.history import History
from ships.listing import Listing, viewing_day
from ships.models import Kind, Ship, State
from ships.roster import Roster

BATCH = 500

Cell = str | int | datetime.date | None


@dataclass(slots=True)
class Table:
    name: str
    header: list[str]
    rows: Iterator[list[Cell]]


def campaign_key(campaign: Campaign) -> str:
    """Says whose ids a file holds. It begins with letters, so no spreadsheet turns it into a number."""
    digest = salted_hmac(__name__, f"{campaign.pk} {campaign.slug}", algorithm="sha256").hexdigest()
    return f"sfc-{digest[:8]}"


def chair(ship: Listing) -> str:
    if ship.ground or ship.standing is None:
        return ""
    return "vacant" if ship.commander is None else "acting" if ship.acting else "captain"


def yes_or_no(value: bool) -> str:
    return "yes" if value else "no"


ROSTER: dict[str, Callable[[Listing], Cell]] = {
    "Id": attrgetter("id"),
    "Name": attrgetter("name"),
    "Registry": attrgetter("registry"),
    "Class": attrgetter("ship_class"),
    "Faction": attrgetter("faction"),
    "Task force": attrgetter("task_force"),
    "Status": attrgetter("status"),
    "Commissioned": attrgetter("commissioned"),
    "Complement": attrgetter("complement"),
    "Aboard": lambda ship: ship.aboard if ship.standing else None,
    "Crew skill": attrgetter("crew_skill"),
    "Command skill": attrgetter("command_skill"),
    "Ship skill": attrgetter("ship_skill"),
    "Crew penalty": lambda ship: ship.crew_penalty if ship.standing else None,
    "Commander": attrgetter("commander"),
    "Rank": lambda ship: ship.rank.name if ship.rank else None,
    "Chair": chair,
    "Shakedown": lambda ship: yes_or_no(ship.shakedown) if ship.standing else None,
    "Next gain": attrgetter("next_gain"),
    "Ground unit": lambda ship: yes_or_no(ship.ground),
    "Hidden": lambda ship: yes_or_no(ship.hidden),
}
LEDGER: dict[str, Callable[[Account], Cell]] = {
    "Date": attrgetter("entry.date"),
    "Kind": lambda told: Kind(told.entry.kind).label,
    "Title": attrgetter("title"),
    "Summary": attrgetter("headline"),
    "Voided": lambda told: yes_or_no(told.entry.state == State.VOIDED),
    "Target": lambda told: told.facts.test.target.number if told.facts.test else None,
    "Roll": lambda told: told.facts.test.roll if told.facts.test else None,
    "Outcome": attrgetter("outcome"),
    "Working": lambda told: "; ".join(map(str, told.steps)),
    "Story": lambda told: told.entry.story or (told.entry.record.story if told.entry.record else ""),
    "Record": attrgetter("entry.record_id"),
}
# A voided entry keeps the figures that it once gave, which are no part of the ship's history now.
STANDING: dict[str, Callable[[Account], Cell]] = {
    "Crew change": attrgetter("crew_change"),
    "Command change": attrgetter("command_change"),
    "Crew skill": attrgetter("entry.crew"),
    "Command skill": attrgetter("entry.command"),
    "Aboard": attrgetter("entry.aboard"),
    "Complement": attrgetter("entry.complement"),
    "Status": lambda told: str(told.entry.status),
}


def roster_table(viewer: Viewer, wanted: RosterFilter) -> Table:
    roster, key = Roster(viewer, wanted), campaign_key(viewer.campaign)
    texts = {"Link": "link", "Story": "story"} | ({"GM notes": "notes"} if viewer.is_gm else {})

    def rows() -> Iterator[list[Cell]]:
        listings = iter(roster)
        while batch := list(islice(listings, BATCH)):
            found = Ship.objects.filter(pk__in=[ship.id for ship in batch])
            written: dict[int, Any] = {pk: rest for pk, *rest in found.values_list("pk", *texts.values())}
            for ship in batch:
                computed = roster.day if ship.standing else None
                yield [*(read(ship) for read in ROSTER.values()), computed, *written[ship.id], key]

    header = [*ROSTER, "Skills computed", *texts, "Campaign key"]
    return Table(f"{viewer.campaign.slug} fleet {roster.day}", header, rows())


def ledger_table(viewer: Viewer, ship_id: int, as_of: datetime.date | None) -> Table:
    ship = scope.get_ship(viewer, ship_id)
    history = History(ship, viewing_day(viewer.campaign, as_of), oldest_first=True)

    def rows() -> Iterator[list[Cell]]:
        for start in range(0, history.count(), BATCH):
            for told in history[start : start + BATCH]:
                live = told.entry.state == State.LIVE
                figures = (read(told) if live else None for read in STANDING.values())
                yield [ship.name, ship.registry, *(read(told) for read in LEDGER.values()), *figures]

    return Table(f"{ship.name} ledger {history.day}", ["Ship", "Registry", *LEDGER, *STANDING], rows())
