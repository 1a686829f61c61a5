"""A combat's log, as one viewer may read it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from pydantic import BaseModel, Field

from rulebook.bridge.combat import Line
from rulebook.bridge.view import readable
from tabletop.bridge.access import Sitting
from tabletop.bridge.models import Step


class LoggedStep(BaseModel):
    number: int = Field(exclude=True)
    author: str | None = Field(description="Null unless you are a GM.")
    undone: bool
    lines: list[Line]


def steps(sitting: Sitting) -> QuerySet[Step, Any]:
    """Newest first. Only the GM sees what was undone, which may be a secret let slip."""
    found = sitting.engagement.steps.order_by("-number")
    return (found if sitting.seat.gm else found.filter(undone=False)).values(
        "number", "author", "undone", "lines"
    )


def read(sitting: Sitting, rows: Iterable[dict[str, Any]]) -> list[LoggedStep]:
    told = [LoggedStep.model_validate(row) for row in rows]
    for step in told:
        step.lines = readable(step.lines, sitting.combat, sitting.seat)
        if not sitting.seat.gm:
            step.author = None
    return [step for step in told if step.lines]
