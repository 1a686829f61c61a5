"""House-rule sheets to start from. The source gives no ship statistics."""

from rulebook.bridge.sheets import Sheet, Weapon
from rulebook.bridge.terms import Arc, WeaponKind


def _beams(name: str, dice: int, piercing: int, arc: Arc | None = None) -> Weapon:
    return Weapon(name=name, dice=dice, sides=10, piercing=piercing, arc=arc)


def _torpedoes(dice: int, arc: Arc) -> Weapon:
    name = f"{arc.label} torpedoes"
    return Weapon(name=name, kind=WeaponKind.TORPEDO, dice=dice, sides=12, piercing=6, arc=arc)


_TRACTOR = Weapon(name="Tractor beam", kind=WeaponKind.TRACTOR)

PRESETS = {
    "Raider": Sheet(
        size=6, speed=7, toughness=15, armor=4, wound_rating=3, energy=60, life_support=30, stealth=2,
        base_points=4, weapons=[_beams("Pulse cannons", 4, 4, Arc.FORWARD), _beams("Point defense", 3, 2)],
    ),
    "Frigate": Sheet(
        size=8, speed=6, toughness=18, armor=5, wound_rating=4, energy=100, life_support=90,
        base_points=5, weapons=[_beams("Beam array", 4, 4), _torpedoes(4, Arc.FORWARD)],
    ),
    "Cruiser": Sheet(
        size=10, speed=5, toughness=21, armor=6, wound_rating=5, energy=200, life_support=365,
        base_points=6, crew_die=8,
        weapons=[_beams("Beam array", 5, 4), _torpedoes(5, Arc.FORWARD), _torpedoes(4, Arc.AFT), _TRACTOR],
    ),
    "Battleship": Sheet(
        size=14, speed=4, toughness=26, armor=8, wound_rating=6, energy=300, life_support=365,
        base_points=8, crew_die=8,
        weapons=[
            _beams("Main battery", 6, 6), _beams("Port battery", 5, 4, Arc.PORT),
            _beams("Starboard battery", 5, 4, Arc.STARBOARD), _torpedoes(6, Arc.FORWARD), _TRACTOR,
        ],
    ),
    "Freighter": Sheet(
        size=10, speed=3, toughness=16, armor=2, wound_rating=4, shields=40, energy=120, life_support=180,
        base_points=3, crew_die=4, weapons=[_beams("Point defense", 3, 2)],
    ),
}  # fmt: skip
