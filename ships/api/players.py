from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from campaigns import limits
from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Id, Input
from campaigns.members import get_member
from campaigns.models import Role
from ships import players

router = Router(tags=["Members"])


class Assignment(Input):
    ships: Annotated[list[Id], Field(max_length=limits.SHIPS_AT_ONCE)]


def _assignment(viewer: Viewer, member: int) -> Assignment:
    user = get_member(viewer, member).user_id
    return Assignment.model_construct(
        ships=[ship for ship, _ in players.ships_by_player(viewer, [user])[user]]
    )


@router.get("/{slug}/members/{int:member}/ships", response=Assignment, summary="List a member's ships")
def member_ships(request: HttpRequest, slug: str, member: int) -> Assignment:
    return _assignment(api_viewer(request, slug, Role.GM), member)


@router.put("/{slug}/members/{int:member}/ships", response=Assignment, summary="Set a member's ships")
def assign_ships(request: HttpRequest, slug: str, member: int, body: Assignment) -> Assignment:
    viewer = api_viewer(request, slug, Role.GM)
    players.assign_ships(viewer, member, body.ships)
    return _assignment(viewer, member)
