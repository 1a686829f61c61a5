"""A ship's time in service, from commissioning to loss."""

from dataclasses import replace

from pydantic import Field

from campaigns.api.schema import Day, Id
from rulebook.refusal import Refusal
from rulebook.starfleet import gains
from rulebook.starfleet.facts import Facts, Fate, Role, Start
from rulebook.starfleet.standing import IN_SERVICE, Status
from ships.models import Kind
from ships.orders.base import Appointee, Complement, Headcount, Order, Scene, SkillLevel
from ships.orders.command import appoint, departure


class Commission(Order):
    KIND = Kind.COMMISSION

    complement: Complement
    faction: Id | None = Field(None, description="Defaults to Starfleet.")
    ground: bool = False
    captain: Appointee | None = None
    crew_skill: SkillLevel | None = Field(None, description="In place of rolling it.")

    def facts(self, scene: Scene) -> Facts:
        return self._begin(scene, scene.factions.get(self.faction).pk, scene.day)

    def _begin(self, scene: Scene, faction: int, commissioned: Day, **start: bool | int) -> Facts:
        crew = self.crew_skill or scene.roll_crew(faction, commissioned.year)
        first = Start(faction, commissioned, self.complement, self.complement, crew, self.ground)
        facts = Facts(start=replace(first, **start))  # type: ignore[arg-type]
        if self.captain is None:
            return facts
        if self.ground:
            raise Refusal("A ground unit has no commander.")
        return appoint(facts, scene, self.captain, Role.ASSIGNED, faction, commissioned.year)


class Recommission(Commission):
    """New skills, a new shakedown, and a new January cycle."""

    KIND = Kind.RECOMMISSION

    def facts(self, scene: Scene) -> Facts:
        before = scene.before
        if before is None or before.status in IN_SERVICE:
            raise Refusal("Only a decommissioned or lost ship can be recommissioned.")
        faction = scene.factions.get(self.faction or before.faction).pk
        return self._begin(scene, faction, scene.day, again=True, ground=before.ground)


class Opening(Commission):
    """A ship already in service. The entry's date is the one on which her skills were last computed."""

    KIND = Kind.OPENING

    commissioned: Day
    aboard: Headcount | None = None
    shakedown: bool = True
    status: Status = Status.ACTIVE
    acting: bool = Field(False, description="Whether the commander is an acting captain.")

    def facts(self, scene: Scene) -> Facts:
        faction = scene.factions.get(self.faction).pk
        aboard = self.complement if self.aboard is None else self.aboard
        facts = self._begin(scene, faction, self.commissioned, aboard=aboard, shakedown=self.shakedown)
        if self.acting and facts.handover:
            facts = replace(facts, handover=replace(facts.handover, role=Role.ACTING))
        return replace(facts, status=None if self.status is Status.ACTIVE else self.status)


class Shakedown(Order):
    KIND = Kind.SHAKEDOWN

    def facts(self, scene: Scene) -> Facts:
        return Facts(shakedown=True, gain=gains.SHAKEDOWN)


class ChangeOfStatus(Order):
    KIND = Kind.STATUS

    status: Status
    fate: Fate | None = Field(None, description="What becomes of the commander.")

    def moves_officers(self) -> bool:
        return self.fate is not None or self.status not in IN_SERVICE

    def facts(self, scene: Scene) -> Facts:
        return Facts(departure=departure(scene, self.fate), status=self.status)


class ChangeOfFaction(Order):
    KIND = Kind.FACTION

    faction: Id

    def facts(self, scene: Scene) -> Facts:
        faction = scene.factions.get(self.faction)
        if faction.pk == scene.standing.faction:
            raise Refusal(f"Already with {faction.name} on that date.")
        return Facts(faction=faction.pk)
