"""How a d100 roll reads, under each of the two rating systems."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import groupby

from pydantic import Field

from rulebook.arithmetic import round_up
from rulebook.value import Value

MINIMAL_WITHIN = 10
DISASTER_BEYOND = 15


class System(StrEnum):
    FIRST = "first"
    SECOND = "second"


class Outcome(StrEnum):
    COMPLETE = "complete"
    MODERATE = "moderate"
    SUCCESS = "success"
    MINIMAL = "minimal"
    INCOMPLETE = "incomplete"
    FAILURE = "failure"
    BEYOND = "beyond"
    DISASTER = "disaster"

    @property
    def label(self) -> str:
        return LABELS[self]

    @property
    def succeeded(self) -> bool:
        return self in {Outcome.COMPLETE, Outcome.MODERATE, Outcome.SUCCESS, Outcome.MINIMAL}


LABELS = {
    Outcome.COMPLETE: "Complete success",
    Outcome.MODERATE: "Moderate success",
    Outcome.SUCCESS: "Success",
    Outcome.MINIMAL: "Minimal success",
    Outcome.INCOMPLETE: "Incomplete",
    Outcome.FAILURE: "Failure",
    Outcome.BEYOND: "Beyond them",
    Outcome.DISASTER: "Possible disaster",
}


class HouseRules(Value):
    complete_percent: int = Field(50, ge=0, le=100)
    """How much of the Success band, from its low end, is a complete success."""


class Band(Value):
    """The faces of the d100 that give one outcome."""

    outcome: Outcome
    first: int
    last: int

    @property
    def faces(self) -> int:
        return self.last - self.first + 1

    @property
    def chance(self) -> Fraction:
        return Fraction(self.faces, 100)


def gray(skill: int, characteristic: int) -> int:
    return round_up(skill + characteristic, 2)


def modified(face: int, shift: int) -> int:
    """A bonus stops at 1. A penalty has no ceiling, so rushing can undo even an expert."""
    return max(1, face + shift)


@dataclass(frozen=True, slots=True)
class Scale:
    ceilings: dict[Outcome, int]
    """The highest roll for each outcome, best first."""
    worst: Outcome

    def outcome(self, roll: int) -> Outcome:
        return next((outcome for outcome, ceiling in self.ceilings.items() if roll <= ceiling), self.worst)

    def bands(self, shift: int = 0) -> tuple[Band, ...]:
        runs = groupby(range(1, 101), lambda face: self.outcome(modified(face, shift)))
        spans = ((outcome, list(faces)) for outcome, faces in runs)
        return tuple(Band(outcome=outcome, first=faces[0], last=faces[-1]) for outcome, faces in spans)


def scale(system: System, skill: int, characteristic: int, rules: HouseRules) -> Scale:
    average = gray(skill, characteristic)
    if system is System.FIRST:
        return Scale(
            {Outcome.SUCCESS: average - MINIMAL_WITHIN - 1, Outcome.MINIMAL: average}, Outcome.FAILURE
        )
    success = min(skill - MINIMAL_WITHIN, average) - 1
    ceilings = {
        Outcome.COMPLETE: round_up(success * rules.complete_percent, 100),
        Outcome.MODERATE: success,
        Outcome.MINIMAL: skill,
        Outcome.INCOMPLETE: average,
        Outcome.BEYOND: max(skill, average) + DISASTER_BEYOND,
    }
    return Scale(ceilings, Outcome.DISASTER)
