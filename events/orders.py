"""Events, Tests, Fleet Battles and War Games, as they befall one ship."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from campaigns import limits
from campaigns.api.schema import Label
from campaigns.models import Campaign
from rulebook.refusal import Refusal
from rulebook.starfleet import gains, percentile, skills, targets
from rulebook.starfleet.facts import Facts, Fate, Role, Tested
from rulebook.starfleet.gains import Gain
from rulebook.starfleet.standing import Status
from rulebook.starfleet.targets import Level, Skill, Terms
from ships.models import Kind
from ships.orders.base import Appointee, Headcount, Order, Scene, refuse_repeats
from ships.orders.command import appoint, departure

LARGEST_MODIFIER = 200
Icon = Annotated[int, Field(ge=-5, le=5)]
Modifier = Annotated[int, Field(ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)]


class Perilous(Order):
    """An order with an aftermath."""

    casualties: Headcount = 0
    casualty_percent: Annotated[int, Field(ge=0, le=100)] = Field(0, description="Of the complement.")
    fate: Fate | None = Field(None, description="What becomes of the commander.")
    successor: Appointee | None = Field(None, description="The acting captain; `{}` for the next in line.")
    destroyed: bool = False

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.casualties and self.casualty_percent:
            raise ValueError("give casualties as a count or as a percentage, not both")
        if self.successor and (self.destroyed or not self.fate):
            raise ValueError("a successor is for a surviving ship whose commander has fallen")
        return self

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A change also clears whatever it contradicts."""
        cleared: dict[str, Any] = {}
        if changes.keys() & {"casualties", "casualty_percent"}:
            cleared |= {"casualties": 0, "casualty_percent": 0}
        if changes.get("destroyed") or changes.get("fate", self.fate) is None:
            cleared["successor"] = None
        return super().changed({**cleared, **changes})

    def appoints_acting(self) -> bool:
        return True

    def moves_officers(self) -> bool:
        return self.destroyed or self.fate is not None

    def with_aftermath(self, scene: Scene, test: Tested | None, gain: Gain | None) -> Facts:
        standing = scene.standing
        share = skills.casualties_from_percent(self.casualty_percent, standing.aboard, standing.complement)
        facts = Facts(
            test=test,
            gain=None if self.destroyed or gain == Gain() else gain,
            casualties=self.casualties or share,
            departure=departure(scene, self.fate),
            status=Status.LOST if self.destroyed else None,
        )
        if self.successor is None:
            return facts
        return appoint(
            facts, scene, self.successor, Role.ACTING, standing.faction, scene.day.year, optional=True
        )


class Rolled(Perilous):
    level: Level = Level.ROUTINE
    icon: Icon = 0
    modifier: Modifier = 0
    penalty: int | None = Field(
        None, ge=0, le=skills.HIGHEST, description="Overrides the Crew Penalty table."
    )

    def terms(self, campaign: Campaign) -> Terms:
        return Terms(Skill.SHIP, self.level, self.icon, self.modifier, campaign.penalty_table, self.penalty)

    def take_test(self, scene: Scene) -> Tested:
        terms = self.terms(scene.campaign)
        if scene.amended and scene.amended.test:
            terms = replace(terms, penalties=scene.amended.test.terms.penalties)
        target = targets.target(scene.standing, terms)
        return Tested(terms, target, percentile.result(scene.cup.test()))


class Event(Rolled):
    KIND = Kind.EVENT

    def facts(self, scene: Scene) -> Facts:
        test = self.take_test(scene)
        stake = gains.event_stake(self.level, success=test.success)
        return self.with_aftermath(scene, test, stake.settle(scene.cup, ground=scene.standing.ground))


class PlainTest(Rolled):
    """Logged like an Event, but against any skill and for no points."""

    KIND = Kind.TEST

    skill: Skill = Skill.SHIP

    def terms(self, campaign: Campaign) -> Terms:
        return replace(super().terms(campaign), skill=self.skill)

    def facts(self, scene: Scene) -> Facts:
        return self.with_aftermath(scene, self.take_test(scene), None)


class Battle(Perilous):
    KIND = Kind.BATTLE

    side: Label = ""

    @classmethod
    def together(cls, orders: list[Self]) -> list[Self]:
        refuse_repeats(orders)
        return orders

    def facts(self, scene: Scene) -> Facts:
        return self.with_aftermath(scene, None, gains.FLEET_BATTLE)


class WarGame(Order):
    KIND = Kind.WARGAME
    SHARED = {"untracked"}

    untracked: int = Field(0, ge=0, le=limits.SHIPS_AT_ONCE)
    tier: int = 0
    """The smallest size in the exercise's reward tier. The exact size would betray hidden ships."""

    @classmethod
    def together(cls, orders: list[Self]) -> list[Self]:
        refuse_repeats(orders)
        untracked = max(order.untracked for order in orders)
        if (tier := gains.war_game_tier(len(orders) + untracked)) is None:
            raise Refusal("A War Game needs at least two ships, tracked or not.")
        return [order.model_copy(update={"untracked": untracked, "tier": tier.smallest}) for order in orders]

    def facts(self, scene: Scene) -> Facts:
        tier = gains.war_game_tier(self.tier)
        assert tier is not None
        gain = tier.settle(scene.cup, ground=scene.standing.ground)
        return Facts(gain=None if gain == Gain() else gain)
