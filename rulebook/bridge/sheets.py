"""What is written down before a combat: a ship's sheet and an officer's traits."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from rulebook.bridge.terms import ATTRIBUTES, Arc, Department, Trait, WeaponKind
from rulebook.refusal import Refusal

MOST_WEAPONS = 12
MOST_EDGES = 12
SHIELDS_PER_SIZE = 10


def _one_line(text: str) -> str:
    if any(character < " " for character in text):
        raise ValueError("it must be one line of plain text")
    return text


Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200), AfterValidator(_one_line)
]
Remark = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300), AfterValidator(_one_line)]
Figure = Annotated[int, Field(ge=0, le=1000)]
Stock = Annotated[int, Field(ge=0, le=1_000_000)]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Sides = Literal[4, 6, 8, 10, 12]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid")


M = TypeVar("M", bound=BaseModel)


def checked(model: type[M], values: Any, depth: int = 0) -> M:
    """Build a model from what a user gave, or refuse with the field (from `depth` in) and its fault."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        where = (
            " ".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"][depth:])
            .replace("_", " ")
            .capitalize()[:80]
        )
        message = fault["msg"].removeprefix("Value error, ").rstrip(".")
        raise Refusal(f"{where}: {message}." if where else f"{message}.") from error


class Weapon(Model):
    """One weapon, or a linked group that fires as one. With no arc it is a turret."""

    name: Name
    kind: WeaponKind = WeaponKind.BEAM
    arc: Arc | None = None
    dice: int = Field(default=3, ge=1, le=10)
    sides: Sides = 10
    bonus: int = Field(default=0, ge=0, le=100)
    piercing: Figure = 0

    def __str__(self) -> str:
        mount = self.arc or "turret"
        if self.kind == WeaponKind.TRACTOR:
            return f"{self.name} (tractor, {mount})"
        bonus = f"+{self.bonus}" if self.bonus else ""
        piercing = f", AP {self.piercing}" if self.piercing else ""
        return f"{self.name} ({self.dice}d{self.sides}{bonus}{piercing}, {mount})"


class Sheet(Model):
    size: int = Field(ge=1, le=100)
    speed: Figure
    toughness: int = Field(ge=1, le=1000, description="Includes Armor.")
    armor: Figure = 0
    wound_rating: int = Field(default=4, ge=1, le=50)
    shields: Stock | None = Field(default=None, description="Left out, Size × 10.")
    thresholds: dict[Arc, Figure] = Field(default={}, description="An arc left out has a threshold of Size.")
    energy: Stock = 100
    life_support: Stock = Field(default=100, description="In days.")
    stealth: int = Field(
        default=0, ge=0, le=20, description="The penalty to pinpoint the ship while it is hidden."
    )
    base_points: int = Field(default=6, ge=0, le=50, description="Command Points each round as an NPC ship.")
    crew_die: Sides = Field(default=6, description="What the unnamed crew roll.")
    weapons: list[Weapon] = Field(default=[], max_length=MOST_WEAPONS)
    systems: list[Name] = Field(
        default=["Transporters", "Sickbay", "Shuttle bay", "Turbolifts"], min_length=1, max_length=20
    )

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.armor >= self.toughness:
            raise ValueError("Toughness includes Armor, so it must be the greater")
        if len({weapon.name for weapon in self.weapons}) < len(self.weapons):
            raise ValueError("Give each weapon its own name")
        return self

    @property
    def full_shields(self) -> int:
        return self.size * SHIELDS_PER_SIZE if self.shields is None else self.shields

    @property
    def half_size(self) -> int:
        return self.size // 2

    def weapon(self, name: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)


ACE = "Ace"
LEVEL_HEADED = "Level Headed"
MR_FIX_IT = "Mr. Fix It"
QUICK = "Quick"
STEADY_HANDS = "Steady Hands"
TRADEMARK_WEAPON = "Trademark Weapon"

EDGES: dict[str, dict[str, Any]] = {
    ACE: {},
    LEVEL_HEADED: {},
    MR_FIX_IT: {"bonus": 2, "trait": Trait.REPAIR},
    QUICK: {},
    "Scholar": {"bonus": 2, "trait": Trait.SCIENCE},
    STEADY_HANDS: {},
    TRADEMARK_WEAPON: {"bonus": 1, "trait": Trait.SHOOTING},
}


def edge_key(name: str) -> str:
    """Spelling does not matter: Mr Fix-It is Mr. Fix It."""
    return "".join(filter(str.isalnum, name.casefold()))


_USUAL = {edge_key(name): usual for name, usual in EDGES.items()}


class Edge(Model):
    """A bonus to one trait, or to all. A well-known edge needs only its name."""

    name: Name
    bonus: Bonus = 0
    trait: Trait | None = None
    weapon: Remark = Field(default="", description="The bonus counts only with the weapon of this name.")
    leadership: bool = Field(default=False, description="The bonus goes to everyone else aboard.")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        for field, value in _USUAL.get(edge_key(self.name), {}).items():
            if field not in self.model_fields_set:
                setattr(self, field, value)
        if edge_key(self.name) == edge_key(TRADEMARK_WEAPON) and not self.weapon:
            raise ValueError("Name the weapon for Trademark Weapon")
        return self


class Profile(Model):
    """An officer as Savage Worlds sees them."""

    stations: list[Department] = Field(default=[], max_length=len(Department))
    traits: dict[Trait, Sides] = {}
    edges: list[Edge] = Field(default=[], max_length=MOST_EDGES)
    wild_card: bool = True
    bennies: int = Field(default=3, ge=0, le=20)

    def die(self, trait: Trait) -> int:
        return self.traits.get(trait, 4)

    def is_trained(self, trait: Trait) -> bool:
        return trait in self.traits or trait in ATTRIBUTES

    def best(self, traits: tuple[Trait, ...]) -> Trait:
        return max(traits, key=lambda trait: (self.is_trained(trait), self.die(trait)))

    def has(self, edge: str) -> bool:
        return any(edge_key(own.name) == edge_key(edge) for own in self.edges)
