"""Trait rolls: the Wild Die, aces, raises, opposition and Bennies."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulebook.bridge.cards import holds_joker
from rulebook.bridge.combat import Face
from rulebook.bridge.figures import wound_penalty
from rulebook.bridge.sheets import ACE, Edge
from rulebook.bridge.state import CREW, Officer, Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import SKILLS, Trait, counted, signed

TARGET = 4
RAISE = 4
WILD_DIE = 6
JOKER_BONUS = 2
ACE_IGNORES = 2


class Modifier(NamedTuple):
    name: str
    amount: int

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.name}"


@dataclass(frozen=True)
class Check:
    """Who rolls what, and why."""

    ship: Ship
    officer: Officer
    trait: Trait
    purpose: str
    situation: Sequence[Modifier] = ()
    weapon: str = ""

    @property
    def modifiers(self) -> list[Modifier]:
        ship, officer = self.ship, self.officer
        found = [
            Modifier("untrained", 0 if officer.is_trained(self.trait) else -2),
            *self.situation,
            Modifier("ship's Wounds", wound_penalty(ship.wounds) if self.trait in SKILLS else 0),
            Modifier("own Wounds", wound_penalty(officer.wounds)),
            Modifier("Joker", JOKER_BONUS if holds_joker(ship) else 0),
            *{edge.name: Modifier(edge.name, edge.bonus) for edge in self._edges()}.values(),
        ]
        if self.trait == Trait.PILOTING and officer.has(ACE):
            penalties = -sum(modifier.amount for modifier in found if modifier.amount < 0)
            found.append(Modifier(ACE, min(ACE_IGNORES, penalties)))
        return [modifier for modifier in found if modifier.amount]

    def _edges(self) -> list[Edge]:
        leaders = [other for other in self.ship.officers if other.key != self.officer.key and other.is_up]
        edges = [edge for edge in self.officer.edges if not edge.leadership]
        edges += [edge for leader in leaders for edge in leader.edges if edge.leadership]
        weapons = ("", self.weapon.casefold())
        return [e for e in edges if e.trait in (None, self.trait) and e.weapon.casefold() in weapons]


@dataclass(frozen=True)
class Throw:
    trait: list[Face]
    wild: list[Face]

    @property
    def best(self) -> int:
        return max(sum(face.value for face in faces) for faces in (self.trait, self.wild))

    @property
    def is_critical(self) -> bool:
        return bool(self.wild) and self.trait[0].value == self.wild[0].value == 1


@dataclass(frozen=True)
class Result:
    total: int
    critical: bool
    opposition: int | None = None

    @property
    def success(self) -> bool:
        beaten = self.opposition is None or self.total > self.opposition
        return self.total >= TARGET and beaten and not self.critical

    @property
    def raises(self) -> int:
        """Counted from the defender's total, or from 4 if the defender rolled less."""
        return (self.total - max(TARGET, self.opposition or 0)) // RAISE if self.success else 0

    def __str__(self) -> str:
        if not self.success:
            return "critical failure" if self.critical else "failure"
        return f"success with {counted(self.raises, 'raise')}" if self.raises else "success"


def throw(table: Table, ship: Ship, officer: Officer, trait: Trait) -> Throw:
    faces = table.roll_acing(ship, officer.die(trait), opens=True)
    wild = table.roll_acing(ship, WILD_DIE) if officer.wild_card else []
    return Throw(faces, [face.model_copy(update={"wild": True}) for face in wild])


def roll(table: Table, check: Check, *, offer_benny: bool = False, thrown: Throw | None = None) -> Result:
    """Roll against 4."""
    result = _total(table, check, thrown)
    result = _spend_bennies(table, check, result, TARGET, insist=offer_benny)
    _report(table, check, result)
    return result


def oppose(table: Table, check: Check, defence: Check, *, offer_benny: bool = False) -> Result:
    """The actor needs 4 and must beat the defender. Neither side learns the other's total."""
    own, other = _total(table, check), _total(table, defence)
    own = _spend_bennies(table, check, own, max(TARGET, _standing(other) + 1), insist=offer_benny)
    if own.success:
        other = _spend_bennies(table, defence, other, own.total)
    result = Result(own.total, own.critical, _standing(other))
    _report(table, check, result)
    verdict = "fails to resist" if result.success else "resists"
    table.tell(defence.ship, f"{defence.ship.name} {verdict}.", "bad" if result.success else "good")
    return result


def _written(total: int) -> str:
    return str(total).replace("-", "−")


def _standing(defence: Result) -> int:
    return 0 if defence.critical else defence.total


def _total(table: Table, check: Check, thrown: Throw | None = None) -> Result:
    thrown = thrown or throw(table, check.ship, check.officer, check.trait)
    modifiers = check.modifiers
    total = thrown.best + sum(modifier.amount for modifier in modifiers)
    who = check.officer.name + (f" of {check.ship.name}" if check.officer.key == CREW else "")
    table.tell(
        check.ship,
        f"{who}, {check.trait.label} d{check.officer.die(check.trait)} for {check.purpose}: "
        f"{_written(total)}.",
        steps=" ".join([str(thrown.best), *map(str, modifiers)]) if modifiers else "",
        dice=thrown.trait + thrown.wild,
    )
    return Result(total, thrown.is_critical)


def _spend_bennies(
    table: Table, check: Check, result: Result, needed: int, *, insist: bool = False
) -> Result:
    """Offer re-rolls while the roll falls short. The better total stands, but so does a critical failure."""
    officer = check.officer
    while officer.wild_card and officer.bennies and not result.critical and (insist or result.total < needed):
        verdict = "falls short" if result.total < needed else "succeeds"
        text = f"{officer.name}'s {_written(result.total)} for {check.purpose} {verdict}. Spend a Benny?"
        labels = {"keep": "Keep the roll", "benny": f"Spend a Benny ({officer.bennies} left)"}
        if table.ask_officers(check.ship, [officer.key], text, labels, rolls=True) == "keep":
            break
        officer.bennies -= 1
        table.tell(check.ship, f"{officer.name} spends a Benny ({officer.bennies} left).")
        again = _total(table, check)
        if again.critical or again.total > result.total:
            result = again
    return result


def _report(table: Table, check: Check, result: Result) -> None:
    purpose = check.purpose[0].upper() + check.purpose[1:]
    table.tell(check.ship, f"{purpose}: {result}.", "good" if result.success else "bad")
