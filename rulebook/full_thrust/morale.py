"""The morale check, and the rally and ram checks that are built on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulebook.arithmetic import clamp
from rulebook.dice import Dice
from rulebook.full_thrust.quality import Species
from rulebook.full_thrust.state import Attempt, Battle, Line, Morale, Outcome, Ship, about
from rulebook.refusal import Refusal

Modifier = tuple[str, int]

BY_WHOLE_ROWS: dict[int, Modifier] = {
    3: ("three whole rows", 1),
    2: ("two whole rows", 0),
    1: ("one whole row", -1),
    0: ("no whole row", -2),
}


@dataclass(frozen=True, slots=True)
class Check:
    """Passed by a d6 at or under the target."""

    factor: int
    modifiers: tuple[Modifier, ...]

    @property
    def target(self) -> int:
        return self.factor + sum(amount for _, amount in self.modifiers)

    @property
    def chance(self) -> Fraction:
        return Fraction(clamp(self.target, 0, 6), 6)

    @property
    def working(self) -> str:
        terms = ", ".join(f"{reason} {amount:+}" for reason, amount in self.modifiers)
        return f"factor {self.factor}, {terms} = {self.target}".replace("-", "−")


def morale_check(battle: Battle, ship: Ship, *extra: tuple[str, int, bool]) -> Check:
    """`extra` holds further modifiers, each with whether it applies."""
    hull = BY_WHOLE_ROWS[ship.whole_rows] if ship.damage else ("hull intact", 2)
    others = (
        ("core system failed", -2, bool(ship.failed)),
        ("flagship lost", -2, battle.sides[ship.side].flagship_lost),
        *extra,
    )
    return Check(ship.factor, (hull, *((reason, amount) for reason, amount, applies in others if applies)))


def rally_check(battle: Battle, ship: Ship) -> Check:
    broken = ("Broken", -1, ship.morale is Morale.BROKEN)
    return morale_check(battle, ship, broken, ("Sa'Vasku", 1, ship.species is Species.SAVASKU))


def ram_check(battle: Battle, ship: Ship) -> Check:
    return morale_check(battle, ship, ("ramming", -2, True))


def why_not(battle: Battle, ship: Ship, attempt: Attempt) -> str:
    """What stops a ship from making an attempt now, or nothing."""
    if attempt in ship.attempted:
        return f"{ship.name} has already tried to {attempt} this turn."
    if attempt is Attempt.REPAIR:
        return ""
    if any(check.ship == ship.key for check in battle.due):
        return f"{ship.name} has a morale check to roll first."
    if attempt is Attempt.RALLY and ship.morale is Morale.CONFIDENT:
        return f"{ship.name} is Confident, and has no need to rally."
    if attempt is Attempt.RAM and ship.morale is Morale.BROKEN and ship.species is not Species.KRAVAK:
        return f"{ship.name} is Broken, and cannot ram."
    return ""


def attempting(battle: Battle, key: int, attempt: Attempt) -> Ship:
    """The ship, with this turn's attempt spent."""
    ship = battle.fighting_ship(key)
    if reason := why_not(battle, ship, attempt):
        raise Refusal(reason)
    return ship.but(attempted=(*ship.attempted, attempt))


def roll_due(battle: Battle, dice: Dice, keys: Sequence[int] | None = None) -> Outcome:
    """One d6 for each check of these ships, or of all, in the order that they fell due."""
    rolling = [due for due in battle.due if keys is None or due.ship in keys]
    if not rolling:
        raise Refusal("No morale check is due.")
    lines = []
    for due in rolling:
        before = battle.ship(due.ship)
        check, face = morale_check(battle, before), dice.roll(6)
        after = before if face <= check.target else before.but(morale=before.morale.moved(-1))
        battle = battle.with_ship(after)
        lines.append(_line(after, due.label, check, face, _change(before, after)))
    return battle.but(due=tuple(due for due in battle.due if due not in rolling)), lines


def can_rally(battle: Battle) -> list[Ship]:
    return [ship for ship in battle.ships if ship.fighting and not why_not(battle, ship, Attempt.RALLY)]


def rally(battle: Battle, keys: Sequence[int], dice: Dice) -> Outcome:
    if not keys:
        raise Refusal("No ship can rally now.")
    lines = []
    for key in keys:
        before = attempting(battle, key, Attempt.RALLY)
        check, face = rally_check(battle, before), dice.roll(6)
        after = before.but(morale=before.morale.moved(1)) if face <= check.target else before
        battle = battle.with_ship(after)
        lines.append(_line(after, "Rally", check, face, _change(before, after)))
    return battle, lines


def ram(battle: Battle, key: int, dice: Dice) -> Outcome:
    ship = attempting(battle, key, Attempt.RAM)
    check, face = ram_check(battle, ship), dice.roll(6)
    effect = "may ram" if face <= check.target else "will not ram this turn"
    return battle.with_ship(ship), [_line(ship, "Ram check", check, face, effect)]


def must_attack(ship: Ship) -> bool:
    return ship.species is Species.KRAVAK and ship.morale is not Morale.CONFIDENT


def prey(battle: Battle, ship: Ship) -> list[Ship]:
    """The enemies of at least half its mass. An enraged Kra'Vak ship attacks the nearest."""
    enemies = (other for other in battle.ships if other.fighting and other.side != ship.side)
    return [enemy for enemy in enemies if 2 * enemy.mass >= ship.mass]


def orders(battle: Battle, ship: Ship) -> str:
    """What its morale obliges a ship to do on the table."""
    if not ship.fighting:
        return ""
    broken = ship.morale is Morale.BROKEN
    if must_attack(ship):
        names = ", ".join(enemy.name for enemy in prey(battle, ship)) or "none in sight"
        ramming = ", and ram it if it can" if broken else ""
        return f"Must fire all it can at the nearest enemy of half its mass or more ({names}){ramming}."
    return "Must leave the battle, or surrender if it cannot." if broken else ""


def _change(before: Ship, after: Ship) -> str:
    return f"{'stays' if before.morale is after.morale else 'now'} {after.morale.title()}"


def _line(ship: Ship, what: str, check: Check, face: int, effect: str) -> Line:
    passed = face <= check.target
    text = f"{what} {'passed' if passed else 'failed'}: {effect}"
    return about(ship, text, dice=(face,), working=check.working, good=passed)
