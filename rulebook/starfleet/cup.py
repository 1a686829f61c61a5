"""One ship's dice for one entry, kept by purpose so that an amendment can use them again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rulebook.dice import Dice, Formula
from rulebook.starfleet import percentile


@dataclass(frozen=True, slots=True)
class Basis:
    """The cell of a faction's table on which a skill was rolled."""

    faction: int
    year: int
    rank: int | None = None


@dataclass(frozen=True, slots=True)
class Roll:
    purpose: str
    sides: int
    faces: tuple[int, ...]
    typed: bool = False
    base: int = 0
    basis: Basis | None = None

    @property
    def total(self) -> int:
        return self.base + sum(self.faces)

    @property
    def formula(self) -> Formula:
        return Formula(self.base, len(self.faces), self.sides)


class Cup:
    """Gives back the `kept` roll for a purpose, and rolls only those that are missing."""

    def __init__(self, dice: Dice, kept: Iterable[Roll] = ()) -> None:
        self._dice = dice
        self._earlier = list(kept)
        self._kept = {roll.purpose: roll for roll in self._earlier}
        self.rolls: list[Roll] = []

    def test(self) -> tuple[int, ...]:
        kept = self._kept.get("test")
        return self._use(kept or Roll("test", 10, percentile.roll(self._dice), self._dice.typed)).faces

    def die(self, purpose: str, sides: int, *, optional: bool = False) -> int:
        kept = self._kept.get(purpose)
        return self._use(kept or self._fresh(purpose, Formula(0, 1, sides), optional)).total

    def skill(self, purpose: str, formula: Formula, basis: Basis, *, optional: bool = False) -> int:
        """Roll on a table. A roll on the same cell stands even if the table has since been edited."""
        earlier = [roll for roll in reversed(self._earlier) if roll.purpose == purpose]
        if same_cell := next((roll for roll in earlier if roll.basis == basis), None):
            return self._use(same_cell).total
        alike = (roll for roll in earlier if (len(roll.faces), roll.sides) == (formula.count, formula.sides))
        roll = next(alike, None) or self._fresh(purpose, formula, optional)
        return self._use(replace(roll, base=formula.base, basis=basis)).total

    def _fresh(self, purpose: str, formula: Formula, optional: bool) -> Roll:
        faces = [self._dice.roll(formula.sides, optional=optional and not n) for n in range(formula.count)]
        return Roll(purpose, formula.sides, tuple(faces), self._dice.typed)

    def _use(self, roll: Roll) -> Roll:
        self.rolls.append(roll)
        return roll
