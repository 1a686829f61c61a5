"""T. Olson's chart of proficiency groups and the time that each takes over a task."""

from bisect import bisect_right
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

GROUPS = {
    0: "Unskilled",
    1: "0 Semi-skilled",
    10: "I Basic",
    25: "II Average",
    40: "III Professional",
    60: "IV Master",
    80: "V Expert",
    95: "VI Exceptional",
}
PERCENT_OF_TIME = {
    0: None,
    **{10: 450, 15: 300, 20: 200},
    **{25: 175, 30: 150, 35: 125},
    **{40: 100, 45: 95, 50: 90, 55: 85},
    **{60: 80, 65: 75, 70: 70, 75: 65},
    **{80: 60, 85: 55, 90: 50},
    **{95: 45, 100: 40},
}

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Proficiency:
    group: str
    time: Decimal | None
    """What multiplies a professional's time. Under a rating of 10 it is the GM's call."""


def proficiency(rating: int) -> Proficiency:
    percent = _row(PERCENT_OF_TIME, rating)
    return Proficiency(_row(GROUPS, rating), None if percent is None else Decimal(percent) / 100)


def _row(chart: dict[int, T], rating: int) -> T:
    """The highest row at or under a rating."""
    return list(chart.values())[bisect_right(list(chart), rating) - 1]
