"""A battle in its second turn, with checks waiting to be rolled."""

from random import Random

from campaigns.access import Viewer
from campaigns.models import System
from rulebook.full_thrust import actions
from rulebook.full_thrust.quality import Command, Crew, Species
from rulebook.full_thrust.state import Core
from ships.filters import RosterFilter
from ships.roster import Roster
from tabletop.demo import switch_on
from tabletop.thrust import play
from tabletop.thrust.muster import Recruit, add_ships

PICKET = [(30, 90, 303), (18, 60, 201), (14, 40, 135)]
RAIDERS = [
    ("Iron Talon", 28, 88, 340, Crew.VETERAN, Command.AVERAGE),
    ("Red Harrow", 16, 52, 205, Crew.REGULAR, Command.AVERAGE),
    ("Cinder Fang", 8, 24, 96, Crew.GREEN, Command.POOR),
]


def add_thrust_battle(viewer: Viewer, chance: Random) -> None:
    switch_on(viewer, System.THRUST)
    scenario = play.Scenario(title="Ambush at Tern's Drift", sides=["Lantern picket", "Kra'Vak raiders"])
    game = play.start(viewer, scenario)
    raiders = [
        Recruit(side=1, name=name, hull=hull, mass=mass, points=points, crew=crew, command=command)
        for name, hull, mass, points, crew, command in RAIDERS
    ]
    raiders = [raider.model_copy(update={"species": Species.KRAVAK}) for raider in raiders]
    for side in (raiders, _picket(viewer)):
        add_ships(viewer, game, [side[0].model_copy(update={"flagship": True}), *side[1:]])
    # Keys follow the order of joining: 1 to 3 are the raiders, and 4 to 6 the picket.
    story: list[tuple[actions.Action, list[int]]] = [
        (actions.RollInitiative(), [5, 2]),
        (actions.MarkHull(ship=5, damage=7), []),
        (actions.MarkHull(ship=2, damage=9), []),
        (actions.RollChecks(), [1, 5]),
        (actions.NextTurn(), []),
        (actions.RollInitiative(), [3, 6]),
        (actions.MarkHull(ship=4, damage=9), []),
        (actions.FailCore(ship=4, system=Core.LIFE_SUPPORT), []),
        (actions.MarkHull(ship=3, damage=8), []),
    ]
    for action, faces in story:
        play.act(viewer, game, action, faces, generator=chance)


def _picket(viewer: Viewer) -> list[Recruit]:
    """Ships of the fleet, made up with quick ones if the fleet is too small."""
    active = Roster(viewer, RosterFilter(status="active", sort="-name"))[:30]
    ships = (ship.id for ship in active if ship.aboard and not (ship.ground or ship.hidden))
    return [
        Recruit(
            side=0, ship=ship, name=None if ship else f"Picket {mass}", hull=hull, mass=mass, points=points
        )
        for hull, mass, points in PICKET
        for ship in [next(ships, None)]
    ]
