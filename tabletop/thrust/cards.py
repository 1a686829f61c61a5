"""One ship's prospects: what she owes, what she may try, and the odds of each."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rulebook.full_thrust import damage, damage_control, morale
from rulebook.full_thrust.morale import Check
from rulebook.full_thrust.quality import Command, Species
from rulebook.full_thrust.state import Attempt, Battle, BattleStatus, Due, Ship


@dataclass(frozen=True)
class Card:
    battle: Battle
    ship: Ship

    @cached_property
    def due(self) -> list[Due]:
        return [due for due in self.battle.due if due.ship == self.ship.key]

    @cached_property
    def check(self) -> Check:
        return morale.morale_check(self.battle, self.ship)

    @cached_property
    def rally(self) -> Check | None:
        return morale.rally_check(self.battle, self.ship) if self._may(Attempt.RALLY) else None

    @cached_property
    def ram(self) -> Check | None:
        return morale.ram_check(self.battle, self.ship) if self._may(Attempt.RAM) else None

    @cached_property
    def may_repair(self) -> bool:
        return self._may(Attempt.REPAIR)

    @cached_property
    def may_withdraw(self) -> bool:
        return not damage.why_stay(self.ship, BattleStatus.WITHDRAWN)

    @cached_property
    def may_surrender(self) -> bool:
        return not damage.why_stay(self.ship, BattleStatus.SURRENDERED)

    @cached_property
    def rerolls(self) -> int:
        return damage_control.rerolls(self.ship)

    @cached_property
    def successor_odds(self) -> dict[Command, Fraction]:
        """Who would take over if the bridge were lost."""
        return {} if self.ship.species is Species.SAVASKU else damage.successor_odds(self.ship.in_command)

    @cached_property
    def orders(self) -> str:
        return morale.orders(self.battle, self.ship)

    def _may(self, attempt: Attempt) -> bool:
        return self.ship.fighting and not morale.why_not(self.battle, self.ship, attempt)
