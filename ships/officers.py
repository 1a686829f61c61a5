"""Officers apart from the ledger: their details, and their places in chains of command."""

from typing import Any

from django.db.models import Max
from pydantic import Field

from campaigns.access import Viewer
from campaigns.api.schema import Id, Input, Name, Story
from campaigns.members import member_ids
from campaigns.models import Role
from campaigns.writing import locked, once
from rulebook.refusal import Refusal
from ships import keys, scope, selection
from ships.models import Officer
from ships.models.fleet import copy_commander_keys
from ships.orders.base import RankName


class OfficerDetails(Input):
    """In an edit, a field that is left out stays as it is."""

    name: Name = ""
    rank: RankName | None = Field(
        None, description="Only until the ledger names them; then promote them instead."
    )
    ship: Id | None = Field(None, description="The ship whose chain of command they are posted to.")
    position: int | None = Field(
        None, ge=0, le=99, description="Their place in it; null takes them out of it."
    )
    executive: bool = False
    player: Name | None = Field(None, description="A member's username.")
    story: Story = ""
    removed: bool = False


class NewOfficer(OfficerDetails):
    name: Name
    rank: RankName
    ship: Id


def add_officer(viewer: Viewer, new: NewOfficer) -> int:
    viewer.require(Role.GM)

    def write() -> int:
        selection.checked(viewer, [new.ship])
        last = Officer.objects.filter(ship=new.ship, position__lt=99).aggregate(
            last=Max("position", default=0)
        )["last"]
        officer = Officer.new(viewer.campaign, new.ship, new.name, new.rank, position=last + 1)
        officer.save()
        edit_officer(viewer, officer.pk, new)
        return officer.pk

    return once(viewer, write)


def edit_officer(viewer: Viewer, officer_id: int, details: OfficerDetails) -> None:
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        officer = scope.get_officer(viewer, officer_id)
        changes: dict[str, Any] = details.model_dump(
            include=details.model_fields_set - {"rank", "ship", "player"}
        )
        if "name" in changes:
            changes["name_key"] = keys.natural(details.name)
        if "player" in details.model_fields_set:
            changes["player"] = (
                member_ids(viewer.campaign, [details.player])[details.player] if details.player else None
            )
        if details.rank and details.rank != officer.rank:
            if officer.since:
                raise Refusal(f"{officer.name}'s rank is in the ledger. Record a promotion instead.")
            changes |= {"rank": int(details.rank), "first_rank": int(details.rank)}
        if details.ship:
            selection.checked(viewer, [details.ship])
            changes["ship"] = details.ship
        if details.position is not None:
            changes["posted_after"] = officer.captaincies
        if details.removed and officer.holds_id:
            raise Refusal(f"{officer.name} still holds a command. Record a change of command first.")
        if details.executive:
            Officer.objects.filter(ship=details.ship or officer.ship_id).update(executive=False)
        Officer.objects.filter(pk=officer.pk).update(**changes)
        if changes.get("name", officer.name) != officer.name:
            copy_commander_keys(viewer.campaign.ships.filter(commander=officer))
