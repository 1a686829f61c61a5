"""d% + skill + modifier, against a DC or an opponent. A d% reads 00 to 99."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Self

from pydantic import Field, model_validator

from rulebook.arithmetic import clamp
from rulebook.dice import Dice
from rulebook.refusal import Refusal
from rulebook.starflight.sheet import HIGHEST_SCORE, LONGEST_NAME, Rating
from rulebook.value import Value

GAIN_MARGIN = 10
HIGHEST_DC = 2000
MOST_CIRCUMSTANCE = 200
MOST_MINUTES = 1_000_000


class Against(StrEnum):
    DC = "dc"
    OPPONENT = "opponent"
    IMPOSSIBLE = "impossible"


class Method(StrEnum):
    ROLL = "roll"
    TAKE_50 = "take_50"
    TAKE_99 = "take_99"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


TAKEN = {Method.TAKE_50: 50, Method.TAKE_99: 99}
TIMES_AS_LONG = {Method.ROLL: 1, Method.TAKE_50: 1, Method.TAKE_99: 20}


class Challenge(Value):
    """What the GM sets."""

    skill: str = Field(max_length=LONGEST_NAME)
    against: Against = Against.DC
    difficulty: int | None = Field(None, ge=0, le=HIGHEST_DC)
    """The DC, or all that the opponent adds to their d%."""
    circumstance: int = Field(0, ge=-MOST_CIRCUMSTANCE, le=MOST_CIRCUMSTANCE)
    """Added to the number to beat, so a plus makes the task harder."""
    minutes: int | None = Field(None, ge=1, le=MOST_MINUTES)
    short_of_time: bool = False
    retries: bool = True
    experience: bool = True

    @model_validator(mode="after")
    def _has_a_difficulty(self) -> Self:
        if self.difficulty is None and self.against is not Against.IMPOSSIBLE:
            raise ValueError("Give the DC, or the opponent's skill and modifier.")
        return self

    @property
    def fixed_part(self) -> int:
        """The number to beat, before any opponent's d%."""
        return (self.difficulty or 0) + self.circumstance


class Result(Value):
    method: Method
    face: int
    opponent_face: int | None
    total: int
    needed: int | None
    """Nothing, for an impossible task."""
    success: bool
    gain: int
    minutes: int | None
    working: str


class Stage(StrEnum):
    OPEN = "open"
    DONE = "done"
    FAILED = "failed"


class Progress(Value):
    """A task across its attempts."""

    succeeded: bool | None = None
    """The last attempt's outcome, if there has been one."""
    minutes: int = 0
    gained: int = 0

    def stage(self, challenge: Challenge) -> Stage:
        if self.succeeded:
            return Stage.DONE
        return Stage.OPEN if self.succeeded is None or challenge.retries else Stage.FAILED

    def after(self, challenge: Challenge, result: Result) -> "Progress":
        if self.stage(challenge) is not Stage.OPEN:
            raise Refusal("This task is done." if self.succeeded else "The GM allowed only one attempt.")
        minutes = self.minutes + (result.minutes or 0)
        return Progress(succeeded=result.success, minutes=minutes, gained=result.gain)

    def withheld(self) -> "Progress":
        if not self.gained:
            raise Refusal("This task has earned no point to withhold.")
        return self.but(gained=0)


def why_not(challenge: Challenge, method: Method) -> str:
    """What rules out a method, or nothing."""
    if method is Method.TAKE_99 and challenge.against is Against.OPPONENT:
        return "An opposed check cannot take 99."
    if method is Method.TAKE_99 and challenge.short_of_time:
        return "There is no time to take 99."
    return ""


def chance(rating: Rating, challenge: Challenge, method: Method, margin: int = 0) -> Fraction:
    """The chance of succeeding by `margin` or more."""
    if challenge.against is Against.IMPOSSIBLE:
        return Fraction(0)
    opposing = range(100) if challenge.against is Against.OPPONENT else range(1)
    least = [challenge.fixed_part + face + margin - rating.bonus for face in opposing]
    if method in TAKEN:
        return Fraction(sum(TAKEN[method] >= face for face in least), len(least))
    return Fraction(sum(clamp(100 - face, 0, 100) for face in least), 100 * len(least))


def can_gain(rating: Rating, challenge: Challenge, method: Method) -> bool:
    return method is Method.ROLL and challenge.experience and rating.score < HIGHEST_SCORE


def gain_chance(rating: Rating, challenge: Challenge, method: Method) -> Fraction:
    return chance(rating, challenge, method, GAIN_MARGIN) * can_gain(rating, challenge, method)


def minutes_taken(challenge: Challenge, method: Method) -> int | None:
    return challenge.minutes and challenge.minutes * TIMES_AS_LONG[method]


@dataclass(frozen=True, slots=True)
class Odds:
    """All that is known about one method before it is used."""

    method: Method
    chance: Fraction
    gain_chance: Fraction
    minutes: int | None


def odds(rating: Rating, challenge: Challenge) -> list[Odds]:
    """For each method that the challenge allows."""
    return [
        Odds(
            method,
            chance(rating, challenge, method),
            gain_chance(rating, challenge, method),
            minutes_taken(challenge, method),
        )
        for method in Method
        if not why_not(challenge, method)
    ]


def attempt(rating: Rating, challenge: Challenge, method: Method, dice: Dice) -> Result:
    """The officer's d% unless they take a number, then any opponent's, which the app may roll."""
    if reason := why_not(challenge, method):
        raise Refusal(reason)
    face = TAKEN[method] if method in TAKEN else dice.roll(100, lowest=0)
    opposed = challenge.against is Against.OPPONENT
    opponent_face = dice.roll(100, lowest=0, optional=True) if opposed else None
    dice.finish()
    total = face + rating.bonus
    needed = None if challenge.against is Against.IMPOSSIBLE else challenge.fixed_part + (opponent_face or 0)
    own = f"{face} + {rating.score} {rating.skill.name} + {rating.modifier} {rating.group.name} = {total}"
    return Result(
        method=method,
        face=face,
        opponent_face=opponent_face,
        total=total,
        needed=needed,
        success=needed is not None and total >= needed,
        gain=int(
            needed is not None and total >= needed + GAIN_MARGIN and can_gain(rating, challenge, method)
        ),
        minutes=minutes_taken(challenge, method),
        working=f"{own} against {_to_beat(challenge, opponent_face, needed)}",
    )


def _to_beat(challenge: Challenge, opponent_face: int | None, needed: int | None) -> str:
    if needed is None:
        return "an impossible task"
    terms = f"DC {challenge.difficulty}"
    if opponent_face is not None:
        terms = f"the opponent's {opponent_face} + {challenge.difficulty}"
    if challenge.circumstance:
        terms += f" {'+' if challenge.circumstance > 0 else '−'} {abs(challenge.circumstance)} circumstances"
    return f"{terms} = {needed}" if opponent_face is not None or challenge.circumstance else terms
