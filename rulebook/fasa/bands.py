"""How a d100 roll reads, under each of the two rating systems."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from pydantic import Field

from rulebook.arithmetic import round_up
from rulebook.value import Value

MINIMAL_WITHIN = 10
DISASTER_BEYOND = 15


class RatingSystem(StrEnum):
    FIRST = "first"
    SECOND = "second"


class TaskOutcome(StrEnum):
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
        return self in {TaskOutcome.COMPLETE, TaskOutcome.MODERATE, TaskOutcome.SUCCESS, TaskOutcome.MINIMAL}


LABELS = {
    TaskOutcome.COMPLETE: "Complete success",
    TaskOutcome.MODERATE: "Moderate success",
    TaskOutcome.SUCCESS: "Success",
    TaskOutcome.MINIMAL: "Minimal success",
    TaskOutcome.INCOMPLETE: "Incomplete",
    TaskOutcome.FAILURE: "Failure",
    TaskOutcome.BEYOND: "Beyond them",
    TaskOutcome.DISASTER: "Possible disaster",
}


class HouseRules(Value):
    complete_percent: int = Field(50, ge=0, le=100)
    """How much of the Success band, from its low end, is a complete success."""


class Band(Value):
    """The faces of the d100 that give one outcome."""

    outcome: TaskOutcome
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
    ceilings: dict[TaskOutcome, int]
    """The highest roll for each outcome, best first."""
    worst: TaskOutcome

    def outcome(self, roll: int) -> TaskOutcome:
        return next((outcome for outcome, ceiling in self.ceilings.items() if roll <= ceiling), self.worst)

    def bands(self, shift: int = 0) -> tuple[Band, ...]:
        # No roll is under 1, so a lower ceiling has no faces, whatever the bonus.
        lasts = {outcome: min(100, top - shift) for outcome, top in self.ceilings.items() if top >= 1}
        bands, first = [], 1
        for outcome, last in (lasts | {self.worst: 100}).items():
            if last >= first:
                bands.append(Band(outcome=outcome, first=first, last=last))
                first = last + 1
        return tuple(bands)


def scale(system: RatingSystem, skill: int, characteristic: int, rules: HouseRules) -> Scale:
    average = gray(skill, characteristic)
    if system is RatingSystem.FIRST:
        return Scale(
            {TaskOutcome.SUCCESS: average - MINIMAL_WITHIN - 1, TaskOutcome.MINIMAL: average},
            TaskOutcome.FAILURE,
        )
    success = min(skill - MINIMAL_WITHIN, average) - 1
    ceilings = {
        TaskOutcome.COMPLETE: round_up(success * rules.complete_percent, 100),
        TaskOutcome.MODERATE: success,
        TaskOutcome.MINIMAL: skill,
        TaskOutcome.INCOMPLETE: average,
        TaskOutcome.BEYOND: max(skill, average) + DISASTER_BEYOND,
    }
    return Scale(ceilings, TaskOutcome.DISASTER)
