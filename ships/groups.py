"""Task forces and ship classes."""

from collections import Counter
from collections.abc import Collection
from typing import Any, TypeVar

from django.db.models import Count, QuerySet
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404

from campaigns.access import NotInCampaign, Viewer
from campaigns.api.schema import Input, Name
from campaigns.models import Role
from campaigns.writing import locked, once
from rulebook.refusal import Refusal
from ships import keys, scope, selection
from ships.models import STRUCK, Ship, ShipClass, TaskForce
from ships.orders.base import Complement

Group = TypeVar("Group", TaskForce, ShipClass)


class TaskForceIn(Input):
    name: Name


class ShipClassIn(Input):
    name: Name
    complement: Complement


def get(viewer: Viewer, model: type[Group], group: int) -> Group:
    return get_object_or_404(model.objects.filter(campaign=viewer.campaign), pk=group)


def save(viewer: Viewer, model: type[Group], values: TaskForceIn | ShipClassIn, group: int | None) -> int:
    """Create a task force or a class or, given its id, change it. Returns the id."""
    viewer.require(Role.GM)

    def write() -> int:
        row = model(campaign=viewer.campaign) if group is None else get(viewer, model, group)
        if (namesake := _named(viewer, model, values.name)) not in (None, row.pk):
            raise Refusal(f"There is already one called “{get(viewer, model, namesake or 0)}”.")
        for name, value in values:
            setattr(row, name, value)
        row.save()
        return row.pk

    return once(viewer, write)


def delete(viewer: Viewer, model: type[Group], group: int) -> None:
    """Its ships stay in the fleet, and a class's ships keep its name."""
    viewer.require(Role.GM)

    def write() -> int:
        get(viewer, model, group).delete()
        return group

    once(viewer, write)


def assign(viewer: Viewer, ships: Collection[int], task_force: int | TaskForceIn | None) -> int:
    """Move ships into a task force, which is made if its name is new, or out of any. Returns how many."""
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        ids = selection.checked(viewer, ships)
        if isinstance(task_force, TaskForceIn):
            task_force = (
                _named(viewer, TaskForce, task_force.name)
                or viewer.campaign.task_forces.create(name=task_force.name).pk
            )
        elif task_force and not viewer.campaign.task_forces.filter(pk=task_force).exists():
            raise NotInCampaign("task force", task_force)
        return Ship.objects.filter(pk__in=ids).update(task_force=task_force)


def visible_classes(viewer: Viewer) -> QuerySet[ShipClass]:
    """A class to which only hidden ships belong is itself hidden."""
    classes = viewer.campaign.ship_classes.all()
    if viewer.is_gm:
        return classes
    in_use = scope.visible_ships(viewer).values(key=Lower("ship_class"))
    return classes.alias(key=Lower("name")).filter(key__in=in_use)


def sizes(viewer: Viewer, column: str) -> dict[Any, int]:
    """How many ships the viewer can see with each `task_force`, or each `ship_class` in lower case."""
    ships, counts = scope.visible_ships(viewer).exclude(status=STRUCK), Counter[Any]()
    for group, count in ships.values_list(column).annotate(Count("pk")):
        counts[group.lower() if isinstance(group, str) else group] += count
    return counts


def _named(viewer: Viewer, model: type[Group], name: str) -> int | None:
    names = model.objects.filter(campaign=viewer.campaign).values_list("pk", "name")
    return next((pk for pk, other in names if keys.plain(other) == keys.plain(name)), None)
