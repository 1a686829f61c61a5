"""The points that each kind of experience is worth."""

from dataclasses import dataclass
from datetime import date

from rulebook.starfleet.cup import Cup
from rulebook.starfleet.targets import Level


@dataclass(frozen=True, slots=True)
class Gain:
    command: int = 0
    crew: int = 0


@dataclass(frozen=True, slots=True)
class Stake:
    """A gain before its point at random, if it has one, has fallen."""

    command: int = 0
    crew: int = 0
    at_random: bool = False

    def settle(self, cup: Cup, *, ground: bool) -> Gain:
        if not self.at_random:
            return Gain(self.command, self.crew)
        if ground or cup.die("point", 2, optional=True) == 2:
            return Gain(self.command, self.crew + 1)
        return Gain(self.command + 1, self.crew)


SHAKEDOWN = Gain(1, 1)
JANUARY = Gain(1, 1)
FLEET_BATTLE = Gain(2, 2)

EVENT_STAKES = {
    # Level: (on success, on failure)
    Level.SIMPLE: (Stake(), Stake(at_random=True)),
    Level.ROUTINE: (Stake(), Stake(1, 1)),
    Level.CHALLENGING: (Stake(1, 1), Stake(1, 2)),
    Level.DIFFICULT: (Stake(1, 1), Stake(2, 2)),
    Level.EXTREME: (Stake(2, 2), Stake(2, 2, at_random=True)),
}


def event_stake(level: Level, *, success: bool) -> Stake:
    return EVENT_STAKES[level][0 if success else 1]


@dataclass(frozen=True, slots=True)
class Tier:
    """What a War Game of some size offers each ship."""

    smallest: int
    largest: int | None
    percent: int
    stake: Stake

    def settle(self, cup: Cup, *, ground: bool) -> Gain:
        won = self.percent == 100 or cup.die("chance", 100) <= self.percent
        return self.stake.settle(cup, ground=ground) if won else Gain()


WAR_GAME_TIERS = (
    Tier(2, 6, 25, Stake(at_random=True)),
    Tier(7, 12, 50, Stake(at_random=True)),
    Tier(13, 25, 75, Stake(at_random=True)),
    Tier(26, 74, 100, Stake(at_random=True)),
    Tier(75, None, 100, Stake(1, 1)),
)


def war_game_tier(participants: int) -> Tier | None:
    return next((tier for tier in reversed(WAR_GAME_TIERS) if participants >= tier.smallest), None)


def first_january(commissioned: date, after: date) -> int:
    """The year of a ship's first January gain that falls later than `after`."""
    return commissioned.year + 2 * ((after.year - commissioned.year) // 2 + 1)


def januaries_due(next_gain: int | None, day: date) -> range:
    return range(0) if next_gain is None else range(next_gain, day.year + 1, 2)
