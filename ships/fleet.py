"""Adding ships to a campaign, and editing what the ledger does not hold."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from campaigns.access import NotInCampaign, Viewer
from campaigns.api.schema import Day, Faces, Id, Input, Label, Link, Name, Story
from campaigns.members import member_ids
from campaigns.models import Campaign, Role
from campaigns.tables import Factions
from campaigns.writing import locked, once
from rulebook.dice import Generator
from rulebook.refusal import Refusal
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import Status
from ships import bulk, keys, scope
from ships.ledger.posting import Line, Posting
from ships.ledger.preview import Preview, preview, rehearsal
from ships.ledger.write import SYSTEM_DICE, post
from ships.models import BUILDING, STRUCK, Officer, Ship
from ships.orders.base import Appointee, Complement, Headcount, RankName, SkillLevel
from ships.orders.service import Commission, Opening

UNNAMED_CAPTAIN = "Commanding officer"
DESIGNATE = 0
"""The place, in the chain of a ship that is still building, of her captain to be."""


class Subordinate(Input):
    name: Name
    rank: RankName
    executive: bool | None = Field(None, description="By default the first in the chain is.")


class Details(Input):
    """What can be edited freely. In an edit, a field that is left out stays as it is."""

    name: Name = ""
    registry: Label = ""
    ship_class: Label = ""
    task_force: Id | None = None
    hidden: bool = False
    story: Story = ""
    link: Link = ""
    notes: Story = Field("", description="Seen by GMs only.")
    players: Annotated[list[Name], Field(max_length=100)] = Field([], description="Members' usernames.")


class NewShip(Details):
    name: Name
    ground: bool = False
    faction: Id | None = Field(None, description="Defaults to Starfleet.")
    commissioned: Day | None = Field(None, description="Defaults to the campaign's date.")
    complement: Complement | None = Field(None, description="Defaults to that of the ship's class.")
    captain: Appointee | None = None
    chain: Annotated[list[Subordinate], Field(max_length=50)] = []
    building: bool = Field(False, description="List her now, and commission her later.")
    dice: Faces = Field([], description="Crew, then Command.")
    move_calendar: bool = False

    computed: Day | None = Field(
        None, description="Makes an opening balance: when the skills were last computed."
    )
    crew_skill: SkillLevel | None = None
    aboard: Headcount | None = None
    shakedown: bool = True
    status: Status = Status.ACTIVE


def commission(viewer: Viewer, new: NewShip, *, generator: Generator = SYSTEM_DICE) -> int:
    """Add a ship, roll her skills or take her opening balance, and return her id."""

    def write() -> int:
        (ship,) = add_ships(viewer, [new])
        if not new.building:
            post(viewer, _first_posting(viewer.campaign, ship, new), generator=generator)
        return ship.pk

    return once(viewer, write)


def preview_commission(viewer: Viewer, new: NewShip) -> Preview | None:
    with rehearsal(viewer):
        (ship,) = add_ships(viewer, [new])
        return None if new.building else preview(viewer, _first_posting(viewer.campaign, ship, new))


def commissioning(viewer: Viewer, ship_id: int, given: Mapping[str, Any]) -> Commission:
    """The order for a ship that was building: as she was listed, but for what is `given`."""
    ship = scope.get_ship(viewer, ship_id)
    designate = ship.officers.filter(position=DESIGNATE, removed=False).first()
    listed = {
        "faction": ship.faction_id,
        "complement": ship.complement,
        "ground": ship.ground,
        "captain": Appointee(id=designate.pk) if designate else None,
    }
    stated = {name: value for name, value in given.items() if value is not None or name == "captain"}
    return Commission.model_validate(listed | stated)


def edit_details(viewer: Viewer, ship_id: int, details: Details) -> None:
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        ship = scope.get_ship(viewer, ship_id)
        _check_task_forces(viewer.campaign, [details])
        changed = _describe(ship, details, details.model_fields_set)
        if changed:
            ship.save(update_fields=changed)
        if "players" in details.model_fields_set:
            ship.players.set(member_ids(viewer.campaign, details.players).values())


def cancel_building(viewer: Viewer, ship_id: int) -> None:
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        if not viewer.campaign.ships.filter(pk=ship_id, status=BUILDING).update(planned=False, status=STRUCK):
            raise Refusal("Only a ship that is still building can be cancelled.")


def add_ships(viewer: Viewer, wanted: Sequence[NewShip]) -> list[Ship]:
    """Rows for new ships and their officers. Under the same lock, post each one's `first_line`."""
    viewer.require(Role.GM)
    campaign, factions = viewer.campaign, Factions()
    _check_task_forces(campaign, wanted)
    classes = {} if all(new.complement for new in wanted) else class_complements(campaign)
    ships = []
    for new in wanted:
        if not (complement := new.complement or classes.get(keys.plain(new.ship_class))):
            raise Refusal(f"{new.name}: give the complement, or a ship class that has one.")
        ship = Ship(
            campaign_id=campaign.pk,
            status=BUILDING if new.building else STRUCK,
            planned=new.building,
            ground=new.ground,
            faction_id=factions.get(new.faction).pk,
            commissioned=new.commissioned,
            complement=complement,
        )
        _describe(ship, new, set(Details.model_fields))
        ship.set_keys()
        ships.append(ship)
    bulk.create(ships)
    pairs = list(zip(ships, wanted, strict=True))
    members = member_ids(campaign, {name for new in wanted for name in new.players})
    playing = Ship.players.through
    playing.objects.bulk_create(
        playing(ship=ship, user_id=members[name]) for ship, new in pairs for name in set(new.players)
    )
    bulk.create(each for ship, new in pairs for each in _chain(campaign, ship, new))
    return ships


def class_complements(campaign: Campaign) -> dict[str, int]:
    """By the class name in its `keys.plain` form."""
    return {keys.plain(name): size for name, size in campaign.ship_classes.values_list("name", "complement")}


def _chain(campaign: Campaign, ship: Ship, new: NewShip) -> list[Officer]:
    marked = [place for place, officer in enumerate(new.chain, 1) if officer.executive]
    executive = marked[0] if marked else 1 if new.chain and new.chain[0].executive is None else None
    officers = [
        Officer.new(
            campaign, ship.pk, officer.name, officer.rank, position=place, executive=place == executive
        )
        for place, officer in enumerate(new.chain, 1)
    ]
    if new.building and new.captain and new.captain.name:
        officers.append(
            Officer.new(
                campaign, ship.pk, new.captain.name, new.captain.rank or Rank.CAPT, position=DESIGNATE
            )
        )
    return officers


def first_line(campaign: Campaign, ship: Ship, new: NewShip) -> Line:
    """A new ship's commissioning or opening balance."""
    captain = new.captain or (None if new.ground else Appointee())
    if captain and not captain.id:
        captain = captain.model_copy(
            update={"name": captain.name or UNNAMED_CAPTAIN, "rank": captain.rank or Rank.CAPT}
        )
    fields: dict[str, Any] = {"ship": ship.pk, "faction": ship.faction_id, "complement": ship.complement}
    fields |= {"ground": new.ground, "captain": captain}
    balance = new.model_dump(include={"crew_skill", "aboard", "shakedown", "status"}, exclude_defaults=True)
    commissioned: datetime.date = new.commissioned or new.computed or campaign.date
    if new.computed:
        order: Commission = Opening(**fields, **balance, commissioned=commissioned)
    elif balance or (captain and captain.skill):
        raise Refusal(
            "Give the date on which these skills were last computed: January gains after it are still due."
        )
    else:
        order = Commission(**fields)
    return Line(order, new.computed or commissioned, dice=new.dice)


def _first_posting(campaign: Campaign, ship: Ship, new: NewShip) -> Posting:
    line = first_line(campaign, ship, new)
    return Posting.of([line.order], date=line.date, dice=line.dice, move_calendar=new.move_calendar)


def _describe(ship: Ship, details: Details, names: set[str]) -> list[str]:
    changed = sorted(names - {"players"})
    for name in changed:
        setattr(ship, "task_force_id" if name == "task_force" else name, getattr(details, name))
    return changed


def _check_task_forces(campaign: Campaign, wanted: Sequence[Details]) -> None:
    named = {details.task_force for details in wanted if details.task_force}
    if named and (unknown := named - set(campaign.task_forces.values_list("pk", flat=True))):
        raise NotInCampaign("task force", min(unknown))
