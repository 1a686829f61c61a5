"""Everything that can be done in a battle under way, as data that a form or the API can send."""

from typing import Annotated, Literal

from pydantic import Field

from rulebook.dice import Dice
from rulebook.full_thrust import damage, damage_control, morale, muster, turns
from rulebook.full_thrust.damage_control import MOST_JOBS, Job
from rulebook.full_thrust.state import (
    MOST_HULL,
    MOST_SHIPS,
    Battle,
    BattleStatus,
    Cause,
    Core,
    Design,
    Morale,
    Outcome,
)
from rulebook.value import Value


class ShipAction(Value):
    ship: int


class MarkHull(ShipAction):
    do: Literal["mark_hull"] = "mark_hull"
    damage: int = Field(ge=0, le=MOST_HULL)

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return damage.mark_hull(battle, self.ship, self.damage)


class FailCore(ShipAction):
    do: Literal["fail_core"] = "fail_core"
    system: Core

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return damage.fail_core(battle, self.ship, self.system, dice)


class RestoreCore(ShipAction):
    do: Literal["restore_core"] = "restore_core"
    system: Core

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return damage.restore_core(battle, self.ship, self.system)


class Repair(ShipAction):
    do: Literal["repair"] = "repair"
    jobs: tuple[Job, ...] = Field(min_length=1, max_length=MOST_JOBS)
    decline_rerolls: bool = False

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return damage_control.repair(battle, self.ship, self.jobs, dice, decline=self.decline_rerolls)


class Rally(ShipAction):
    do: Literal["rally"] = "rally"

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return morale.rally(battle, [self.ship], dice)


class Ram(ShipAction):
    do: Literal["ram"] = "ram"

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return morale.ram(battle, self.ship, dice)


class Withdraw(ShipAction):
    do: Literal["withdraw"] = "withdraw"

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return damage.leave(battle, self.ship, BattleStatus.WITHDRAWN)


class Surrender(ShipAction):
    do: Literal["surrender"] = "surrender"

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return damage.leave(battle, self.ship, BattleStatus.SURRENDERED)


class Recall(ShipAction):
    do: Literal["recall"] = "recall"

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return damage.recall(battle, self.ship)


class Refit(ShipAction):
    do: Literal["refit"] = "refit"
    design: Design
    morale: Morale | None = None

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return muster.refit(battle, self.ship, self.design, self.morale)


class Remove(ShipAction):
    do: Literal["remove"] = "remove"

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return muster.remove(battle, self.ship)


class RollChecks(Value):
    do: Literal["roll_checks"] = "roll_checks"
    ships: tuple[int, ...] | None = Field(None, max_length=MOST_SHIPS, description="By default, all.")

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return morale.roll_due(battle, dice, self.ships)


class Waive(ShipAction):
    do: Literal["waive"] = "waive"
    cause: Cause

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return muster.waive(battle, self.ship, self.cause)


class RallyAll(Value):
    do: Literal["rally_all"] = "rally_all"

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return morale.rally(battle, [ship.key for ship in morale.can_rally(battle)], dice)


class RollInitiative(Value):
    do: Literal["roll_initiative"] = "roll_initiative"

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return turns.roll_initiative(battle, dice)


class NextTurn(Value):
    do: Literal["next_turn"] = "next_turn"

    def apply(self, battle: Battle, dice: Dice) -> Outcome:
        return turns.next_turn(battle)


Action = Annotated[
    MarkHull
    | FailCore
    | RestoreCore
    | Repair
    | Rally
    | Ram
    | Withdraw
    | Surrender
    | Recall
    | Refit
    | Remove
    | RollChecks
    | Waive
    | RallyAll
    | RollInitiative
    | NextTurn,
    Field(discriminator="do"),
]


def play(battle: Battle, action: Action, dice: Dice) -> Outcome:
    outcome = action.apply(battle, dice)
    dice.finish()
    return outcome
