"""Everything that someone can ask of a combat."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rulebook.bridge.sheets import MOST_WEAPONS, Bonus, Model, Name, Profile, Remark, Sheet, Stock
from rulebook.bridge.state import MOST_OFFICERS, Damage, Key
from rulebook.bridge.terms import CrisisKind, Department, Until


class Act(Model):
    """Take an action. Its offer lists the choices; one with a single option may be left out."""

    do: Literal["act"] = "act"
    ship: Key
    action: Name
    officer: Key | None = Field(
        default=None, description="Left out (GM only), the head of the action's department."
    )
    choices: dict[Name, Remark] = Field(default={}, max_length=MOST_WEAPONS + 4)
    note: Remark = ""
    modifier: Bonus = Field(default=0, description="GM only.")
    offer_benny: bool = Field(default=False, description="Offer a Benny even if the roll succeeds.")
    ask_for_dice: bool = Field(
        default=False, description="Where typed dice end before damage or a further shot, ask for more."
    )


class Answer(Model):
    do: Literal["answer"] = "answer"
    question: int
    choice: Name
    note: Remark = ""


class EndTurn(Model):
    do: Literal["end_turn"] = "end_turn"
    ship: Key


class NextRound(Model):
    """Deal the first round, or go on when no ship has a turn."""

    do: Literal["next_round"] = "next_round"


class ActNow(Model):
    """Play a Joker that was held."""

    do: Literal["act_now"] = "act_now"
    ship: Key


class SetOrder(Model):
    do: Literal["set_order"] = "set_order"
    ship: Key
    officers: list[Key] = Field(default=[], max_length=MOST_OFFICERS)


class Pass(Model):
    """Hand over to the next officer in the captain's order."""

    do: Literal["pass"] = "pass"
    ship: Key
    officer: Key


class Recover(Model):
    """Spend a Benny to stop being Shaken."""

    do: Literal["recover"] = "recover"
    ship: Key
    officer: Key


class Override(Model):
    """Set values of a ship, or of one of its officers, crises or effects."""

    do: Literal["override"] = "override"
    ship: Key
    officer: Key | None = None
    crisis: int | None = None
    effect: int | None = None
    values: dict[str, Any]


class SetUp(Model):
    """Set what belongs to the whole combat. A field that is left out stays as it is."""

    do: Literal["set_up"] = "set_up"
    round: int | None = Field(default=None, ge=1, le=10_000, description="Countdowns move with it.")
    real_cards: bool | None = Field(default=None, description="The GM deals, and is asked for each card.")


class GiveTurn(Model):
    """Have a ship act now, whatever her card, and even if she has had her turn."""

    do: Literal["give_turn"] = "give_turn"
    ship: Key


class Inflict(Model):
    do: Literal["inflict"] = "inflict"
    ship: Key
    kind: CrisisKind | None = Field(default=None, description="Left out, it is rolled.")


class Grant(Model):
    """A modifier of the GM's own."""

    do: Literal["grant"] = "grant"
    ship: Key
    amount: Bonus
    department: Department | None = None
    until: Until = Until.ROUND_ENDS


class Clear(Model):
    """Remove a crisis or an effect."""

    do: Literal["clear"] = "clear"
    ship: Key
    notice: int = Field(description="The id of the crisis or effect.")


class Narrate(Model):
    do: Literal["narrate"] = "narrate"
    text: Remark = Field(min_length=1)


class Hand(Model):
    key: Key
    name: Name
    pc: bool = False
    profile: Profile


class AddShip(Model):
    do: Literal["add_ship"] = "add_ship"
    key: Key
    name: Name
    side: Name
    sheet: Sheet
    npc: bool = True
    hidden: bool = False
    complement: Stock = 100
    aboard: Stock | None = None
    damage: Damage = Damage()
    officers: list[Hand] = Field(default=[], max_length=MOST_OFFICERS)


class AddOfficer(Model):
    do: Literal["add_officer"] = "add_officer"
    ship: Key
    officer: Hand


class RemoveShip(Model):
    do: Literal["remove_ship"] = "remove_ship"
    ship: Key


PlayerCommand = Act | Answer | EndTurn | ActNow | SetOrder | Pass | Recover
GmCommand = NextRound | Override | SetUp | GiveTurn | Inflict | Grant | Clear | Narrate | RemoveShip
Command = Annotated[PlayerCommand | GmCommand | AddShip | AddOfficer, Field(discriminator="do")]
