"""Finding which of many ships cannot take part."""

import datetime
from collections import defaultdict
from collections.abc import Collection

from campaigns.access import Viewer
from campaigns.tables import Factions
from rulebook.dice import Dice
from rulebook.refusal import Refusal
from rulebook.starfleet import fold
from rulebook.starfleet.cup import Cup
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import Career
from ships.ledger.preview import StandIn
from ships.listing import listings
from ships.orders.base import Order, Scene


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
