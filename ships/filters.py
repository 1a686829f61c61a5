"""What the fleet can be filtered by, and the conditions that each filter sets."""

from typing import Annotated, Any, Literal

from django.db.models import (
    F,
    Q,
    QuerySet,
)
from pydantic import BaseModel, Field, StringConstraints

from campaigns.access import Viewer
from campaigns.api.schema import Day, Id, Label
from rulebook.starfleet.standing import IN_SERVICE
from ships import keys, scope
from ships.figures import DERIVED
from ships.models import BUILDING, Entry, Ship, State

SERVING = Q(status__in=IN_SERVICE)
DOUBTED = Q(doubt__isnull=False, state=State.LIVE)
NEEDS = {
    "crew": ("Short of crew", Q(aboard__lt=F("complement"))),
    "captain": ("No commander", Q(commander=None) & Q(ground=False)),
    "acting": ("Acting captain", (Q(captain=None) | ~Q(captain=F("commander"))) & Q(commander__isnull=False)),
    "shakedown": ("No shakedown", Q(shakedown=False)),
}
"""Of ships in service."""
NEED_LABELS = {name: label for name, (label, _) in NEEDS.items()} | {
    "due": "Due to commission",
    "review": "A Test to review",
}
SORTS = (
    *("name", "registry", "class", "task_force", "faction", "status", "commissioned"),
    *("commander", "rank", "aboard", *DERIVED),
)


class RosterFilter(BaseModel, frozen=True):
    q: Label = Field("", description="Words to find in the name, registry or class; or `#12` for one id.")
    status: Literal["serving", "active", "docked", "missing", "building", "decommissioned", "lost"] | None = (
        None
    )
    faction: Id | None = None
    task_force: Id | None = None
    ship_class: Label = ""
    needs: Literal["crew", "captain", "acting", "shakedown", "due", "review"] | None = None
    mine: bool = False
    as_of: Day | None = None
    sort: Annotated[str, StringConstraints(pattern=f"^-?({'|'.join(SORTS)})$")] = "name"


def overdue(day: Any) -> Q:
    return Q(status=BUILDING, commissioned__lte=day)


def found_by(viewer: Viewer, text: str) -> QuerySet[Ship]:
    ships = scope.visible_ships(viewer)
    for word in keys.plain(text).split():
        by_id = word[0] == "#" and word[1:].isascii() and word[1:].isdigit()
        ships = ships.filter(pk=int(word[1:])) if by_id else ships.filter(search_key__contains=word)
    return ships


def matching(viewer: Viewer, wanted: RosterFilter) -> QuerySet[Ship]:
    """By all but her standing, which depends on the day."""
    ships = found_by(viewer, wanted.q)
    if wanted.task_force:
        ships = ships.filter(task_force=wanted.task_force)
    if wanted.ship_class:
        ships = ships.filter(keys.in_any_case("ship_class", wanted.ship_class, whole=True))
    if wanted.mine:
        ships = ships.filter(pk__in=scope.own_ship_ids(viewer))
    if wanted.needs == "review":
        ships = ships.filter(pk__in=Entry.objects.filter(DOUBTED).values("ship"))
    return ships


def standing_filter(wanted: RosterFilter) -> Q:
    conditions = SERVING & NEEDS[wanted.needs][1] if wanted.needs in NEEDS else Q()
    if wanted.status:
        conditions &= SERVING if wanted.status == "serving" else Q(status=wanted.status)
    return conditions & Q(faction=wanted.faction) if wanted.faction else conditions
