"""The demo's combat: a crewed flagship, two raiders in sight and one that is not, with cards dealt."""

import random

from campaigns.access import Viewer
from campaigns.models import System
from rulebook.bridge.commands import NextRound
from rulebook.bridge.presets import PRESETS
from rulebook.bridge.sheets import Edge, Profile
from rulebook.bridge.terms import Department, Trait
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import Status
from ships import officers
from ships.models import Ship
from tabletop.bridge import muster, playing, sheets
from tabletop.demo import switch_on

CLASS_PRESETS = {
    "Heavy cruiser": "Cruiser",
    "Explorer": "Battleship",
    "Light cruiser": "Cruiser",
    "Escort": "Frigate",
    "Surveyor": "Frigate",
}
# Each head's name if the ship has too few officers, their best skills, and their edge.
BRIDGE = {
    Department.COMMAND: ("Ilse Varga", (Trait.BATTLE, Trait.PERSUASION), "Level Headed"),
    Department.TACTICAL: ("Tovan Rell", (Trait.SHOOTING, Trait.BATTLE), "Steady Hands"),
    Department.ENGINEERING: ("Amara Osei", (Trait.REPAIR, Trait.ELECTRONICS), "Mr. Fix It"),
    Department.HELM: ("Kiri Tanabe", (Trait.PILOTING, Trait.AGILITY), "Ace"),
    Department.SCIENCE: ("Soren Dravik", (Trait.SCIENCE, Trait.ELECTRONICS), "Scholar"),
    Department.COMMUNICATIONS: ("Oona Belcourt", (Trait.HACKING, Trait.ELECTRONICS), "Steady Hands"),
}


def add_combat(viewer: Viewer, chance: random.Random) -> None:
    campaign = viewer.campaign
    switch_on(viewer, System.BRIDGE)
    for name, preset in CLASS_PRESETS.items():
        sheets.save_class_sheet(viewer, sheets.NamedSheet(name=name, sheet=PRESETS[preset]))
    fit = campaign.ships.filter(status=Status.ACTIVE, hidden=False, ground=False, commander__isnull=False)
    for flagship in fit.order_by("pk")[:1]:
        _crew(viewer, flagship)
        ships = [
            muster.Entrant(ship=flagship.pk),
            muster.Entrant(sheet="Raider", name="Corsair", count=2, complement=40),
            muster.Entrant(sheet="Frigate", name="Nightglass", hidden=True),
        ]
        combat = muster.start(viewer, muster.NewCombat(title="Ambush at the Lantern Shoals", ships=ships))
        playing.play(viewer, combat, NextRound(), generator=chance)


def _crew(viewer: Viewer, ship: Ship) -> None:
    aboard = [officer.pk for officer, _ in sheets.bridge_crew(ship)]
    for name, *_ in list(BRIDGE.values())[len(aboard) :]:
        aboard.append(
            officers.add_officer(viewer, officers.NewOfficer(name=name, rank=Rank.LT, ship=ship.pk))
        )
    for officer, (station, (_, (best, good), edge)) in zip(aboard, BRIDGE.items(), strict=False):
        profile = Profile(
            stations=[station], traits={**dict.fromkeys(Trait, 6), best: 10, good: 8}, edges=[Edge(name=edge)]
        )
        sheets.save_traits(viewer, officer, sheets.OfficerTraits(profile=profile, pc=True))
