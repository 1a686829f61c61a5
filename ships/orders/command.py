"""Who commands: appointments, departures and promotions."""

from dataclasses import replace
from enum import StrEnum
from typing import Self

from pydantic import Field, model_validator

from campaigns.models import ActingMethod
from rulebook.refusal import Refusal
from rulebook.starfleet import skills
from rulebook.starfleet.facts import Departure, Facts, Fate, Handover, Promotion, Role
from rulebook.starfleet.generation import UNPREPARED
from rulebook.starfleet.ranks import Rank
from ships.models import Kind
from ships.orders.base import Appointee, Order, RankName, Scene, SkillLevel


def appoint(
    facts: Facts, scene: Scene, who: Appointee, role: Role, faction: int, year: int, *, optional: bool = False
) -> Facts:
    """Add a handover to `facts`, with the promotion that a new rank implies."""
    assert who.id is not None
    first_rank = Rank(scene.officers[who.id].first_rank)
    career = scene.careers.get(who.id)
    held = Rank(career.rank) if career else first_rank
    rank = who.rank or held
    has_skill = career is not None and career.skill is not None
    keeps = {Role.ACTING: has_skill, Role.ASSIGNED: has_skill and who.carry, Role.CONFIRMED: True}[role]
    skill, by_grade = who.skill, False
    if skill is None and not keeps:
        if role is Role.ACTING and who.method == ActingMethod.GRADE:
            by_grade = True
        else:
            unprepared = UNPREPARED if role is Role.ACTING and not who.executive else 0
            skill = skills.bounded(scene.roll_command(faction, year, rank, optional=optional) - unprepared)
    return replace(
        facts,
        promotion=Promotion(who.id, rank) if rank != held else None,
        handover=Handover(who.id, first_rank, role, skill, by_grade),
    )


def departure(scene: Scene, fate: Fate | None, officer: int | None = None) -> Departure | None:
    if fate is None:
        return None
    officer = officer or scene.standing.commander
    if officer is None:
        raise Refusal(f"Nobody is in command to be {fate}.")
    return Departure(officer, fate)


class Change(StrEnum):
    ACTING = "acting"
    ASSIGNED = "assigned"
    RETURN = "return"
    CONFIRM = "confirm"
    LEAVE = "leave"


class ChangeOfCommand(Order):
    KIND = Kind.COMMAND

    kind: Change
    officer: Appointee | None = Field(None, description="Who takes command, for `acting` and `assigned`.")
    fate: Fate | None = Field(None, description="What becomes of the outgoing commander.")
    outgoing: Appointee | None = Field(None, description="Whose fate it is, if not the commander's.")
    reroll: bool = Field(False, description="Roll a new skill for an acting captain who is confirmed.")
    skill: SkillLevel | None = Field(None, description="The new skill of a confirmed captain, not rolled.")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.kind is Change.ACTING and self.officer is None:
            self.officer = Appointee()
        if self.kind is Change.ASSIGNED and self.officer is None:
            raise ValueError("name the officer who takes command")
        if self.kind in (Change.RETURN, Change.CONFIRM, Change.LEAVE):
            self.officer = None
        if self.kind is Change.LEAVE and self.fate is None:
            raise ValueError("say whether the commander is incapacitated, killed, relieved or transferred")
        return self

    def appoints_acting(self) -> bool:
        return self.kind is Change.ACTING

    def moves_officers(self) -> bool:
        return True

    def facts(self, scene: Scene) -> Facts:
        standing = scene.standing
        if standing.ground:
            raise Refusal("A ground unit has no commander.")
        confirms = self.kind is Change.CONFIRM or (
            self.kind is Change.ASSIGNED
            and self.officer is not None
            and self.officer.id == standing.commander
        )
        # Confirming keeps the commander, so any fate is the absent captain's.
        leaver = self.outgoing.id if self.outgoing else standing.captain if confirms else None
        if confirms and self.fate and leaver is None:
            raise Refusal(f"There is no absent captain to be {self.fate}.")
        facts = Facts(departure=departure(scene, self.fate, leaver))
        if confirms:
            return self._confirm(facts, scene)
        if self.officer:
            return appoint(facts, scene, self.officer, Role(self.kind), standing.faction, scene.day.year)
        if self.kind is Change.LEAVE:
            return facts
        if standing.captain is None or standing.captain == standing.commander:
            raise Refusal("The ship has no absent captain to return.")
        rank = Rank(scene.careers[standing.captain].rank)
        return replace(facts, handover=Handover(standing.captain, rank, Role.RETURN))

    def _confirm(self, facts: Facts, scene: Scene) -> Facts:
        standing = scene.standing
        if standing.commander is None or standing.rank is None:
            raise Refusal("There is no acting captain to confirm.")
        rank = (self.officer and self.officer.rank) or Rank(standing.rank)
        skill = self.skill or (self.officer.skill if self.officer else None)
        if skill is None and self.reroll:
            skill = skills.bounded(scene.roll_command(standing.faction, scene.day.year, rank))
        return replace(
            facts,
            promotion=Promotion(standing.commander, rank) if rank != standing.rank else None,
            handover=Handover(standing.commander, rank, Role.CONFIRMED, skill),
        )


class Promote(Order):
    KIND = Kind.PROMOTION

    officer: Appointee
    rank: RankName

    def facts(self, scene: Scene) -> Facts:
        assert self.officer.id is not None
        career = scene.careers.get(self.officer.id)
        if self.rank == (career.rank if career else scene.officers[self.officer.id].first_rank):
            raise Refusal(f"{scene.officers[self.officer.id].name} already holds that rank.")
        return Facts(promotion=Promotion(self.officer.id, self.rank))
