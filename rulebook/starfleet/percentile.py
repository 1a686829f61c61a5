"""The two-d10 roll with its luck dice, and its exact odds."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from rulebook.dice import Dice


def roll(dice: Dice) -> tuple[int, ...]:
    """Tens, ones, then on twins a luck die for as long as it shows the twins' face."""
    faces = [dice.roll(10, lowest=0), dice.roll(10, lowest=0)]
    while faces[-1] == faces[0]:
        faces.append(dice.roll(10, lowest=0))
    return tuple(faces)


def natural(faces: Sequence[int]) -> int:
    return 10 * faces[0] + faces[1] or 100


def luck(faces: Sequence[int]) -> list[int]:
    return [face or 10 for face in faces[2:]]


def result(faces: Sequence[int]) -> int:
    return max(1, natural(faces) - sum(luck(faces)))


@lru_cache(maxsize=1024)
def chance(target: int) -> Fraction:
    """The probability of a result at or under `target`."""
    if target < 1:
        return Fraction(0)
    plain = sum(1 for number in range(1, min(target, 99) + 1) if number % 11)
    twins = sum(_lucky_chance(natural((face, face)), face or 10, target) for face in range(10))
    return Fraction(plain + twins, 100)


def _lucky_chance(number: int, repeat: int, target: int) -> Fraction:
    if number <= target:
        return Fraction(1)
    enough = sum(1 for face in range(1, 11) if face != repeat and number - face <= target)
    return (enough + _lucky_chance(number - repeat, repeat, target)) / 10
