"""What the endpoints of both systems return."""

import datetime
from typing import Any, Self

from pydantic import BaseModel

from campaigns.access import Viewer
from rulebook.value import Report
from tabletop.api import StepOut
from tabletop.checks.characters import Case, K
from tabletop.checks.models import SheetStep, TaskStep


class CheckStep(StepOut):
    date: datetime.date
    lines: list[Report]

    @classmethod
    def of(cls, viewer: Viewer, step: SheetStep | TaskStep, **more: Any) -> Self:
        author = step.author if viewer.role else ""
        return cls(**cls.common(step) | {"author": author}, date=step.date, lines=step.lines, **more)


class SheetEntry(CheckStep):
    task: int | None
    skill: str
    points: int
    """Experience gained, or taken back, in that skill."""


def sheet_entry(viewer: Viewer, step: SheetStep) -> SheetEntry:
    return SheetEntry.of(viewer, step, task=step.task_id, skill=step.skill, points=step.points)


class TaskSummary(BaseModel):
    id: int
    system: str
    officer: int
    title: str
    terms: str
    stage: str

    @classmethod
    def of(cls, case: Case[K], **more: Any) -> Self:
        character, task = case.character, case.task
        about = {"id": task.pk, "system": character.SYSTEM, "officer": character.officer.pk}
        return cls(**about, title=case.title, terms=case.terms, stage=task.stage, **more)
