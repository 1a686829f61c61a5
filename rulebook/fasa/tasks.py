"""A task that carries on across attempts, with its time bonus, lock-out and disaster."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from pydantic import Field

from rulebook.dice import Dice
from rulebook.fasa.bands import Band, HouseRules, RatingSystem, Scale, TaskOutcome, gray, modified, scale
from rulebook.fasa.proficiency import Proficiency, proficiency
from rulebook.fasa.sheet import Characteristic, Sheet, SkillName
from rulebook.refusal import Refusal
from rulebook.value import Value

BONUS_STEP = 5
MOST_BONUS = 20
MOST_MODIFIER = 100
MOST_MINUTES = 1_000_000


class Pace(StrEnum):
    """How many times the usual time an officer takes."""

    USUAL = "1"
    HALF_AGAIN = "1.5"
    DOUBLE = "2"
    TRIPLE = "3"
    QUADRUPLE = "4"

    @property
    def bonus(self) -> int:
        return BONUS_STEP * list(Pace).index(self)


class Stage(StrEnum):
    OPEN = "open"
    DONE = "done"
    BARELY_DONE = "barely_done"
    LOCKED = "locked"
    DISASTER = "disaster"


STAGE_AFTER = {
    TaskOutcome.COMPLETE: Stage.DONE,
    TaskOutcome.MODERATE: Stage.DONE,
    TaskOutcome.SUCCESS: Stage.DONE,
    TaskOutcome.MINIMAL: Stage.BARELY_DONE,
    TaskOutcome.INCOMPLETE: Stage.OPEN,
    TaskOutcome.FAILURE: Stage.OPEN,
    TaskOutcome.BEYOND: Stage.LOCKED,
    TaskOutcome.DISASTER: Stage.DISASTER,
}
WHY_NO_ATTEMPT = {
    Stage.DONE: "This task is done.",
    Stage.BARELY_DONE: "This task is done, barely. To improve on it, the GM must record new information.",
    Stage.LOCKED: "This task is beyond the officer until the GM records new information.",
    Stage.DISASTER: "This task ended in a possible disaster. It waits for the GM to record new information.",
}


class Challenge(Value):
    """What the GM sets."""

    skill: SkillName
    characteristic: Characteristic = Characteristic.INTELLIGENCE
    system: RatingSystem = RatingSystem.SECOND
    modifier: int = Field(0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)
    """Added to the roll, so a plus, as for rushing, makes the task harder."""
    minutes: int | None = Field(None, ge=1, le=MOST_MINUTES)
    """The time that a professional would take."""
    time_by_average: bool = False


class Progress(Value):
    stage: Stage = Stage.OPEN
    setbacks: int = 0
    """Attempts that fell short but let the officer go on."""
    minutes: Decimal = Decimal(0)
    lucky: bool | None = None


@dataclass(frozen=True, slots=True)
class Prospect:
    """All that is known about an attempt before its roll."""

    skill: int
    characteristic: int
    scale: Scale
    bonus: int
    modifier: int
    proficiency: Proficiency
    minutes: Decimal | None

    @property
    def gray(self) -> int:
        return gray(self.skill, self.characteristic)

    @property
    def shift(self) -> int:
        return self.modifier - self.bonus

    @property
    def bands(self) -> tuple[Band, ...]:
        return self.scale.bands(self.shift)

    @property
    def chance(self) -> Fraction:
        return sum((band.chance for band in self.bands if band.outcome.succeeded), Fraction(0))


class Result(Value):
    face: int
    roll: int
    outcome: TaskOutcome
    bands: tuple[Band, ...]
    minutes: Decimal | None
    working: str


def prospect(
    sheet: Sheet, challenge: Challenge, progress: Progress, pace: Pace, rules: HouseRules
) -> Prospect:
    skill, characteristic = sheet.skill(challenge.skill), sheet.characteristic(challenge.characteristic)
    grade = proficiency(gray(skill, characteristic) if challenge.time_by_average else skill)
    return Prospect(
        skill=skill,
        characteristic=characteristic,
        scale=scale(challenge.system, skill, characteristic, rules),
        bonus=min(MOST_BONUS, BONUS_STEP * progress.setbacks + pace.bonus),
        modifier=challenge.modifier,
        proficiency=grade,
        minutes=challenge.minutes * grade.time * Decimal(pace) if challenge.minutes and grade.time else None,
    )


def attempt(ahead: Prospect, progress: Progress, dice: Dice) -> tuple[Progress, Result]:
    if progress.stage is not Stage.OPEN:
        raise Refusal(WHY_NO_ATTEMPT[progress.stage])
    face = dice.roll(100)
    dice.finish()
    roll = modified(face, ahead.shift)
    outcome = ahead.scale.outcome(roll)
    stage = STAGE_AFTER[outcome]
    after = Progress(
        stage=stage,
        setbacks=progress.setbacks + (stage is Stage.OPEN),
        minutes=progress.minutes + (ahead.minutes or 0),
    )
    working = _working(ahead, face, roll)
    return after, Result(
        face=face, roll=roll, outcome=outcome, bands=ahead.bands, minutes=ahead.minutes, working=working
    )


def _working(ahead: Prospect, face: int, roll: int) -> str:
    terms = [(-ahead.bonus, "time bonus"), (ahead.modifier, "modifier")]
    shown = "".join(f" {'+' if amount > 0 else '−'} {abs(amount)} {why}" for amount, why in terms if amount)
    arithmetic = f"{face}{shown} = {roll}" if shown else str(face)
    floor = " (the lowest roll)" if roll != face + ahead.shift else ""
    return (
        f"{arithmetic}{floor} against skill {ahead.skill}, "
        f"whose average with {ahead.characteristic} is {ahead.gray}"
    )


def new_information(progress: Progress) -> Progress:
    """Reopen a task. The bonus for earlier attempts stands."""
    if progress.stage in {Stage.OPEN, Stage.DONE}:
        raise Refusal("This task is not waiting for new information.")
    return progress.but(stage=Stage.OPEN, lucky=None)


def luck_chance(sheet: Sheet) -> Fraction:
    return Fraction(min(sheet.characteristic(Characteristic.LUCK), 100), 100)


def roll_luck(sheet: Sheet, progress: Progress, dice: Dice) -> tuple[Progress, int]:
    """At or under Luck, a disaster takes its milder form. Returns the face too."""
    if progress.stage is not Stage.DISASTER or progress.lucky is not None:
        raise Refusal("Luck is rolled once, after a possible disaster.")
    luck, face = sheet.characteristic(Characteristic.LUCK), dice.roll(100)
    dice.finish()
    return progress.but(lucky=face <= luck), face
