"""The form for a War Game, which knows the reward that its size earns."""

from typing import NamedTuple

from django.http import HttpRequest

from campaigns.access import Viewer
from events.forms import WarGameShipForm
from events.orders import WarGame
from rulebook.starfleet import gains
from ships.accounts import tier_terms
from ships.forms.selection import BulkForm
from ships.muster import Muster
from ships.orders.base import Order

DICE_ORDER = "Ship by ship: a d100 unless the point is certain, then a d2 if she wins (1 Command, 2 Crew)."


class Rung(NamedTuple):
    terms: str
    reached: bool
    """Whether this is the exercise's tier."""
    short: int
    """How many more ships would reach it, if it is the next one up."""


def ladder(size: int) -> list[Rung]:
    reached = gains.war_game_tier(size)
    following = next((tier for tier in gains.WAR_GAME_TIERS if tier.smallest > size), None)
    return [
        Rung(tier_terms(tier), tier == reached, tier.smallest - size if tier == following else 0)
        for tier in gains.WAR_GAME_TIERS
    ]


class WarGameForm(BulkForm):
    HEADING = "War Game"
    INTRO = "The more ships take part, the better the reward for each."
    SUBMIT = "Run the War Game"
    DICE = "24 2 80"
    PREVIEW = "events/battles/_wargame.html"

    untracked = WarGameShipForm.base_fields["untracked"]

    def __init__(self, request: HttpRequest, viewer: Viewer) -> None:
        super().__init__(request, viewer)
        self.fields["dice"].help_text = DICE_ORDER

    @property
    def size(self) -> int:
        return len(self.valid("ships") or ()) + (self.valid("untracked") or 0)

    @property
    def ladder(self) -> list[Rung]:
        return ladder(self.size)

    def order(self, ship: int) -> Order:
        return WarGame(ship=ship, **self.given("untracked"))

    def obstacle(self, muster: Muster, ship: int) -> str:
        return muster.obstacle(ship)
