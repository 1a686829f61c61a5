"""What a ship and an officer are at one moment. Officers and factions are known by number."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    ACTIVE = "active"
    DOCKED = "docked"
    MISSING = "missing"
    DECOMMISSIONED = "decommissioned"
    LOST = "lost"


IN_SERVICE = (Status.ACTIVE, Status.DOCKED, Status.MISSING)


class Standing(NamedTuple):
    status: str
    ground: bool
    faction: int
    commissioned: date
    complement: int
    aboard: int
    crew: int
    shakedown: bool
    next_gain: int | None
    """The year of the next January gain; None out of service."""
    command: int | None = None
    commander: int | None = None
    rank: int | None = None
    captain: int | None = None
    """Who holds the captaincy. While they are away, the commander is somebody else, or nobody."""
    former_command: int | None = None
    former_rank: int | None = None
    """The last commander's skill and rank, while the chair is empty."""


class Career(NamedTuple):
    rank: int
    skill: int | None = None
    """Command skill on last leaving the chair. While they command, it is in the ship's standing."""
    holds: int | None = None
    """The ship that they command, or are away from."""
    last_ship: int | None = None
    captaincies: int = 0
    dead: bool = False
    since: date | None = None
