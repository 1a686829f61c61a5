"""The d20 table of crises, and what each one is."""

from dataclasses import dataclass
from enum import auto

from rulebook.bridge.state import Crisis, Ship
from rulebook.bridge.terms import CrisisKind, Department, Term


class Urgency(Term):
    IMMEDIATE = auto()
    ACUTE = auto()
    CONTINUING = auto()


@dataclass(frozen=True)
class CrisisRule:
    name: str
    faces: tuple[int, ...]
    urgency: Urgency
    text: str
    destroyed_text: str = ""
    targetable: bool = False
    """Target Systems can cause it."""
    repairable: bool = False
    """It is a disabled system, which Emergency Repairs can restore."""
    breaks: bool = False
    """A second hit destroys the system; other crises stack."""
    department: Department | None = None
    surcharge: int = 0


def _station(name: str, face: int, department: Department, surcharge: int = 1) -> CrisisRule:
    text = f"−2 to {department} actions"
    return _system(name, face, text, f"{text}, which cost {surcharge} CP more", department, surcharge)


def _system(
    name: str, face: int, text: str, destroyed: str, department: Department | None = None, surcharge: int = 0
) -> CrisisRule:
    return CrisisRule(
        name, (face,), Urgency.CONTINUING, text, destroyed, True, True, True, department, surcharge
    )


_K, _ACUTE, _CONTINUING = CrisisKind, Urgency.ACUTE, Urgency.CONTINUING
_CORE = "no warp, −1 Speed, and 2 damage dice fewer for all but torpedoes"
CRISES = {
    _K.BRACE: CrisisRule("Brace for Impact!", (1, 2), Urgency.IMMEDIATE, "everyone is thrown about"),
    _K.COMMUNICATIONS: _station("Communications Disabled", 3, Department.COMMUNICATIONS),
    _K.CREW_LOST: CrisisRule("Crew Lost", (4,), _ACUTE, "a tenth of the complement will fall"),
    _K.FUEL_BLEED: CrisisRule("Fuel Bleed", (5,), _ACUTE, "20% of full Energy will vent", targetable=True),
    _K.HAYWIRE: CrisisRule("Haywire Systems", (6,), _CONTINUING, "−2 CP each round", targetable=True),
    _K.HELM_LOCK: _station("Helm Lock", 7, Department.HELM),
    _K.HULL_BREACH: CrisisRule("Hull Breach", (8, 9), _ACUTE, "the ship will take 1d4 Wounds"),
    _K.IMPULSE: CrisisRule(
        "Impulse Engines Damaged", (10,), _CONTINUING, "−1 Speed",
        "Speed 0, and the helm can only bring weapons to bear", targetable=True, repairable=True,
    ),
    _K.LIFE_SUPPORT: CrisisRule(
        "Life Support Breach", (11,), _ACUTE, "1d6 tenths of life support will be lost", targetable=True
    ),
    _K.NAVIGATION: _station("Navigational Array Disabled", 12, Department.NAVIGATION),
    _K.SENSORS: _station("Sensors Damaged", 13, Department.SCIENCE),
    _K.SHIELD_LOSS: CrisisRule(
        "Shield Loss", (14,), _CONTINUING, "shields are lower by twice Size", "no shields", repairable=True
    ),
    _K.SUPERSTRUCTURE: CrisisRule(
        "Superstructure Damaged", (15,), _CONTINUING, "−{armor} Armor and −{toughness} base Toughness"
    ),
    _K.SYSTEM: _system("System Damaged", 16, "out of action", "out of action"),
    _K.TARGETING: _station("Targeting Decalibration", 17, Department.TACTICAL, surcharge=2),
    _K.WARP_CORE: _system("Warp Core Damaged", 18, _CORE, f"on backup power: {_CORE}"),
    _K.WEAPON: _system(
        "Weapon System Damaged", 19, "half damage, or −4 if it is a tractor beam",
        "it cannot fire, and Emergency Repairs are at −4 for double CP",
    ),
    _K.VIP: CrisisRule("VIP Imperiled", (20,), _ACUTE, "will die at the end of the ship's turn"),
    _K.WARP_DRIVE: CrisisRule("Warp Drive Disabled", (), _CONTINUING, "no warp"),
    _K.DYING: CrisisRule("Officer Dying", (), _ACUTE, "will die unless stabilized"),
}  # fmt: skip

BY_FACE = {face: kind for kind, rule in CRISES.items() for face in rule.faces}
BY_DEPARTMENT = {rule.department: kind for kind, rule in CRISES.items() if rule.department}
MORTAL = (CrisisKind.VIP, CrisisKind.DYING)


def title(crisis: Crisis, ship: Ship | None = None) -> str:
    victim = ship.officer(crisis.subject) if ship and crisis.kind in MORTAL else None
    subject = victim.name if victim else crisis.subject
    return CRISES[crisis.kind].name + (f" ({subject})" if subject else "")


def consequence(crisis: Crisis) -> str:
    rule = CRISES[crisis.kind]
    if crisis.destroyed:
        return f"destroyed: {rule.destroyed_text or rule.text}".format_map(vars(crisis))
    deadline = "" if crisis.due is None else f", at the end of round {crisis.due}"
    return rule.text.format_map(vars(crisis)) + deadline


def has_acute(ship: Ship) -> bool:
    return any(CRISES[crisis.kind].urgency == Urgency.ACUTE for crisis in ship.crises)
