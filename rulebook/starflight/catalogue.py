"""The disciplines, attributes and skills. Keys are fixed; a campaign may rename anything."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class Style(StrEnum):
    STARFLIGHT = "starflight"
    RPG = "rpg"


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


DISCIPLINES = {
    "Command": _names("Leadership, Survival, Inspiration, Coordination, Strategy, Security, Logistics"),
    "Science": _names(
        "Astronomy, Biology, Chemistry, Physics, Geology, Meteorology, Archaeology, Anthropology, "
        "Computing, Sensors"
    ),
    "Navigation": _names(
        "Astrogation, Orientation, Marksmanship, Ballistics, Combat Maneuvers, Starship Piloting, "
        "Vehicle Piloting, Stealth, Evasive Maneuvers, Targeting"
    ),
    "Engineering": _names(
        "Damage Control, Drives, Power Systems, Shield Systems, Weapon Systems, Hull Repair, Electronics, "
        "Mechanics, Jury-Rigging, Demolitions"
    ),
    "Communications": _names(
        "Translation, Diplomacy, Negotiation, Intimidation, Deception, Etiquette, Trade, Signals, "
        "Cryptography, Jamming"
    ),
    "Medicine": _names(
        "First Aid, Diagnosis, Surgery, Pharmacology, Toxicology, Pathology, Psychology, Xenomedicine, "
        "Forensics, Intensive Care"
    ),
}
ATTRIBUTES = {
    "Power": _names("Brawling, Lifting, Climbing"),
    "Finesse": _names("Dodge, Balance, Sleight of Hand"),
    "Physique": _names("Stamina, Recovery, Concentration"),
    "Intellect": _names("Knowledge, Reasoning, Memory"),
    "Acumen": _names("Survival, Perception, Intuition"),
    "Charm": _names("Leadership, Persuasion, Performance"),
}
CONFIRMED = {"Command", "Navigation", "Leadership", "Survival", "Dodge", "Brawling"}
CONFIRMED |= {*DISCIPLINES["Navigation"], *ATTRIBUTES}
"""The names known to be the game's. The rest are this project's stand-ins."""


@dataclass(frozen=True, slots=True)
class Term:
    key: str
    name: str
    stand_in: bool


@dataclass(frozen=True, slots=True)
class Group:
    """A discipline or an attribute."""

    term: Term
    skills: tuple[Term, ...]


def catalogue(style: Style, renamed: Mapping[str, str]) -> list[Group]:
    """The groups on a sheet of one style. A skill that an attribute takes leaves its discipline."""
    attributes = ATTRIBUTES if style is Style.RPG else {}
    taken = {skill for skills in attributes.values() for skill in skills}
    disciplines = {name: [s for s in skills if s not in taken] for name, skills in DISCIPLINES.items()}
    return [
        Group(_term(name, renamed), tuple(_term(skill, renamed) for skill in skills))
        for name, skills in (*disciplines.items(), *attributes.items())
    ]


def _term(default: str, renamed: Mapping[str, str]) -> Term:
    key = default.lower().replace(" ", "_").replace("-", "_")
    name = renamed.get(key, default)
    return Term(key, name, stand_in=name == default and default not in CONFIRMED)
