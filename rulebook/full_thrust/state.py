"""A battle at one moment. Ships are known by keys that mean nothing outside it."""

from collections.abc import Collection
from enum import StrEnum
from itertools import accumulate
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rulebook.arithmetic import clamp
from rulebook.full_thrust.quality import Command, Crew, Species, adjusted_points, cost_percent
from rulebook.refusal import Refusal
from rulebook.value import NO_NULL, Report, Value

HULL_ROWS = 4
MOST_HULL = 400
MOST_MASS = 10_000
MOST_POINTS = 100_000
MOST_SHIPS = 100
MOST_SIDES = 6
MOST_TURNS = 1000
LONGEST_NAME = 150

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), NO_NULL]
Cause = Literal["threshold", "allied_loss"]


class Morale(StrEnum):
    BROKEN = "broken"
    SHAKEN = "shaken"
    CONFIDENT = "confident"

    def moved(self, steps: int) -> "Morale":
        levels = list(Morale)
        return levels[clamp(levels.index(self) + steps, 0, len(levels) - 1)]


class BattleStatus(StrEnum):
    FIGHTING = "fighting"
    WITHDRAWN = "withdrawn"
    SURRENDERED = "surrendered"
    DESTROYED = "destroyed"


class Core(StrEnum):
    BRIDGE = "bridge"
    LIFE_SUPPORT = "life_support"
    POWER_CORE = "power_core"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Attempt(StrEnum):
    """What a ship may try once a turn."""

    RALLY = "rally"
    RAM = "ram"
    REPAIR = "repair"


class Figures(Value):
    """What stays the same from one battle to the next."""

    hull: int = Field(ge=1, le=MOST_HULL)
    mass: int = Field(ge=1, le=MOST_MASS)
    points: int = Field(ge=0, le=MOST_POINTS)
    species: Species = Species.HUMAN


class Design(Figures):
    """A ship as it comes to the table."""

    name: Name
    side: int = Field(ge=0, lt=MOST_SIDES)
    crew: Crew = Crew.REGULAR
    command: Command = Command.AVERAGE
    flagship: bool = False

    @property
    def rows(self) -> list[int]:
        """Boxes to a row, the longer rows first. A hull of under four boxes has fewer rows."""
        each, longer = divmod(self.hull, HULL_ROWS)
        return [length for row in range(HULL_ROWS) if (length := each + (row < longer))]

    @property
    def cost_percent(self) -> int:
        return cost_percent(self.crew, self.command)

    @property
    def adjusted_points(self) -> int:
        return adjusted_points(self.points, self.crew, self.command)


class Ship(Design):
    key: int = Field(ge=0, lt=2**31)
    damage: int = Field(0, ge=0, le=MOST_HULL)
    morale: Morale = Morale.CONFIDENT
    status: BattleStatus = BattleStatus.FIGHTING
    failed: tuple[Core, ...] = ()
    successor: Command | None = None
    """The grade of whoever took charge when the bridge was lost."""
    attempted: tuple[Attempt, ...] = ()

    @property
    def fighting(self) -> bool:
        return self.status is BattleStatus.FIGHTING

    @property
    def in_command(self) -> Command:
        return self.successor or self.command

    @property
    def factor(self) -> int:
        return self.crew.factor + self.in_command.modifier

    @property
    def initiative(self) -> int:
        return self.factor - (self.morale is not Morale.CONFIDENT)

    @property
    def whole_rows(self) -> int:
        return sum(start >= self.damage for start in accumulate(self.rows[:-1], initial=0))

    @property
    def rows_lost(self) -> int:
        return sum(end <= self.damage for end in accumulate(self.rows))


class Side(Value):
    name: Name
    flagship_lost: bool = False


class Due(Value):
    """A morale check that a ship owes."""

    ship: int
    cause: Cause
    source: int
    """The first hull row that the volley finished, or the key of the ally that was destroyed."""

    @property
    def label(self) -> str:
        return "Threshold check" if self.cause == "threshold" else "Allied loss check"


class Line(Report):
    """It concerns one ship at most, so that a log can be shown with some ships left out."""

    ship: int | None = None
    name: str = ""


class Battle(Value):
    title: str = ""
    sides: tuple[Side, ...] = Field(min_length=2, max_length=MOST_SIDES)
    ships: tuple[Ship, ...] = Field((), max_length=MOST_SHIPS)
    turn: int = Field(1, ge=1, le=MOST_TURNS)
    due: tuple[Due, ...] = ()
    side_order: tuple[int, ...] = ()
    """Sides by this turn's initiative roll, the winner first; empty until it is rolled."""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        """The rules keep this true. It is for a battle read from a file."""
        keys, sides = {ship.key for ship in self.ships}, range(len(self.sides))
        if len(keys) < len(self.ships) or any(due.ship not in keys for due in self.due):
            raise ValueError("a ship is listed twice, or a check is due from one that is not listed")
        if any(ship.side not in sides for ship in self.ships) or sorted(self.side_order) not in (
            [],
            [*sides],
        ):
            raise ValueError("the ships or the initiative do not match the sides")
        return self

    def ship(self, key: int) -> Ship:
        for ship in self.ships:
            if ship.key == key:
                return ship
        raise Refusal("That ship is not in this battle.")

    def fighting_ship(self, key: int) -> Ship:
        ship = self.ship(key)
        if not ship.fighting:
            raise Refusal(f"{ship.name} is out of the battle: {ship.status}.")
        return ship

    def fleet(self, side: int) -> list[Ship]:
        return [ship for ship in self.ships if ship.side == side]

    def points(self, side: int) -> int:
        return sum(ship.adjusted_points for ship in self.fleet(side))

    def with_ship(self, changed: Ship) -> Self:
        """A ship that leaves the fight takes the checks that it owed with it."""
        ships = tuple(changed if ship.key == changed.key else ship for ship in self.ships)
        due = tuple(check for check in self.due if changed.fighting or check.ship != changed.key)
        return self.but(ships=ships, due=due)

    def with_side(self, index: int, changed: Side) -> Self:
        return self.but(sides=(*self.sides[:index], changed, *self.sides[index + 1 :]))

    def without(self, keys: Collection[int]) -> Self:
        return self.but(
            ships=tuple(ship for ship in self.ships if ship.key not in keys),
            due=tuple(check for check in self.due if check.ship not in keys),
        )


Outcome = tuple[Battle, list[Line]]


def about(
    ship: Ship, text: str, *, dice: tuple[int, ...] = (), working: str = "", good: bool | None = None
) -> Line:
    return Line(ship=ship.key, name=ship.name, text=text, dice=dice, working=working, good=good)
