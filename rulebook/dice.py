"""Where faces come from, and the `50 + 1d30` notation."""

import re
import unicodedata
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from rulebook.refusal import Refusal

MOST_FACES = 1000


class Generator(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


class Dice:
    """Hands out faces: those that the user typed or, if they typed none, the generator's."""

    def __init__(self, generator: Generator, typed: Sequence[int] = ()) -> None:
        self._generator = generator
        self._waiting = deque(typed)
        self.typed = bool(typed)
        """Whether faces are still coming from the user."""

    def roll(self, sides: int, *, lowest: int = 1, optional: bool = False) -> int:
        """One die, numbered from `lowest`.

        Typed faces may end at an `optional` die, and the generator rolls from there on.
        """
        highest = lowest + sides - 1
        if self.typed and not self._waiting:
            if not optional:
                raise Refusal(f"The roll is unfinished: it needs another d{sides} ({lowest} to {highest}).")
            self.typed = False
        if not self.typed:
            return self._generator.randint(lowest, highest)
        face = self._waiting.popleft()
        if not lowest <= face <= highest:
            raise Refusal(f"A d{sides} cannot show {face}: its faces are {lowest} to {highest}.")
        return face

    def finish(self) -> None:
        """Refuse typed faces that no rule asked for."""
        if self._waiting:
            spare = " ".join(map(str, self._waiting))
            raise Refusal(f"The roll was complete, with dice to spare: {spare}.")


def parse_faces(text: str) -> list[int]:
    """Read faces as people type them: `6 6 7`, `6, 6, 7` or `6/6/7`."""
    words = re.findall(r"[^\s,;/+]+", unicodedata.normalize("NFKC", text))
    if len(words) > MOST_FACES:
        raise Refusal(f"Type at most {MOST_FACES:,} dice.")
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}", word):
            raise Refusal(f"“{word[:20]}” is not a die face. Type each die as a number, such as 6 6 7.")
    return [int(word) for word in words]


_FORMULA = re.compile(
    r"(?:(?P<before>[0-9]{1,3}) ?\+ ?)?(?P<count>[0-9]{0,2}) ?d ?(?P<sides>[0-9]{1,3})"
    r"(?: ?(?P<after>[+-] ?[0-9]{1,3}))?"
)


@dataclass(frozen=True, slots=True)
class Formula:
    """A base plus some dice of one size."""

    base: int
    count: int
    sides: int

    @classmethod
    def parse(cls, text: str) -> Self:
        tidy = " ".join(unicodedata.normalize("NFKC", text).lower().replace("−", "-").split())
        match = _FORMULA.fullmatch(tidy)
        if not match:
            raise Refusal(f"“{text[:30]}” is not a roll. Write it like 50 + 1d30.")
        count, sides = int(match["count"] or 1), int(match["sides"])
        if not (1 <= count <= 10 and 2 <= sides <= 100):
            raise Refusal(f"“{tidy}”: a roll has 1 to 10 dice, of 2 to 100 sides.")
        return cls(int(match["before"] or 0) + int((match["after"] or "0").replace(" ", "")), count, sides)

    def __str__(self) -> str:
        dice = f"{self.count}d{self.sides}"
        if self.base < 0:
            return f"{dice} - {-self.base}"
        return f"{self.base} + {dice}" if self.base else dice
