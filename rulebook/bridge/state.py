"""A ship in combat, and all that is aboard or wrong with it.

Ships and officers are known by keys that mean something only within their combat.
"""

from typing import Annotated

from pydantic import Field, StringConstraints

from rulebook.bridge.sheets import Figure, Model, Name, Profile, Sheet, Stock
from rulebook.bridge.terms import Arc, CombatStatus, CrisisKind, Department, Detail, EffectKind, Trait, Until

CREW = "crew"
MOST_OFFICERS = 20
MORTAL_WOUNDS = 4
ESCAPE_POINTS = 3
LONGEST_READING = 50_000
LAST_ROUND = 100_000

Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_-]{1,20}$")]
Tally = Annotated[list[Name], Field(max_length=10_000)]
Round = Annotated[int, Field(ge=0, le=LAST_ROUND)]
Card = Annotated[int, Field(ge=0, le=53)]


class Officer(Profile):
    key: Key
    name: Name
    pc: bool = False
    wounds: int = Field(default=0, ge=0, le=MORTAL_WOUNDS)
    shaken: bool = False
    dead: bool = False
    taken: Tally = Field(default=[], description="The actions taken this round.")
    excused: bool = Field(
        default=False, description="The GM allows other actions beside a crisis, this round."
    )

    @property
    def is_incapacitated(self) -> bool:
        return self.wounds >= (MORTAL_WOUNDS if self.wild_card else 1)

    @property
    def is_up(self) -> bool:
        return not (self.dead or self.is_incapacitated)


class Crisis(Model):
    id: int
    kind: CrisisKind
    subject: str = Field(default="", description="The weapon or system, or the key of the officer.")
    due: Round | None = Field(default=None, description="The round at whose end it strikes.")
    destroyed: bool = False
    armor: Figure = 0
    toughness: Figure = 0


class Effect(Model):
    id: int
    kind: EffectKind
    source: str
    until: Until
    amount: int = Field(default=0, ge=-1_000_000, le=1_000_000)
    against: str = ""
    subject: str = Field(default="", description="The department, arc, weapon or crisis that it is for.")


class Reading(Model):
    round: int
    text: str = Field(max_length=LONGEST_READING)


class Damage(Model):
    """What a ship carries from one combat to the next."""

    wounds: Figure = 0
    energy_lost: Stock = 0
    life_support_lost: Stock = 0
    crises: list[Crisis] = []


class Ship(Model):
    key: Key
    name: Name
    side: Name
    sheet: Sheet
    npc: bool = True
    hidden: bool = False
    escaped: bool = False
    status: CombatStatus = CombatStatus.FIGHTING
    asks_on_every_hit: bool = False
    officers: list[Officer] = Field(default=[], max_length=MOST_OFFICERS)

    wounds: Figure = 0
    patched: Figure = Field(default=0, description="Wounds held shut by Damage Control.")
    patch_attempts: Figure = 0
    shields: Stock = 0
    energy: Stock = 0
    life_support: Stock = 0
    crises: list[Crisis] = []
    effects: list[Effect] = []

    complement: Stock = 0
    aboard: Stock = Field(default=0, description="Crew fit for duty.")
    crew_lost: Stock = 0
    crew_injured: Stock = 0
    crew_shaken: Stock = 0
    shaken_until: Round = 0

    facing: dict[Key, Arc] = Field(
        default={}, description="The arc turned to each enemy; forward unless given."
    )
    escape: dict[Key, Annotated[int, Field(ge=0, le=ESCAPE_POINTS)]] = {}
    scans: dict[str, dict[Detail, Reading]] = Field(
        default={}, description="What each side has learned of it."
    )
    order: list[str] = Field(
        default=[], description="The captain's order of officers. Empty: anyone may act."
    )

    card: Card | None = None
    points: int = Field(default=0, ge=-10_000, le=10_000)
    began: bool = False
    used: Tally = Field(default=[], description="Actions taken this round, some with their target.")
    fired: Tally = []
    passed: Tally = []

    @property
    def crew(self) -> Officer:
        """The unnamed crew, who man any station that has no officer."""
        traits = dict.fromkeys(Trait, self.sheet.crew_die)
        return Officer(key=CREW, name="The crew", traits=traits, wild_card=False, bennies=0)

    @property
    def pcs(self) -> list[Officer]:
        return [officer for officer in self.officers if officer.pc and officer.is_up]

    def officer(self, key: str) -> Officer | None:
        return next((officer for officer in self.officers if officer.key == key), None)

    def head(self, department: Department) -> Officer:
        heads = (officer for officer in self.officers if department in officer.stations and officer.is_up)
        return next(heads, None) or self.crew

    @property
    def deciders(self) -> list[str]:
        """Who speaks for the ship: its captain or, if no player is that, any of its players."""
        captain = self.head(Department.COMMAND)
        return [captain.key] if captain.pc else [officer.key for officer in self.pcs]

    @property
    def called(self) -> Officer | None:
        """Whose place it is in the captain's order."""
        able = {officer.key: officer for officer in self.pcs if not officer.shaken}
        return next((able[key] for key in self.order if key in able and key not in self.passed), None)

    def suffering(self, kind: CrisisKind, subject: str | None = None) -> list[Crisis]:
        return [c for c in self.crises if c.kind == kind and subject in (None, c.subject)]

    def has_lost(self, kind: CrisisKind, subject: str | None = None) -> bool:
        return any(crisis.destroyed for crisis in self.suffering(kind, subject))

    def under(self, kind: EffectKind, *, against: str = "", subject: str = "") -> Effect | None:
        wanted = (kind, against, subject)
        return next((e for e in self.effects if (e.kind, e.against, e.subject) == wanted), None)

    def amount(self, kind: EffectKind, *, against: str = "", subject: str = "") -> int:
        effect = self.under(kind, against=against, subject=subject)
        return effect.amount if effect else 0

    def arc_toward(self, enemy: "Ship") -> Arc:
        return self.facing.get(enemy.key, Arc.FORWARD)
