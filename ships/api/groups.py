"""Task forces, ship classes, and operations on many ships at once."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Heading, Id, Items, Window
from campaigns.models import Role
from rulebook.refusal import Refusal
from ships import groups, scope
from ships.api.operation import heading_of, operation
from ships.groups import ShipClassIn, TaskForceIn
from ships.ledger.posting import Posting
from ships.models import ShipClass, TaskForce
from ships.muster import Muster
from ships.orders.base import Complement, Order, SkillLevel
from ships.orders.crew import Replacements
from ships.orders.service import Shakedown
from ships.selection import Selection

router = Router(tags=["Task forces, classes and bulk actions"])


class TaskForceOut(TaskForceIn):
    id: int


class ShipClassOut(ShipClassIn):
    id: int


class TaskForceListed(TaskForceOut):
    ships: int


class AssignmentIn(Selection):
    task_force: Id | None = Field(description="Null takes the ships out of any task force.")


class Assigned(BaseModel):
    ships: int


class BulkIn(Heading, Selection):
    skip_ineligible: bool = Field(False, description="Leave out ships that cannot take part on that date.")

    def posting(self, viewer: Viewer, order: Callable[[int], Order]) -> Posting:
        orders = [order(ship) for ship in self.ids(viewer)]
        if self.skip_ineligible:
            muster = Muster(viewer, [each.ship for each in orders], self.date)
            orders = [each for each in orders if not muster.obstacle(each.ship, each)]
        if not orders:
            raise Refusal("No ship that can take part is selected.")
        return Posting.of(orders, **heading_of(self))


class BulkReplacementsIn(BulkIn):
    count: Complement | None = Field(None, description="For each ship. Defaults to every vacancy.")
    skill: SkillLevel | None = Field(None, description="Rolled for each ship unless given.")


@operation(router, "shakedowns/bulk")
def bulk_shakedown(viewer: Viewer, body: BulkIn) -> Posting:
    """Record a shakedown for many ships"""
    return body.posting(viewer, lambda ship: Shakedown(ship=ship))


@operation(router, "replacements/bulk")
def bulk_replacements(viewer: Viewer, body: BulkReplacementsIn) -> Posting:
    """Take on replacements for many ships"""
    return body.posting(viewer, lambda ship: Replacements(ship=ship, count=body.count, skill=body.skill))


@router.get("/{slug}/task-forces", response=Items[TaskForceListed], summary="List task forces")
def list_task_forces(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    viewer = api_viewer(request, slug)
    sizes = groups.sizes(viewer, "task_force")
    forces = scope.visible_task_forces(viewer).values("id", "name")
    return window.of(forces, lambda force: force | {"ships": sizes.get(force["id"], 0)})


@router.post("/{slug}/task-forces", response=TaskForceOut, summary="Create a task force")
def create_task_force(request: HttpRequest, slug: str, body: TaskForceIn) -> Any:
    return {"id": groups.save(api_viewer(request, slug, Role.GM), TaskForce, body, None), **dict(body)}


@router.post("/{slug}/task-forces/assign", response=Assigned, summary="Move ships into a task force")
def assign_ships(request: HttpRequest, slug: str, body: AssignmentIn) -> Assigned:
    viewer = api_viewer(request, slug, Role.GM)
    return Assigned(ships=groups.assign(viewer, body.ids(viewer), body.task_force))


@router.patch("/{slug}/task-forces/{int:group}", response=TaskForceOut, summary="Rename a task force")
def rename_task_force(request: HttpRequest, slug: str, group: int, body: TaskForceIn) -> Any:
    return {"id": groups.save(api_viewer(request, slug, Role.GM), TaskForce, body, group), **dict(body)}


@router.delete("/{slug}/task-forces/{int:group}", response={204: None}, summary="Delete a task force")
def delete_task_force(request: HttpRequest, slug: str, group: int) -> None:
    groups.delete(api_viewer(request, slug, Role.GM), TaskForce, group)


@router.get("/{slug}/ship-classes", response=Items[ShipClassOut], summary="List ship classes")
def list_ship_classes(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    return window.of(groups.visible_classes(api_viewer(request, slug)).values("id", "name", "complement"))


@router.post("/{slug}/ship-classes", response=ShipClassOut, summary="Create a ship class")
def create_ship_class(request: HttpRequest, slug: str, body: ShipClassIn) -> Any:
    return {"id": groups.save(api_viewer(request, slug, Role.GM), ShipClass, body, None), **dict(body)}


@router.put("/{slug}/ship-classes/{int:group}", response=ShipClassOut, summary="Change a ship class")
def change_ship_class(request: HttpRequest, slug: str, group: int, body: ShipClassIn) -> Any:
    return {"id": groups.save(api_viewer(request, slug, Role.GM), ShipClass, body, group), **dict(body)}


@router.delete("/{slug}/ship-classes/{int:group}", response={204: None}, summary="Delete a ship class")
def delete_ship_class(request: HttpRequest, slug: str, group: int) -> None:
    groups.delete(api_viewer(request, slug, Role.GM), ShipClass, group)
