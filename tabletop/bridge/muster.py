"""Starting a combat, and bringing ships and officers into it."""

import secrets
from typing import Any, Self

from pydantic import Field, model_validator

from campaigns.access import NotInCampaign, Viewer
from campaigns.api.schema import Id, Input, Label, Name, Reason
from campaigns.models import Role
from campaigns.writing import once
from rulebook.bridge.combat import MOST_SHIPS, Combat
from rulebook.bridge.commands import AddOfficer, AddShip, Hand, Override
from rulebook.bridge.sheets import Sheet, Stock, checked
from rulebook.bridge.state import MOST_OFFICERS
from rulebook.refusal import Refusal
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import IN_SERVICE
from ships import officers, scope
from ships.models import Officer, Ship
from tabletop.bridge import sheets
from tabletop.bridge.access import Sitting
from tabletop.bridge.playing import carry_out, open_sitting

ALLIED, HOSTILE = "Allied", "Hostile"
DISGUISE = "Unidentified vessel"


class Entrant(Input):
    """A ship of the fleet, by `ship`; or quick NPC ships, by `sheet` or `figures`."""

    ship: Id | None = None
    sheet: Label = Field(
        "", description="A class sheet or preset. A fleet ship uses it only if she has none."
    )
    figures: Sheet | None = Field(None, description="A sheet for this combat alone.")
    name: Label = ""
    count: int = Field(1, ge=1, le=MOST_SHIPS)
    complement: Stock = Field(100, description="Of a quick NPC ship.")
    npc: bool | None = Field(None, description="Left out: an NPC ship unless a player character is aboard.")
    side: Label = Field("", description=f"Left out: {HOSTILE} for an NPC ship, otherwise {ALLIED}.")
    hidden: bool = Field(False, description="Unseen by other sides until pinpointed, or until she attacks.")

    @model_validator(mode="after")
    def _names_a_ship(self) -> Self:
        if not (self.ship or self.sheet or self.figures):
            raise ValueError("give a fleet ship, or a sheet for a quick NPC ship")
        if self.ship and self.count > 1:
            raise ValueError("a fleet ship can join only once")
        return self


class NewCombat(Input):
    title: Reason
    ships: list[Entrant] = Field([], max_length=MOST_SHIPS)


def start(viewer: Viewer, new: NewCombat) -> int:
    viewer.require(Role.GM)

    def write() -> int:
        campaign = viewer.campaign
        row = campaign.engagements.create(title=new.title, date=campaign.date, state=Combat().model_dump())
        enlist(viewer, row.pk, new.ships)
        return row.pk

    return once(viewer, write)


def enlist(viewer: Viewer, engagement: int, entrants: list[Entrant]) -> int:
    viewer.require(Role.GM)

    def write() -> int:
        sitting, known = open_sitting(viewer, engagement), sheets.catalogue(viewer.campaign)
        for entrant in entrants:
            for _ in range(entrant.count):
                joining = _from_fleet(sitting, entrant, known) if entrant.ship else _quick(entrant, known)
                side = entrant.side or (HOSTILE if joining["npc"] else ALLIED)
                carry_out(sitting, checked(AddShip, joining | {"side": side}))
        return engagement

    return once(viewer, write)


def new_key() -> str:
    """Random, so that a gap in the keys never gives away a hidden ship."""
    return secrets.token_hex(5)


def _quick(entrant: Entrant, known: dict[str, Sheet]) -> dict[str, Any]:
    return {
        "key": new_key(),
        "name": entrant.name or entrant.sheet or DISGUISE,
        "sheet": entrant.figures or sheets.named_sheet(known, entrant.sheet),
        "npc": entrant.npc is not False,
        "hidden": entrant.hidden,
        "complement": entrant.complement,
    }


def _from_fleet(sitting: Sitting, entrant: Entrant, known: dict[str, Sheet]) -> dict[str, Any]:
    ship = Ship.objects.filter(campaign=sitting.viewer.campaign, pk=entrant.ship or 0).first()
    if ship is None:
        raise NotInCampaign("ship", entrant.ship)
    if ship.ground or ship.status not in IN_SERVICE:
        raise Refusal(f"{ship.name} is not a starship in service.")
    sheets.refuse_if_fighting(ship)
    outfit = sheets.outfit(ship, known, entrant.sheet or sheets.DEFAULT_SHEET)
    # If there are too many, it is NPCs from the foot of the chain who stay below.
    crew = sorted(
        sheets.bridge_crew(ship), key=lambda each: not (each[1].pc or each[0].pk == ship.commander_id)
    )
    recruits = [_recruit(sitting, *each, disguised=ship.hidden) for each in crew[:MOST_OFFICERS]]
    link = sitting.engagement.ship_links.create(key=new_key(), ship=ship, disguised=ship.hidden)
    npc = not any(recruit["pc"] for recruit in recruits) if entrant.npc is None else entrant.npc
    return {
        "key": link.key,
        "name": entrant.name or (DISGUISE if ship.hidden else ship.name),
        "sheet": entrant.figures or outfit.sheet,
        "npc": npc,
        "hidden": entrant.hidden or (ship.hidden and npc),
        "complement": ship.complement,
        "aboard": ship.aboard,
        "damage": outfit.damage,
        "officers": recruits,
    }


def _recruit(
    sitting: Sitting, officer: Officer, traits: sheets.OfficerTraits, disguised: bool
) -> dict[str, Any]:
    link = sitting.engagement.officer_links.create(key=new_key(), officer=officer)
    name = f"Unidentified {Rank(officer.rank).label.lower()}" if disguised and not traits.pc else str(officer)
    return {"key": link.key, "name": name, "pc": traits.pc, "profile": traits.profile}


class NewHand(Input):
    name: Name
    rank: Rank
    player: Name | None = None
    traits: sheets.OfficerTraits


def add_officer(viewer: Viewer, engagement: int, ship: str, new: NewHand) -> int:
    """On a fleet ship the officer joins her chain of command for good; on any other, only this combat."""
    viewer.require(Role.GM)

    def write() -> int:
        sitting = open_sitting(viewer, engagement)
        recruit = {"key": new_key(), "name": new.name, "pc": new.traits.pc, "profile": new.traits.profile}
        if link := sitting.fleet_ships().get(ship):
            details = officers.NewOfficer(name=new.name, rank=new.rank, ship=link.id, player=new.player)
            officer = scope.get_officer(viewer, officers.add_officer(viewer, details))
            sheets.save_traits(viewer, officer.pk, new.traits)
            recruit = _recruit(sitting, officer, new.traits, link.disguised)
        return carry_out(sitting, AddOfficer(ship=ship, officer=checked(Hand, recruit)))

    return once(viewer, write)


def adjust_officer(
    viewer: Viewer, engagement: int, order: Override, player: str | None, keep: sheets.OfficerTraits | None
) -> int:
    """Override an officer in the combat. For one of the fleet, also set the player and `keep` any traits."""
    viewer.require(Role.GM)

    def write() -> int:
        sitting = open_sitting(viewer, engagement)
        for link in sitting.engagement.officer_links.filter(key=order.officer or ""):
            officers.edit_officer(viewer, link.officer_id, officers.OfficerDetails(player=player))
            if keep:
                if sitting.combat.round:
                    keep.profile.bennies = sheets.read_traits(viewer, link.officer_id).profile.bennies
                sheets.save_traits(viewer, link.officer_id, keep)
        if order.values:
            return carry_out(sitting, order)
        # A new stamp, so that the new player's page finds its station.
        sitting.engagement.save()
        return 0

    return once(viewer, write)
