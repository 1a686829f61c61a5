"""From a ship's skills to the number that a Test must not exceed."""

from dataclasses import dataclass
from enum import StrEnum

from rulebook.arithmetic import half_up
from rulebook.refusal import Refusal
from rulebook.starfleet import skills
from rulebook.starfleet.standing import Standing


class Level(StrEnum):
    SIMPLE = "simple"
    ROUTINE = "routine"
    CHALLENGING = "challenging"
    DIFFICULT = "difficult"
    EXTREME = "extreme"


class Skill(StrEnum):
    SHIP = "ship"
    CREW = "crew"
    COMMAND = "command"


REDUCTIONS = {Level.ROUTINE: 0, Level.CHALLENGING: 25, Level.DIFFICULT: 50, Level.EXTREME: 75}
ICON_POINTS = (0, 10, 19, 27, 37, 47)


class NobodyCommands(Refusal):
    def __init__(self) -> None:
        super().__init__("Nobody is in command. Name a successor before a Ship or Command Test.")


def at_level(skill: int, level: Level) -> int:
    if level is Level.SIMPLE:
        return 2 * skill
    return skill - half_up(skill * REDUCTIONS[level], 100)


def icon_points(icon: int) -> int:
    return ICON_POINTS[icon] if icon >= 0 else -ICON_POINTS[-icon]


@dataclass(frozen=True, slots=True)
class Terms:
    """How a Test is set, apart from who takes it."""

    skill: Skill = Skill.SHIP
    level: Level = Level.ROUTINE
    icon: int = 0
    modifier: int = 0
    penalties: tuple[tuple[int, int], ...] = ()
    penalty: int | None = None
    """The GM's own Crew Penalty for this roll, in place of the table's."""


@dataclass(frozen=True, slots=True)
class Target:
    """Each step of the working. A skill that the Test does not use is None."""

    crew: int | None
    penalty: int
    command: int | None
    skill: int
    levelled: int
    number: int


def target(standing: Standing, terms: Terms) -> Target:
    if not standing.aboard:
        raise Refusal("Nobody is aboard. Take on replacements before a Test.")
    if standing.ground and terms.skill is Skill.COMMAND:
        raise Refusal("A ground unit has no Command skill.")
    penalty = terms.penalty
    if penalty is None:
        penalty = skills.crew_penalty(terms.penalties, standing.aboard, standing.complement)
    crew: int | None = standing.crew
    command = standing.command
    if standing.ground or terms.skill is Skill.CREW:
        skill, command = skills.working_crew(standing.crew, penalty), None
    elif command is None:
        raise NobodyCommands
    elif terms.skill is Skill.COMMAND:
        skill, crew, penalty = command, None, 0
    else:
        skill = skills.ship_skill(standing.crew, penalty, command)
    levelled = at_level(skill, terms.level)
    return Target(
        crew, penalty, command, skill, levelled, levelled + icon_points(terms.icon) + terms.modifier
    )
