"""The game's fixed vocabulary."""

from enum import StrEnum, auto


class Term(StrEnum):
    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Department(Term):
    COMMAND = auto()
    COMMUNICATIONS = auto()
    ENGINEERING = auto()
    HELM = auto()
    NAVIGATION = auto()
    SCIENCE = auto()
    TACTICAL = auto()
    MEDICAL = auto()
    GENERAL = auto()


STATIONS = tuple(department for department in Department if department != Department.GENERAL)
BRIDGE_STATIONS = tuple(station for station in STATIONS if station != Department.MEDICAL)


class Trait(Term):
    AGILITY = auto()
    SMARTS = auto()
    SPIRIT = auto()
    VIGOR = auto()
    ATHLETICS = auto()
    BATTLE = auto()
    ELECTRONICS = auto()
    HACKING = auto()
    HEALING = auto()
    INTIMIDATION = auto()
    NOTICE = auto()
    PERSUASION = auto()
    PILOTING = auto()
    REPAIR = auto()
    SCIENCE = auto()
    SHOOTING = auto()


ATTRIBUTES = (Trait.AGILITY, Trait.SMARTS, Trait.SPIRIT, Trait.VIGOR)
SKILLS = tuple(trait for trait in Trait if trait not in ATTRIBUTES)


class Arc(Term):
    FORWARD = auto()
    AFT = auto()
    PORT = auto()
    STARBOARD = auto()


class WeaponKind(Term):
    BEAM = auto()
    TORPEDO = auto()
    TRACTOR = auto()


class Detail(Term):
    """What a sensor scan can learn."""

    SHIELDS = auto()
    TOUGHNESS = auto()
    SPEED = auto()
    WEAPONS = auto()
    WOUNDS = auto()


class CombatStatus(Term):
    FIGHTING = auto()
    ESCAPED = auto()
    DISABLED = auto()
    DESTROYED = auto()


class CrisisKind(Term):
    BRACE = auto()
    COMMUNICATIONS = auto()
    CREW_LOST = auto()
    FUEL_BLEED = auto()
    HAYWIRE = auto()
    HELM_LOCK = auto()
    HULL_BREACH = auto()
    IMPULSE = auto()
    LIFE_SUPPORT = auto()
    NAVIGATION = auto()
    SENSORS = auto()
    SHIELD_LOSS = auto()
    SUPERSTRUCTURE = auto()
    SYSTEM = auto()
    TARGETING = auto()
    WARP_CORE = auto()
    WEAPON = auto()
    VIP = auto()
    # These two are not on the d20 table, but the crew deals with them in the same way.
    WARP_DRIVE = auto()
    DYING = auto()


class EffectKind(Term):
    SUPPORT = auto()
    CONFUSED = auto()
    COORDINATED = auto()
    ECM_DEFEATED = auto()
    JAMMED = auto()
    GHOST = auto()
    POWERED_SHIELD = auto()
    POWERED_DRIVE = auto()
    POWERED_WEAPON = auto()
    POWERED_STATION = auto()
    BEARING = auto()
    EVADING = auto()
    FOCUSED = auto()
    COURSE = auto()
    ANALYZED = auto()
    CONTACT = auto()
    AIDED = auto()
    UNSTABLE = auto()
    HELD = auto()
    RULING = auto()


class Until(Term):
    """When an effect ends. A turn is that of the ship which made the effect."""

    USED = auto()
    ROUND_ENDS = auto()
    NEXT_TURN_STARTS = auto()
    NEXT_TURN_ENDS = auto()
    THIS_TURN_ENDS = auto()
    REMOVED = auto()


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
