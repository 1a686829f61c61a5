"""The three skills, and what a short crew does to them."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulebook.arithmetic import clamp, half_up

LOWEST, HIGHEST = 1, 95
LARGEST_COMPLEMENT = 1_000_000

PenaltyTable = Sequence[Sequence[int]]
"""Rows of (percent of the complement missing, at least; penalty)."""
HOUSE_PENALTIES = ((10, 5), (25, 10), (50, 20), (75, 35))


def bounded(skill: int) -> int:
    return clamp(skill, LOWEST, HIGHEST)


def crew_penalty(table: PenaltyTable, aboard: int, complement: int) -> int:
    missing = complement - aboard
    reached = [(percent, penalty) for percent, penalty in table if missing * 100 >= percent * complement]
    return max(reached)[1] if reached else 0


def working_crew(crew: int, penalty: int) -> int:
    return max(LOWEST, crew - penalty)


def ship_skill(crew: int, penalty: int, command: int) -> int:
    return half_up(working_crew(crew, penalty) + command, 2)


def casualties_from_percent(percent: int, aboard: int, complement: int) -> int:
    """A share of the complement. 100% is everyone aboard, even on a short-handed ship."""
    return aboard if percent == 100 else half_up(percent * complement, 100)


@dataclass(frozen=True, slots=True)
class Blend:
    """Each step of mixing replacements into a crew."""

    veteran_skill: int
    veteran_share: int
    veteran_part: int
    arriving_skill: int
    arriving_share: int
    arriving_part: int
    skill: int


def blend(aboard: int, veteran_skill: int, arriving: int, arriving_skill: int) -> Blend:
    share = half_up(100 * arriving, aboard + arriving)
    veteran_part = half_up(veteran_skill * (100 - share), 100)
    arriving_part = half_up(arriving_skill * share, 100)
    # Both parts can round up, which would lift the crew above either group's own skill.
    skill = clamp(veteran_part + arriving_part, *sorted((veteran_skill, arriving_skill)))
    return Blend(veteran_skill, 100 - share, veteran_part, arriving_skill, share, arriving_part, skill)
