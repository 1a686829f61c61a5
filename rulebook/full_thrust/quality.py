"""Grades of crew and command, and what they cost."""

from enum import StrEnum
from typing import Self

from pydantic import Field, model_validator

from rulebook.arithmetic import half_up
from rulebook.value import Value


class Crew(StrEnum):
    GREEN = "green"
    REGULAR = "regular"
    VETERAN = "veteran"

    @property
    def factor(self) -> int:
        return list(Crew).index(self) + 1


class Command(StrEnum):
    POOR = "poor"
    AVERAGE = "average"
    GOOD = "good"

    @property
    def modifier(self) -> int:
        return list(Command).index(self)


class Species(StrEnum):
    HUMAN = "human"
    KRAVAK = "kravak"
    SAVASKU = "savasku"
    PHALON = "phalon"

    @property
    def label(self) -> str:
        return {Species.KRAVAK: "Kra'Vak", Species.SAVASKU: "Sa'Vasku"}.get(self, self.title())


def steps_above_average(crew: Crew, command: Command) -> int:
    """From −2 to +2. Each step is 20% of a ship's points and one damage control re-roll."""
    return crew.factor - Crew.REGULAR.factor + command.modifier - Command.AVERAGE.modifier


def cost_percent(crew: Crew, command: Command) -> int:
    return 100 + 20 * steps_above_average(crew, command)


def adjusted_points(points: int, crew: Crew, command: Command) -> int:
    return half_up(points * cost_percent(crew, command), 100)


class Bands(Value):
    """House rule: the Starfleet Command skills at which the middle and the top grades begin."""

    middle: int = Field(60, ge=1, le=100)
    top: int = Field(80, ge=1, le=100)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.top < self.middle:
            raise ValueError("The top grade cannot begin below the middle one.")
        return self

    def crew(self, skill_after_penalty: int) -> Crew:
        return list(Crew)[self._grade(skill_after_penalty)]

    def command(self, skill: int | None) -> Command:
        """A ship with nobody in command is Poor."""
        return Command.POOR if skill is None else list(Command)[self._grade(skill)]

    def _grade(self, skill: int) -> int:
        return (skill >= self.middle) + (skill >= self.top)
