"""Changes to a crew that are not the outcome of a mission."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rulebook.refusal import Refusal
from rulebook.starfleet.facts import Adjustment, Arrivals, Facts
from rulebook.starfleet.skills import HIGHEST, LARGEST_COMPLEMENT
from ships.models import Kind
from ships.orders.base import Complement, Order, Scene, SkillLevel

Points = Annotated[int, Field(ge=-HIGHEST, le=HIGHEST)]
People = Annotated[int, Field(ge=-LARGEST_COMPLEMENT, le=LARGEST_COMPLEMENT)]


class Replacements(Order):
    KIND = Kind.REPLACEMENTS

    count: Complement | None = Field(None, description="Defaults to every vacancy.")
    skill: SkillLevel | None = Field(None, description="Rolled on the Crew table unless given.")

    def facts(self, scene: Scene) -> Facts:
        standing = scene.standing
        count = self.count or standing.complement - standing.aboard
        if not count:
            raise Refusal("There are no vacancies to fill.")
        return Facts(
            arrivals=Arrivals(count, self.skill or scene.roll_crew(standing.faction, scene.day.year))
        )


class Adjust(Order):
    """A correction by hand. Each figure is a change, not a new value, so it survives other corrections."""

    KIND = Kind.ADJUSTMENT

    crew: Points = 0
    command: Points = 0
    complement: People = 0
    aboard: People = 0

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.crew or self.command or self.complement or self.aboard):
            raise ValueError("give at least one figure to change")
        return self

    def facts(self, scene: Scene) -> Facts:
        return Facts(adjustment=Adjustment(self.crew, self.command, self.complement, self.aboard))
