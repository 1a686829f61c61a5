"""Which member plays which ships."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from campaigns.access import Viewer
from campaigns.members import get_member
from campaigns.models import Campaign, Role, User
from campaigns.writing import locked
from ships import selection
from ships.models import STRUCK, Ship

Playing = Ship.players.through


def ships_by_player(viewer: Viewer, users: Sequence[int]) -> dict[int, list[tuple[int, str]]]:
    """Each of these members' ships, as id and name."""
    viewer.require(Role.GM)
    rows = Playing.objects.filter(user__in=users, ship__campaign=viewer.campaign).exclude(ship__status=STRUCK)
    played = defaultdict(list)
    for user, ship, name in rows.order_by("ship__name_key", "ship").values_list("user", "ship", "ship__name"):
        played[user].append((ship, name))
    return played


def assign_ships(viewer: Viewer, member: int, ships: Sequence[int]) -> None:
    """Make these the member's ships, in place of those that they had."""
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        user = get_member(viewer, member).user
        known = selection.checked(viewer, ships)
        _take_ships(viewer.campaign, user)
        Playing.objects.bulk_create(Playing(ship_id=ship, user=user) for ship in known)


def release(campaign: Campaign, user: User, **signal: Any) -> None:
    """Someone who leaves a campaign plays none of its ships or officers, even if they come back."""
    _take_ships(campaign, user)
    campaign.officers.filter(player=user).update(player=None)


def _take_ships(campaign: Campaign, user: User) -> None:
    Playing.objects.filter(user=user, ship__campaign=campaign).delete()
