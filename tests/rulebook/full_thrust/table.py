"""A tabletop for the Full Thrust tests."""

from random import Random

from rulebook.dice import Dice
from rulebook.full_thrust import muster
from rulebook.full_thrust.actions import play
from rulebook.full_thrust.state import Battle, Design, Side


def design(**figures):
    return Design(**{"name": "Kestrel", "side": 0, "hull": 12, "mass": 40, "points": 100} | figures)


def battle_of(*designs, sides=2):
    """Ships take the keys 0, 1, 2 and so on."""
    battle = Battle(sides=[Side(name=name) for name in ("Blue", "Red", "Gold")[:sides]])
    for key, each in enumerate(designs):
        battle, _ = muster.join(battle, key, each)
    return battle


def lone(**state):
    """A battle whose one ship is already in some state."""
    battle = battle_of(design(**{name: state.pop(name) for name in Design.model_fields if name in state}))
    return battle.with_ship(battle.ship(0).but(**state))


def typed(*faces):
    return Dice(Random(0), faces)


def after(battle, action, *faces):
    return play(battle, action, typed(*faces))[0]
