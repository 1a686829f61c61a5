"""A ship's profile and a view of the roster, as documents."""

import datetime

from campaigns.wording import day, number, plural
from events.sharing import telling
from events.sharing.audience import Audience
from events.sharing.markup import document as doc
from events.sharing.markup import parts
from ships import scope
from ships.chain import chains
from ships.filters import RosterFilter
from ships.history import History
from ships.listing import Listing, viewing_day
from ships.models import State
from ships.roster import Roster

ROSTER_COLUMNS = (
    *("Name", "Registry", "Class", "Task force", "Faction", "Status", "Commander"),
    *("Aboard", "Crew", "Command", "Ship"),
)


def profile(audience: Audience, ship: int, as_of: datetime.date | None = None) -> doc.Document:
    campaign, found = audience.viewer.campaign, scope.get_ship(audience.viewer, ship)
    on = viewing_day(campaign, as_of)
    listing, history = Listing.of(campaign, found, on), History(found, on, oldest_first=True)
    parts.check_size(history.count(), "Export her ledger as a spreadsheet instead.")
    told = [account for account in history[: parts.MOST_ROWS] if account.entry.state == State.LIVE]
    skills = ["Unit"] if found.ground else ["Crew", "Command"]
    ledger = [
        [day(each.entry.date), audience.text(telling.headline(each)), *parts.skills(each)[: len(skills)]]
        for each in told
    ]
    chain = [
        [doc.Paragraph(f"{officer}{', first officer' * officer.executive}")]
        for officer in (chains([ship])[ship] if on == campaign.date else [])
    ]
    table = doc.Table(["Date", "What happened", *skills], ledger, len(skills))
    blocks = [
        doc.Paragraph(f"{campaign.name}, as of {day(on)}."),
        _particulars(listing) if listing.listed else doc.Paragraph("Not in commission."),
        *parts.section("Chain of command", [doc.Bullets(chain)] if chain else []),
        *parts.section("Story", [*parts.story(audience, found.story, found.link)]),
        *parts.section("Skill ledger", [table] if ledger else []),
        *parts.stories_of(audience, told),
    ]
    return doc.Document(found.name, blocks)


def roster(audience: Audience, wanted: RosterFilter) -> doc.Document:
    ships = Roster(audience.viewer, wanted)
    parts.check_size(ships.count(), "Narrow the filter, or export the roster as a spreadsheet.")
    rows = list(map(_roster_row, ships))
    filtered = wanted.model_dump(exclude={"sort", "as_of"}, exclude_defaults=True)
    summary = (
        f"{plural(len(rows), 'ship')}{', filtered from the fleet,' * bool(filtered)} as of {day(ships.day)}."
    )
    table = [doc.Table(ROSTER_COLUMNS, rows, figures=4)] if rows else []
    return doc.Document(f"{audience.viewer.campaign.name}: the fleet", [doc.Paragraph(summary), *table])


def _particulars(ship: Listing) -> doc.Bullets:
    return parts.facts(
        [
            ("Registry", ship.registry),
            ("Class", ship.ship_class),
            ("Faction", ship.faction),
            ("Task force", ship.task_force),
            ("Status", ship.status),
            ("Commissioned" if ship.standing else "Due", ship.commissioned and day(ship.commissioned)),
            ("Commander", parts.commander(ship)),
            ("Aboard", f"{number(ship.aboard)} of {number(ship.complement)}"),
            ("Unit skill" if ship.ground else "Crew skill", ship.crew_skill),
            ("Crew Penalty", ship.crew_penalty),
            ("Command skill", ship.command_skill),
            ("Tests at" if ship.ground else "Ship skill", ship.ship_skill),
            ("Next January gain", ship.next_gain),
        ]
    )


def _roster_row(ship: Listing) -> list[str]:
    aboard = number(ship.aboard) + f"/{number(ship.complement)}" * (ship.aboard < ship.complement)
    return [
        *(ship.name, ship.registry, ship.ship_class, ship.task_force or "", ship.faction, ship.status),
        *(parts.commander(ship), aboard),
        *(str(skill or "–") for skill in (ship.crew_skill, ship.command_skill, ship.ship_skill)),
    ]
