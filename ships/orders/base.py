import datetime
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, PlainSerializer, WithJsonSchema

from campaigns.api.schema import Id, Input, Label
from campaigns.models import ActingMethod, Campaign
from campaigns.tables import Factions
from rulebook.refusal import Refusal
from rulebook.starfleet import fold, skills
from rulebook.starfleet.cup import Basis, Cup
from rulebook.starfleet.facts import Facts
from rulebook.starfleet.ranks import Rank, parse_rank
from rulebook.starfleet.standing import Career, Standing
from ships.models import Entry, Kind, Officer

ORDERS: dict[str, type["Order"]] = {}
"""Each kind of entry's order, so that a stored entry can be amended."""


def _rank(value: object) -> object:
    try:
        return parse_rank(value) if isinstance(value, str) else value
    except Refusal as refusal:
        raise ValueError(str(refusal)) from refusal


RankName = Annotated[
    Rank,
    BeforeValidator(_rank),
    PlainSerializer(lambda rank: rank.name),
    WithJsonSchema({"type": "string", "enum": list(Rank.__members__)}),
]
SkillLevel = Annotated[int, Field(ge=skills.LOWEST, le=skills.HIGHEST)]
Headcount = Annotated[int, Field(ge=0, le=skills.LARGEST_COMPLEMENT)]
Complement = Annotated[int, Field(ge=1, le=skills.LARGEST_COMPLEMENT)]


class Appointee(Input):
    """Who takes command: an officer by `id`, one by `name`, or with neither the next in the chain.

    A name that one of the ship's officers has means that officer; any other makes a new one.
    """

    id: Id | None = None
    name: Label = ""
    rank: RankName | None = Field(None, description="For a known officer, a different rank is a promotion.")
    executive: bool | None = Field(None, description="Whether they are the designated executive officer.")
    skill: SkillLevel | None = Field(None, description="Their Command skill, in place of rolling it.")
    method: ActingMethod | None = Field(None, description="How an acting captain's skill is found.")
    carry: bool | None = Field(None, description="Whether a newly assigned captain keeps an earlier skill.")


@dataclass(slots=True)
class Scene:
    """Everything that an order may consult, as it was on the order's day."""

    campaign: Campaign
    factions: Factions
    day: datetime.date
    before: Standing | None
    careers: Mapping[int, Career]
    officers: Mapping[int, Officer]
    cup: Cup
    amended: Facts | None = None

    @property
    def standing(self) -> Standing:
        return fold.serving(self.before)

    def roll_crew(self, faction: int, year: int) -> int:
        formula = self.factions.tables(faction).crew_roll(year)
        return skills.bounded(self.cup.skill("crew", formula, Basis(faction, year)))

    def roll_command(self, faction: int, year: int, rank: Rank, *, optional: bool = False) -> int:
        formula = self.factions.tables(faction).command_roll(year, rank)
        return self.cup.skill("command", formula, Basis(faction, year, int(rank)), optional=optional)


class Order(Input):
    KIND: ClassVar[Kind]
    SHARED: ClassVar[set[str]] = set()
    """Fields that are alike in all the orders of a record, so that amending one amends them all."""

    ship: Id

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "KIND" in vars(cls):
            ORDERS[cls.KIND] = cls

    def facts(self, scene: Scene) -> Facts:
        raise NotImplementedError

    @classmethod
    def together(cls, orders: list[Self]) -> list[Self]:
        """Check, and complete, the orders of one record as a group."""
        return orders

    def appointees(self) -> list[Appointee]:
        return [value for value in vars(self).values() if isinstance(value, Appointee)]

    def appoints_acting(self) -> bool:
        """Whether a new officer named here stays in the chain of command afterwards."""
        return False

    def moves_officers(self) -> bool:
        """Whether the facts may change any officer's career."""
        return bool(self.appointees())

    def officers_moved(self) -> Iterable[int] | None:
        return [each.id for each in self.appointees() if each.id] if self.moves_officers() else None

    def changed(self, changes: Mapping[str, Any]) -> Self:
        return self.model_validate({**self.model_dump(), **changes, "ship": self.ship})

    def dump(self) -> str:
        return self.model_dump_json(exclude={"ship"}, exclude_defaults=True)


def load_order(entry: Entry) -> Order:
    return ORDERS[entry.kind].model_validate({**(entry.inputs or {}), "ship": entry.ship_id})


def refuse_repeats(orders: Iterable[Order]) -> None:
    for ship, times in Counter(order.ship for order in orders).most_common(1):
        if times > 1:
            raise RepeatedShip(ship)


class RepeatedShip(Refusal):
    def __init__(self, ship: int) -> None:
        super().__init__(f"Ship number {ship} is listed more than once.")
        self.context = {"ship": ship}
