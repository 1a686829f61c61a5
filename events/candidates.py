"""Who should go? Ships ranked by their exact chance at one Event."""

from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Q
from pydantic import BaseModel

from campaigns.access import Viewer
from events.orders import Icon, Modifier
from rulebook.starfleet import percentile, targets
from rulebook.starfleet.targets import Level, Terms
from ships.filters import SERVING, RosterFilter
from ships.listing import Listing
from ships.roster import Roster

CAN_TEST = SERVING & Q(aboard__gt=0) & (Q(ground=True) | Q(commander__isnull=False))


class Challenge(BaseModel):
    level: Level = Level.ROUTINE
    icon: Icon = 0
    modifier: Modifier = 0


@dataclass(frozen=True, slots=True)
class Candidate:
    ship: Listing
    target: int
    chance: Fraction


def able_ships(viewer: Viewer, wanted: RosterFilter, also: Q) -> Roster:
    """The ships that match and can take a Test."""
    return Roster(viewer, wanted, also=CAN_TEST & also)


class Candidates:
    """Slice it for Candidates, best first. Ships in dock or missing are ranked only if the filter asks."""

    def __init__(self, viewer: Viewer, challenge: Challenge, wanted: RosterFilter) -> None:
        # The chance never falls as Ship skill rises, so the database can sort by that.
        by_skill = wanted.model_copy(update={"sort": "-ship"})
        self._roster = able_ships(viewer, by_skill, Q() if wanted.status else Q(status="active"))
        self._terms = Terms(**challenge.model_dump(), penalties=viewer.campaign.penalty_table)

    def count(self) -> int:
        return self._roster.count()

    def __getitem__(self, window: slice) -> list[Candidate]:
        numbers = (
            (ship, targets.target(ship.standing, self._terms).number)
            for ship in self._roster[window]
            if ship.standing
        )
        return [Candidate(ship, number, percentile.chance(number)) for ship, number in numbers]
