"""A combat's log, as one viewer may read it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from pydantic import BaseModel, Field

from campaigns.prepared import Prepared, Slot
from rulebook.bridge.combat import LogLine
from rulebook.bridge.view import readable
from tabletop.bridge.access import Sitting
from tabletop.bridge.models import Step


class LoggedStep(BaseModel):
    author: str | None = Field(description="Null unless you are a GM.")
    undone: bool
    lines: list[LogLine]


def _steps(engagement: Any, *, undone: bool) -> QuerySet[Step, Any]:
    """Newest first. Only the GM sees what was undone, which may be a secret let slip."""
    found = Step.objects.filter(engagement=engagement).order_by("-pk")
    return (found if undone else found.filter(undone_by="")).values_list("author", "undone_by", "lines")


_ALL = Prepared(lambda: _steps(Slot("engagement"), undone=True))
_STANDING = Prepared(lambda: _steps(Slot("engagement"), undone=False))


def steps(sitting: Sitting) -> QuerySet[Step, Any]:
    return _steps(sitting.engagement, undone=sitting.seat.gm)


def latest(sitting: Sitting, count: int) -> list[LoggedStep]:
    """The last `count` steps. Others look further back, past an enemy's turn that told them nothing."""
    query, depth = (_ALL, count) if sitting.seat.gm else (_STANDING, 3 * count)
    rows = query.rows(slice(0, depth), engagement=sitting.engagement.pk)
    return list(islice(read(sitting, rows), count))


def read(sitting: Sitting, rows: Iterable[tuple[str, str, Any]]) -> Iterator[LoggedStep]:
    """Leaves out a step of which the viewer may read nothing."""
    for author, undone_by, lines in rows:
        step = LoggedStep(author=author if sitting.seat.gm else None, undone=bool(undone_by), lines=lines)
        step.lines = readable(step.lines, sitting.combat, sitting.seat)
        if step.lines:
            yield step
