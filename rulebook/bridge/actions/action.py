"""What an action is, and one officer's attempt at it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from rulebook.bridge import effects
from rulebook.bridge.combat import Combat
from rulebook.bridge.rolls import Modifier, Result
from rulebook.bridge.state import Crisis, Officer, Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import Department, EffectKind, Term, Trait

SYSTEMS_DEFENCE = (Trait.ELECTRONICS, Trait.HACKING)


class Limit(Enum):
    """How often in a round."""

    ONCE = auto()
    ONCE_PER_ENEMY = auto()
    ONCE_PER_OFFICER = auto()


@dataclass(frozen=True)
class Attempt:
    """An action with the choices made so far. An offer is an attempt with few or none."""

    combat: Combat
    ship: Ship
    officer: Officer
    action: "Action"
    choices: Mapping[str, str] = field(default_factory=dict)
    modifier: int = 0
    offer_benny: bool = False
    ask_for_dice: bool = False

    def chosen(self, name: str) -> str:
        return self.choices.get(name, "")

    @property
    def target(self) -> Ship:
        return self.combat.ship(self.choices["target"])

    @property
    def crisis(self) -> Crisis | None:
        return next((crisis for crisis in self.ship.crises if str(crisis.id) == self.chosen("crisis")), None)

    @property
    def trait(self) -> Trait | None:
        if self.chosen("trait"):
            return Trait(self.chosen("trait"))
        return self.officer.best(self.action.traits) if self.action.traits else None

    @property
    def half_die(self) -> int:
        return self.officer.die(self.trait or Trait.BATTLE) // 2


Options = dict[str, str]
Outcome = Callable[[Table, Attempt, Result], None]


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    options: Callable[[Attempt], Options]
    lacking: str = ""
    """Why the action is unavailable when there are no options. Without one, the choice is just left out."""
    optional: bool = False
    """Left out, it is the first option."""

    @property
    def sways(self) -> bool:
        """Whether the roll or the cost can depend on it."""
        return self.name in ("target", "weapon", "crisis", "trait", "weakness")


@dataclass(frozen=True)
class Action:
    key: str
    name: str
    department: Department
    cost: int
    summary: str
    succeed: Outcome | None = None
    fail: Outcome | None = None
    traits: tuple[Trait, ...] = ()
    """The officer rolls the best of these."""
    penalty: int = 0
    resisted_by: tuple[Trait, ...] = ()
    adds_speed: bool = False
    limit: Limit | None = None
    choices: tuple[Choice, ...] = ()
    player_ships_only: bool = False
    obstacle: Callable[[Attempt], str] = lambda attempt: ""
    modifiers: Callable[[Attempt], list[Modifier]] = lambda attempt: []
    adjustments: Callable[[Attempt], list[Modifier]] = lambda attempt: []
    """Changes to the cost."""
    more_choices: Callable[[Attempt], list[Choice]] = lambda attempt: []
    opponent: Callable[[Attempt], Ship | None] = lambda attempt: attempt.target
    ruling: Callable[[Table, Attempt, str], int | None] | None = None
    """Asks the GM about the player's plan; returns a modifier, or None if the GM says no."""
    perform: Callable[[Table, Attempt], None] | None = None
    """Takes the place of the one roll."""


def labelled(terms: Iterable[Term]) -> Options:
    return {term.value: term.label for term in terms}


def named(ships: Iterable[Ship]) -> Options:
    return {ship.key: ship.name for ship in ships}


def _enemies(attempt: Attempt) -> Options:
    used, key = attempt.ship.used, attempt.action.key
    once = attempt.action.limit == Limit.ONCE_PER_ENEMY
    return named(e for e in attempt.combat.enemies(attempt.ship) if not (once and f"{key}:{e.key}" in used))


TARGET = Choice("target", "Target", _enemies, "No enemy is in reach.")
FRESH_TARGET = Choice("target", "Target", _enemies, "No enemy is left to try this on this round.")


def bestows(kind: EffectKind, amount: int, raised: int | None = None, *, subject: str = "") -> Outcome:
    """An outcome that puts an effect on the actor's ship, against the target and for the `subject` choice."""

    def outcome(table: Table, attempt: Attempt, result: Result) -> None:
        effects.grant(
            table,
            attempt.ship,
            kind,
            raised if raised and result.raises else amount,
            against=attempt.chosen("target"),
            subject=attempt.chosen(subject),
        )

    return outcome


def come_out_of_hiding(table: Table, ship: Ship) -> None:
    if ship.hidden:
        ship.hidden = False
        table.announce(ship, f"{ship.name} comes out of hiding.", "heading")
