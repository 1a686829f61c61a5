"""A ship's figures on a given day, with January gains counted in whether or not they are recorded yet."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.access import Viewer, per_viewer
from campaigns.models import Campaign, Role
from campaigns.prepared import Prepared, Slot
from campaigns.wording import day
from rulebook.refusal import Refusal
from rulebook.starfleet import fold, skills
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import IN_SERVICE, Standing
from ships import bulk, scope
from ships.ledger.rows import latest_entries, latest_entry
from ships.models import STRUCK, Ship
from ships.models.fleet import ship_label
from ships.models.standing import STANDING_COLUMNS, standing_from

DETAILS = ("id", "name", "registry", "ship_class", "hidden", "task_force_id", "task_force__name")
NAMES = ("faction__name", "commander__name")
_THEN = Prepared(lambda: latest_entry(Slot("ship"), Slot("day")).values_list(*NAMES, *STANDING_COLUMNS))


@dataclass(slots=True)
class Listing:
    id: int
    name: str
    registry: str
    ship_class: str
    hidden: bool
    task_force_id: int | None
    task_force: str | None
    faction: str
    commander: str | None
    status: str
    ground: bool
    faction_id: int
    commissioned: datetime.date | None
    complement: int
    aboard: int
    standing: Standing | None = None
    """None for a ship that is not in commission yet, as is everything that follows."""
    crew_skill: int | None = None
    command_skill: int | None = None
    ship_skill: int | None = None
    crew_penalty: int = 0
    commander_id: int | None = None
    rank: Rank | None = None
    acting: bool = False
    shakedown: bool = False
    next_gain: int | None = None

    @classmethod
    def read(cls, campaign: Campaign, on: datetime.date, row: Sequence[Any]) -> "Listing":
        """From a row of DETAILS, NAMES and STANDING_COLUMNS."""
        known = len(DETAILS) + len(NAMES)
        listing = cls(*row[: known + STANDING_COLUMNS.index("crew")])
        if stored := standing_from(row[known:]):
            listing._figure(campaign, fold.on_day(stored, on))
        return listing

    @classmethod
    def of(cls, campaign: Campaign, ship: Ship, on: datetime.date) -> "Listing":
        """For a ship from `scope.get_ship`. Out of commission, her status is `struck` or `building`."""
        details = [getattr(ship, column.replace("__", "_")) for column in DETAILS]
        row = [getattr(ship, column.replace("__", "_")) for column in (*NAMES, *STANDING_COLUMNS)]
        if ship.last_entry and ship.last_entry > on:
            unborn = [row[0], None, STRUCK, ship.ground, ship.faction_id, None, ship.complement, 0, None]
            row = next(map(list, _THEN.rows(ship=ship.pk, day=on)), unborn)
        return cls.read(campaign, on, [*details, *row])

    def _figure(self, campaign: Campaign, standing: Standing) -> None:
        self.standing, self.shakedown, self.next_gain = standing, standing.shakedown, standing.next_gain
        self.crew_skill, self.command_skill = standing.crew, standing.command
        self.crew_penalty = skills.crew_penalty(campaign.penalties, standing.aboard, standing.complement)
        if standing.ground:
            self.ship_skill = skills.working_crew(standing.crew, self.crew_penalty)
        elif standing.command is not None and standing.rank is not None:
            self.ship_skill = skills.ship_skill(standing.crew, self.crew_penalty, standing.command)
            self.commander_id, self.rank = standing.commander, Rank(standing.rank)
            self.acting = standing.commander != standing.captain

    @property
    def label(self) -> str:
        return ship_label(self.id, self.name, self.registry)

    @property
    def listed(self) -> bool:
        return self.status != STRUCK

    @property
    def in_service(self) -> bool:
        return self.status in IN_SERVICE


def _columns(rows: QuerySet[Any], ship: str = "") -> QuerySet[Any, Any]:
    return rows.values_list(*(ship + column for column in DETAILS), *NAMES, *STANDING_COLUMNS)


@per_viewer
def _picked(viewer: Viewer, past: bool) -> QuerySet[Any, Any]:
    ships = scope.visible_among(viewer, Slot("ids")).exclude(status=STRUCK)
    if not past:
        return _columns(ships)
    return _columns(latest_entries(ships, Slot("day")), "ship__")


def listings(viewer: Viewer, ships: Collection[int], on: datetime.date | None = None) -> dict[int, Listing]:
    """By id, those of the ships that the viewer may see and that were in the fleet that day, or are today."""
    campaign, on = viewer.campaign, viewing_day(viewer.campaign, on)
    picked = _picked(viewer, on < campaign.date)
    rows = (row for batch in bulk.batches(ships) for row in picked.rows(ids=batch, day=on))
    return {row[0]: Listing.read(campaign, on, row) for row in rows}


@per_viewer
def _own(viewer: Viewer) -> QuerySet[Any, Any]:
    ships = scope.visible_among(viewer, scope.own_ship_ids(viewer)).exclude(status=STRUCK)
    return _columns(ships.order_by("name_key", "pk"))


def own_ships(viewer: Viewer, most: int) -> list[Listing]:
    """A player's, for the top of a page. Nobody else gets any."""
    rows = _own(viewer).rows(slice(most)) if viewer.role == Role.PLAYER else []
    return [Listing.read(viewer.campaign, viewer.campaign.date, row) for row in rows]


def viewing_day(campaign: Campaign, as_of: datetime.date | None) -> datetime.date:
    if as_of and as_of > campaign.date:
        raise Refusal(f"{day(as_of)} has not come yet: the campaign's date is {day(campaign.date)}.")
    return as_of or campaign.date


def stored_standing(ship: Ship, on: datetime.date) -> Standing | None:
    """The standing after the ship's last entry up to a day, before any unrecorded January gains."""
    if ship.last_entry is None or ship.last_entry <= on:
        return ship.standing
    return next((standing_from(row[len(NAMES) :]) for row in _THEN.rows(ship=ship.pk, day=on)), None)


def standing_on(ship: Ship, on: datetime.date) -> Standing | None:
    stored = stored_standing(ship, on)
    return fold.on_day(stored, on) if stored else None
