"""What a viewer may see: a sheet and its tasks are as visible as their officer."""

from typing import Literal

from django.db.models import Exists, OuterRef, Q, QuerySet, Sum
from pydantic import BaseModel

from campaigns.access import Viewer, per_viewer
from campaigns.api.schema import Id
from ships import keys, scope
from ships.models import Officer
from tabletop.checks.models import WAITING, Sheet, Task


class TaskFilter(BaseModel):
    officer: Id | None = None
    show: Literal["waiting", "finished"] | None = None


def _shown(viewer: Viewer, sheet: str = "") -> Q:
    shown = Q(**{f"{sheet}campaign": viewer.campaign, f"{sheet}system__in": viewer.campaign.systems})
    return shown & scope.seen_officer(viewer, f"{sheet}officer__")


def visible_sheets(viewer: Viewer) -> QuerySet[Sheet]:
    return Sheet.objects.filter(_shown(viewer))


def visible_tasks(viewer: Viewer) -> QuerySet[Task]:
    return Task.objects.filter(_shown(viewer, "sheet__")).select_related("sheet__officer")


def listed_tasks(viewer: Viewer, wanted: TaskFilter) -> QuerySet[Task]:
    """Those still waiting come first, with the viewer's own at their head."""
    waiting, tasks = Q(stage__in=WAITING), visible_tasks(viewer)
    if wanted.officer:
        tasks = tasks.filter(sheet__officer=wanted.officer)
    if wanted.show:
        tasks = tasks.filter(waiting if wanted.show == "waiting" else ~waiting)
    mine = waiting & _played_by(viewer, "sheet__officer__")
    return tasks.alias(mine=mine, waiting=waiting).order_by("-mine", "-waiting", "-pk")


def listed_officers(viewer: Viewer, name: str) -> QuerySet[Officer]:
    """Those of a name; or, with none, those who have a sheet. The viewer's own come first."""
    officers = scope.listed_officers(viewer)
    for word in keys.natural(name).split():
        officers = officers.filter(name_key__contains=word)
    if not name:
        sheets = Sheet.objects.filter(campaign=viewer.campaign, system__in=viewer.campaign.systems)
        # From the sheets outwards, or SQLite would walk every officer in the campaign.
        listed = sheets.filter(Exists(officers.filter(pk=OuterRef("officer"))))
        officers = Officer.objects.filter(pk__in=listed.values("officer"))
    return officers.defer("story").alias(mine=_played_by(viewer)).order_by("-mine", "name_key", "pk")


every_task = per_viewer(lambda viewer: listed_tasks(viewer, TaskFilter()))
officers_with_sheets = per_viewer(lambda viewer: listed_officers(viewer, ""))
_versions = per_viewer(lambda viewer: visible_sheets(viewer).values("campaign").values_list(Sum("version")))


def version(viewer: Viewer) -> int:
    """Rises whenever anything that the viewer can see changes."""
    return sum(int(total) for (total,) in _versions(viewer).rows())


def _played_by(viewer: Viewer, officer: str = "") -> Q:
    # Without the test for null, an officer with no player would sort as neither true nor false.
    user = viewer.user.pk if viewer.user and viewer.role else 0
    return Q(**{f"{officer}player__isnull": False, f"{officer}player": user})
