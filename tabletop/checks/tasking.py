"""Setting, changing, closing and undoing a task; and the one path by which any task moves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.writing import once
from rulebook.fasa.sheet import plain
from rulebook.refusal import Refusal
from rulebook.value import Report, Value
from ships.scope import visible_ships
from tabletop.checks.characters import AnyCharacter, Brief, Case, K, Plan, stored
from tabletop.checks.models import Stage
from tabletop.steps import take_step, undo_step


@dataclass(frozen=True, slots=True)
class Move:
    plan: Plan[Any, Any]
    lines: list[Report]
    result: Value | None = None


def set_task(viewer: Viewer, kind: type[AnyCharacter], officer: int, brief: Brief[Any]) -> int:
    """Returns the task's id."""
    viewer.require(Role.GM)

    def write() -> int:
        character = kind.of(viewer, officer)
        _check_able(character)
        character.odds(brief.challenge, character.UNTRIED)
        plan = character.PLAN(title=brief.title, challenge=brief.challenge, progress=character.UNTRIED)
        character.row.save()
        case = Case(character, character.row.tasks.create(state=stored(plan)))
        _record(case, Move(plan, [Report(text="Task set", working=case.terms)]), before=None)
        return case.task.pk

    return once(viewer, write)


def change_task(viewer: Viewer, kind: type[AnyCharacter], task: int, brief: Brief[Any]) -> int:
    """New terms, for the attempts to come."""
    viewer.require(Role.GM)

    def change(case: Case[AnyCharacter]) -> Move:
        character, plan = case.character, case.plan
        if plain(brief.challenge.skill) != plain(plan.challenge.skill) and plan.progress != character.UNTRIED:
            raise Refusal("A task keeps its skill once it has been attempted. Set a new task instead.")
        character.odds(brief.challenge, plan.progress)
        line = Report(text="Task changed", working=character.terms(brief.challenge))
        return Move(plan.but(title=brief.title, challenge=brief.challenge), [line])

    return step(viewer, kind, task, change)


def close_task(viewer: Viewer, kind: type[AnyCharacter], task: int) -> int:
    viewer.require(Role.GM)
    return step(
        viewer, kind, task, lambda case: Move(case.plan.but(closed=True), [Report(text="Task closed")])
    )


def undo(viewer: Viewer, kind: type[AnyCharacter], task: int, expected: int | None = None) -> int:
    viewer.require(Role.GM)

    def write() -> int:
        case = kind.case(viewer, task)
        undone: int = undo_step(viewer, case.task, expected).pk
        _settle(case)
        return undone

    return once(viewer, write)


def roll(viewer: Viewer, kind: type[K], task: int, change: Callable[[Case[K]], Move], *, typed: bool) -> int:
    """A step that the officer's player may take as well as the GM."""
    viewer.require(Role.PLAYER)

    def permitted(case: Case[K]) -> Move:
        if not case.character.may_roll:
            raise PermissionDenied("A player rolls only for their own officers.")
        _check_able(case.character)
        return change(case)

    return step(viewer, kind, task, permitted, typed=typed)


def step(
    viewer: Viewer, kind: type[K], task: int, change: Callable[[Case[K]], Move], *, typed: bool = False
) -> int:
    """Move a task under the lock and log it. Returns the step's id."""

    def write() -> int:
        case = kind.case(viewer, task)
        if case.plan.closed:
            raise Refusal("The GM has closed this task.")
        return _record(case, change(case), typed=typed)

    return once(viewer, write)


def _record(case: Case[K], move: Move, **more: Any) -> int:
    viewer = case.character.viewer
    more |= {"date": viewer.campaign.date, "result": stored(move.result) if move.result else None}
    taken = take_step(viewer, case.task, stored(move.plan), move.lines, **more)
    _settle(case)
    return taken


def _settle(case: Case[K]) -> None:
    """Bring the task's stage and the officer's sheet into line with the task's new state."""
    character, task = case.character, case.task
    plan = character.PLAN.model_validate(task.state)
    task.stage = Stage.CLOSED if plan.closed else character.stage(plan)
    task.save(update_fields=["stage"])
    character.task_moved(task, case.plan, plan)
    character.row.move_to(character.row.state)


def _check_able(character: AnyCharacter) -> None:
    officer = character.officer
    if officer.removed:
        raise Refusal(f"{officer.name} has been removed from the campaign's lists.")
    # A death on a ship that the viewer cannot see stays unsaid.
    if officer.dead and visible_ships(character.viewer).filter(pk=officer.last_ship_id or 0).exists():
        raise Refusal(f"{officer.name} is dead.")
