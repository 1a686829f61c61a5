"""A whole combat, the lines of its log, and the people at the table."""

from typing import Literal

from pydantic import Field

from rulebook.bridge.commands import Answer, Command
from rulebook.bridge.sheets import Model
from rulebook.bridge.state import ESCAPE_POINTS, Card, Round, Ship
from rulebook.bridge.terms import CombatStatus
from rulebook.refusal import Refusal

MOST_SHIPS = 24

Tone = Literal["plain", "heading", "good", "bad", "gm"]


class Seat(Model):
    """Someone at the table: the GM, a player with their officers, or an onlooker with none."""

    gm: bool = False
    officers: list[str] = []

    def speaks_for(self, officers: list[str]) -> bool:
        return self.gm or any(key in self.officers for key in officers)


GM = Seat(gm=True)


class Face(Model):
    sides: int
    value: int
    typed: bool = False
    wild: bool = False


class LogLine(Model):
    text: str
    steps: str = ""
    dice: list[Face] = []
    tone: Tone = "plain"
    sides: list[str] | None = Field(default=None, description="The sides that may read it. None: everyone.")


class Option(Model):
    value: str
    label: str
    officers: list[str] = Field(default=[], description="Who may choose it, besides the GM.")


class Question(Model):
    id: int
    ship: str
    text: str
    options: list[Option]
    default: str
    rolls: bool = Field(
        default=False, description="Whether an answer may lead to a roll of the answerer's own."
    )


class Paused(Model):
    """A command that stopped at a question.

    It runs again from `before` with the same faces and answers, so the rules read as straight-line code.
    """

    question: Question
    before: "Combat"
    command: Command
    seat: Seat
    faces: list[Face]
    typing_ends: list[int] = Field(default=[], description="After how many faces typed dice ran out.")
    answers: list[Answer]
    lines_logged: int


class Combat(Model):
    ships: list[Ship] = Field(default=[], max_length=MOST_SHIPS)
    round: Round = 0
    turns: list[str] = Field(
        default=[], description="Ships yet to finish this round's turn; the first is acting."
    )
    deck: list[Card] = []
    real_cards: bool = Field(default=False, description="The GM deals, and is asked for each ship's card.")
    serial: int = 0
    paused: Paused | None = None

    def next_id(self) -> int:
        self.serial += 1
        return self.serial

    def ship(self, key: str) -> Ship:
        for ship in self.ships:
            if ship.key == key:
                return ship
        raise Refusal("That ship is not in this combat.")

    @property
    def acting(self) -> Ship | None:
        return self.ship(self.turns[0]) if self.turns else None

    def sides_of(self, seat: Seat) -> set[str]:
        return {ship.side for ship in self.ships for officer in ship.officers if officer.key in seat.officers}

    def enemies(self, ship: Ship, *, hidden: bool = False) -> list[Ship]:
        """The other sides' ships that are still within reach of this one."""
        return [
            other
            for other in self.ships
            if other.side != ship.side and other.hidden == hidden and _are_engaged(ship, other)
        ]

    def pursuers(self, ship: Ship) -> list[Ship]:
        return [enemy for enemy in self.enemies(ship) if enemy.status == CombatStatus.FIGHTING]


def _are_engaged(one: Ship, other: Ship) -> bool:
    if any(ship.escaped or ship.status == CombatStatus.DESTROYED for ship in (one, other)):
        return False
    return max(one.escape.get(other.key, 0), other.escape.get(one.key, 0)) < ESCAPE_POINTS


Paused.model_rebuild()
