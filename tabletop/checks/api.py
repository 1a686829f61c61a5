"""The endpoints that are the same for both systems, and each system's own."""

from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel

from campaigns.access import Viewer
from campaigns.api.schema import Items, Window
from tabletop.api import UndoStep, game_viewer
from tabletop.checks import scope, sheets, tasking
from tabletop.checks.fasa import api as fasa
from tabletop.checks.kinds import KINDS, cases
from tabletop.checks.models import SYSTEMS, SheetStep
from tabletop.checks.shapes import CheckStep, SheetEntry, TaskSummary, sheet_entry
from tabletop.checks.starflight import api as starflight

router = Router(tags=["Officer checks"])
router.add_router("", starflight.router)
router.add_router("", fasa.router)

SystemName = Literal["starflight", "fasa"]
OFFICER = "/{slug}/checks/{system}/officers/{int:officer}"
TASK = "/{slug}/checks/{system}/tasks/{int:task}"


class TaskQuery(Window, scope.TaskFilter):
    system: SystemName | None = None


class TaskMoved(BaseModel):
    step: CheckStep
    task: TaskSummary


def _moved(viewer: Viewer, system: str, task: int, step: int) -> TaskMoved:
    case = KINDS[system].case(viewer, task)
    return TaskMoved(step=CheckStep.of(viewer, case.task.steps.get(pk=step)), task=TaskSummary.of(case))


@router.get("/{slug}/checks/tasks", response=Items[TaskSummary], summary="List tasks, waiting ones first")
def list_tasks(request: HttpRequest, slug: str, wanted: Query[TaskQuery]) -> Any:
    viewer = game_viewer(request, slug, *SYSTEMS)
    tasks = scope.listed_tasks(viewer, wanted)
    found = wanted.of(tasks.filter(sheet__system=wanted.system) if wanted.system else tasks)
    return found | {"items": [TaskSummary.of(case) for case in cases(viewer, found["items"])]}


@router.get(
    f"{OFFICER}/log", response=Items[SheetEntry], summary="A sheet's edits and experience, newest first"
)
def read_sheet_log(
    request: HttpRequest, slug: str, system: SystemName, officer: int, window: Query[Window]
) -> Any:
    viewer = game_viewer(request, slug, system)
    return window.of(KINDS[system].of(viewer, officer).log, lambda step: sheet_entry(viewer, step))


@router.post(f"{OFFICER}/undo", response=SheetEntry, summary="Undo a sheet's last edit")
def undo_edit(
    request: HttpRequest, slug: str, system: SystemName, officer: int, body: UndoStep
) -> SheetEntry:
    viewer = game_viewer(request, slug, system)
    step = sheets.undo_edit(viewer, KINDS[system], officer, body.step)
    return sheet_entry(viewer, SheetStep.objects.get(pk=step))


@router.get(f"{TASK}/log", response=Items[CheckStep], summary="A task's log, newest first")
def read_task_log(
    request: HttpRequest, slug: str, system: SystemName, task: int, window: Query[Window]
) -> Any:
    viewer = game_viewer(request, slug, system)
    return window.of(KINDS[system].case(viewer, task).log, lambda step: CheckStep.of(viewer, step))


@router.post(f"{TASK}/undo", response=TaskMoved, summary="Undo a task's last step")
def undo_task(request: HttpRequest, slug: str, system: SystemName, task: int, body: UndoStep) -> TaskMoved:
    viewer = game_viewer(request, slug, system)
    return _moved(viewer, system, task, tasking.undo(viewer, KINDS[system], task, body.step))


@router.post(f"{TASK}/close", response=TaskMoved, summary="Close a task to further attempts")
def close_task(request: HttpRequest, slug: str, system: SystemName, task: int) -> TaskMoved:
    viewer = game_viewer(request, slug, system)
    return _moved(viewer, system, task, tasking.close_task(viewer, KINDS[system], task))
