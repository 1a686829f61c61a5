"""What a ledger entry says happened to one ship. Facts hold rolled results, and never change."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from rulebook.starfleet.gains import Gain
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import IN_SERVICE, Status
from rulebook.starfleet.targets import Target, Terms


class Fate(StrEnum):
    KILLED = "killed"
    INCAPACITATED = "incapacitated"
    RELIEVED = "relieved"
    TRANSFERRED = "transferred"


class Role(StrEnum):
    ASSIGNED = "assigned"
    ACTING = "acting"
    RETURN = "return"
    CONFIRMED = "confirmed"


@dataclass(frozen=True, slots=True)
class Start:
    """A commissioning, a recommissioning (`again`) or an opening balance."""

    faction: int
    commissioned: date
    complement: int
    aboard: int
    crew: int
    ground: bool = False
    shakedown: bool = False
    again: bool = False


@dataclass(frozen=True, slots=True)
class Tested:
    terms: Terms
    target: Target
    roll: int

    @property
    def success(self) -> bool:
        return self.roll <= self.target.number


@dataclass(frozen=True, slots=True)
class Arrivals:
    count: int
    skill: int


@dataclass(frozen=True, slots=True)
class Adjustment:
    crew: int = 0
    command: int = 0
    complement: int = 0
    aboard: int = 0


@dataclass(frozen=True, slots=True)
class Departure:
    officer: int
    fate: Fate


@dataclass(frozen=True, slots=True)
class Handover:
    """An officer takes command, with `skill`, `by_grade`, or else with the skill that they last had."""

    officer: int
    rank: Rank
    """Their rank before any promotion in the ledger."""
    role: Role
    skill: int | None = None
    by_grade: bool = False


@dataclass(frozen=True, slots=True)
class Promotion:
    officer: int
    rank: Rank


@dataclass(frozen=True, slots=True)
class Facts:
    """The parts apply in the order in which they are listed."""

    start: Start | None = None
    test: Tested | None = None
    shakedown: bool = False
    gain: Gain | None = None
    casualties: int = 0
    arrivals: Arrivals | None = None
    adjustment: Adjustment | None = None
    promotion: Promotion | None = None
    departure: Departure | None = None
    handover: Handover | None = None
    faction: int | None = None
    status: Status | None = None

    @property
    def officer(self) -> int | None:
        """The officer whose career this entry joins to its ship."""
        named = self.handover or self.promotion or self.departure
        return named.officer if named else None

    @property
    def moves_officers(self) -> bool:
        return self.officer is not None or (self.status is not None and self.status not in IN_SERVICE)
