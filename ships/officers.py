"""Officers apart from the ledger: their details and postings; and the posting that transfers one."""

from typing import Any

from django.db.models import Max
from pydantic import Field

from campaigns.access import Viewer
from campaigns.api.schema import Id, Input, Name, Story
from campaigns.members import member_ids
from campaigns.models import Role
from campaigns.writing import locked, once
from rulebook.refusal import Refusal
from rulebook.starfleet.facts import Fate
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import IN_SERVICE
from ships import keys, scope, selection
from ships.ledger.posting import Posting
from ships.listing import standing_on
from ships.models import Entry, Officer, State
from ships.models.fleet import copy_commander_keys
from ships.orders.base import Appointee, RankName
from ships.orders.command import Change, ChangeOfCommand, Promote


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


def transfer(
    officer: Officer, to: int, who: Appointee, successor: Appointee | None, **heading: Any
) -> Posting:
    """Give an officer a ship, taking them from the one that they hold on that date, if any."""
    me = who.model_copy(update={"id": officer.pk})
    orders = [ChangeOfCommand(ship=to, kind=Change.ASSIGNED, officer=me)]
    held = _ship_on(officer, heading.get("date"), holding=True)
    if held not in (None, to):
        kind = Change.ACTING if successor else Change.LEAVE
        leaving = Appointee(id=officer.pk)
        orders.insert(
            0,
            ChangeOfCommand(ship=held, kind=kind, officer=successor, fate=Fate.TRANSFERRED, outgoing=leaving),
        )
    return Posting.of(orders, **heading)


def promotion(officer: Officer, rank: Rank, **heading: Any) -> Posting:
    """Recorded on the ship that they hold on that date, or else the one to which they are posted."""
    ship = _ship_on(officer, heading.get("date"), holding=True)
    if ship is None:
        posted = officer.position is not None and officer.captaincies <= officer.posted_after
        ship = (
            officer.ship_id
            if posted
            else _ship_on(officer, heading.get("date"), holding=False) or officer.ship_id
        )
    return Posting.of([Promote(ship=ship, officer=Appointee(id=officer.pk), rank=rank)], **heading)


def _ship_on(officer: Officer, day: Any, *, holding: bool) -> int | None:
    """The ship of the last entry to name the officer by a date; if `holding`, only while they hold her."""
    if day is None or officer.since is None or officer.since <= day:
        return officer.holds_id if holding else officer.last_ship_id
    named = officer.entries.filter(state=State.LIVE, date__lte=day).order_by(*Entry.ORDER).last()
    if named is None or not holding:
        return named.ship_id if named else None
    standing = standing_on(named.ship, day)
    held = standing and standing.status in IN_SERVICE and officer.pk in (standing.commander, standing.captain)
    return named.ship_id if held else None
