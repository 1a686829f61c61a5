"""Whether imported Starflight and FASA sheets, tasks and logs are ones that their pages can show."""

from collections.abc import Callable
from typing import Any

from rulebook.refusal import Refusal
from rulebook.value import Report, Value
from sfcweb.archive.tables import Model
from tabletop.checks.characters import stored
from tabletop.checks.kinds import KINDS
from tabletop.checks.models import HouseRule, Sheet, SheetStep, Task, TaskStep
from tabletop.checks.wording import duration


def _read_plan(sheet: Sheet, state: Any) -> None:
    duration(KINDS[sheet.system].PLAN.model_validate(state).progress.minutes)


def _read_whole(shape: type[Value], values: list[Any]) -> None:
    """Pages show these as they are stored, so no part may be left to a default."""
    if not values or any(stored(shape.model_validate(value)) != value for value in values):
        raise Refusal("a step of the log is incomplete")


def _read_sheet_step(step: SheetStep) -> None:
    _read_whole(Report, step.lines)
    kind = KINDS[step.sheet.system]
    kind.SHEET.model_validate({} if step.before is None else step.before)
    if step.points:
        kind.SHEET.model_validate({"scores": {step.skill: 0}})


def _read_task_step(step: TaskStep) -> None:
    sheet = step.task.sheet
    _read_whole(Report, step.lines)
    if step.result is not None:
        _read_whole(KINDS[sheet.system].RESULT, [step.result])
    if step.before is not None:
        _read_plan(sheet, step.before)


READERS: dict[Model, Callable[[Any], object]] = {
    HouseRule: lambda row: KINDS[row.system].HOUSE_RULES.model_validate(row.rules),
    Sheet: lambda row: KINDS[row.system].SHEET.model_validate(row.state),
    Task: lambda row: _read_plan(row.sheet, row.state),
    SheetStep: _read_sheet_step,
    TaskStep: _read_task_step,
}
