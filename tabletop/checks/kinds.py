"""The two systems, by name."""

from collections.abc import Iterable

from campaigns.access import Viewer
from tabletop.checks.characters import AnyCharacter, Case
from tabletop.checks.fasa.play import Fasa
from tabletop.checks.models import Task
from tabletop.checks.starflight.play import Starflight

KINDS: dict[str, type[AnyCharacter]] = {Starflight.SYSTEM: Starflight, Fasa.SYSTEM: Fasa}


def switched_on(viewer: Viewer) -> list[type[AnyCharacter]]:
    return [kind for system, kind in KINDS.items() if system in viewer.campaign.systems]


def cases(viewer: Viewer, tasks: Iterable[Task]) -> list[Case[AnyCharacter]]:
    """For tasks of either system, with each one's house rules read once."""
    rows = list(tasks)
    rules = {system: KINDS[system].house_rules(viewer) for system in {task.sheet.system for task in rows}}
    return [
        Case(KINDS[task.sheet.system](viewer, task.sheet, rules[task.sheet.system]), task) for task in rows
    ]
