"""Many ships at once: choosing them, and finding those that cannot take part."""

import datetime
from collections import defaultdict
from collections.abc import Collection
from typing import Annotated, Self

from pydantic import Field, model_validator

from campaigns import limits
from campaigns.access import NotInCampaign, Viewer
from campaigns.api.schema import Id, Input
from campaigns.tables import Factions
from rulebook.dice import Dice
from rulebook.refusal import Refusal
from rulebook.starfleet import fold
from rulebook.starfleet.cup import Cup
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import Career
from ships import scope
from ships.ledger.preview import StandIn
from ships.listing import listings
from ships.orders.base import Order, Scene
from ships.roster import Roster, RosterFilter

Ships = Annotated[list[Id], Field(max_length=limits.SHIPS_AT_ONCE)]


class StrictFilter(RosterFilter, Input):
    """Ignoring a misspelt field here would select the whole fleet."""


class Selection(Input):
    ships: Ships = []
    filter: StrictFilter | None = Field(None, description="In place of `ships`: all that match.")

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if bool(self.ships) == (self.filter is not None):
            raise ValueError("give either `ships` or `filter`")
        return self

    def ids(self, viewer: Viewer) -> list[int]:
        if self.filter is None:
            return checked(viewer, self.ships)
        if not (ships := matching(viewer, self.filter)):
            raise Refusal("No ship matches that filter.")
        return ships


def checked(viewer: Viewer, ships: Collection[int]) -> list[int]:
    """The ids, each once, provided that all are of this campaign."""
    known = scope.visible_among(viewer, ships).values_list("pk", flat=True)
    if strangers := set(ships) - set(known):
        raise NotInCampaign("ship", min(strangers))
    return list(dict.fromkeys(ships))


def matching(viewer: Viewer, wanted: RosterFilter) -> list[int]:
    ships = list(Roster(viewer, wanted).ship_ids()[: limits.SHIPS_AT_ONCE + 1])
    if len(ships) > limits.SHIPS_AT_ONCE:
        raise Refusal(f"At most {limits.SHIPS_AT_ONCE:,} ships can be selected. Narrow the filter.")
    return ships


def serving_in(viewer: Viewer, task_force: int) -> list[int]:
    if not (ships := matching(viewer, RosterFilter(task_force=task_force, status="serving"))):
        raise Refusal("That task force has no ship in service.")
    return ships


class Muster:
    """Ships as they stood on a day. Where the ledger stops at the first at fault, this finds every one."""

    def __init__(self, viewer: Viewer, ships: Collection[int], day: datetime.date | None) -> None:
        self._campaign, self._factions = viewer.campaign, Factions()
        self._day = day or viewer.campaign.date
        self.listings = listings(viewer, ships, min(self._day, viewer.campaign.date))

    def obstacle(self, ship: int, order: Order | None = None) -> str:
        """Why she could not serve that day, or carry out an order that appoints nobody; else ""."""
        listing = self.listings.get(ship)
        # Careers are the ledger's to check. Any will do for an officer who only leaves the chair.
        careers: dict[int, Career] = defaultdict(lambda: Career(Rank.CAPT))
        try:
            standing = fold.serving(listing.standing if listing else None)
            if order:
                cup = Cup(Dice(StandIn(high=False, point=1)))
                scene = Scene(self._campaign, self._factions, self._day, standing, careers, {}, cup)
                fold.apply(standing, order.facts(scene), ship, self._day, careers)
        except Refusal as refusal:
            return str(refusal)
        return ""
