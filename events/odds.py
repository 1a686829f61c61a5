"""A ship's target, chance and stakes at each level, before any die is rolled."""

import datetime
from dataclasses import dataclass, replace
from fractions import Fraction

from campaigns.models import Campaign
from events.orders import Rolled
from rulebook.starfleet import fold, gains, percentile, targets
from rulebook.starfleet.gains import Stake
from rulebook.starfleet.targets import Level, Target
from ships.listing import standing_on
from ships.models import Kind, Ship


@dataclass(frozen=True, slots=True)
class Odds:
    level: Level
    target: Target
    chance: Fraction
    success: str
    failure: str
    """The points at stake either way, in words."""


def odds(campaign: Campaign, ship: Ship, order: Rolled, on: datetime.date) -> list[Odds]:
    standing = fold.serving(standing_on(ship, on))
    terms = order.terms(campaign)
    rows = []
    for level in Level:
        target = targets.target(standing, replace(terms, level=level))
        stakes = gains.EVENT_STAKES[level] if order.KIND is Kind.EVENT else (Stake(), Stake())
        success, failure = (stake_words(stake, ground=standing.ground) for stake in stakes)
        rows.append(Odds(level, target, percentile.chance(target.number), success, failure))
    return rows


def stake_words(stake: Stake, *, ground: bool = False) -> str:
    if ground:
        return f"Unit +{points}" if (points := stake.crew + stake.at_random) else "no points"
    parts = []
    if stake.crew:
        parts.append(
            f"both +{stake.crew}"
            if stake.crew == stake.command
            else f"Crew +{stake.crew}, Command +{stake.command}"
        )
    if stake.at_random:
        parts.append("+1 at random")
    return ", ".join(parts) or "no points"
