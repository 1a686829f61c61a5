"""An officer's actions as they stand now: cost, roll, choices, and the reason when one cannot be taken."""

from dataclasses import replace

from rulebook.bridge.actions import ACTIONS, conditions
from rulebook.bridge.actions.action import Attempt, Choice
from rulebook.bridge.combat import Combat, Seat
from rulebook.bridge.rolls import Modifier
from rulebook.bridge.sheets import Model
from rulebook.bridge.state import Officer, Ship
from rulebook.bridge.terms import Department, Trait


class OfferedChoice(Model):
    name: str
    label: str
    options: dict[str, str]


class Offer(Model):
    action: str
    name: str
    department: Department
    summary: str
    actor: str
    cost: int
    price: list[str]
    roll: str
    modifier: int
    modifiers: list[str]
    opposed: bool
    explained: bool
    choices: list[OfferedChoice]
    reason: str


def offers(combat: Combat, seat: Seat, ship: Ship, officer: Officer | None = None) -> list[Offer]:
    """With no officer: every action that the ship could take, each by the head of its department."""
    pc = officer is not None and officer.pc
    return [
        _offer(Attempt(combat, ship, officer or ship.head(action.department), action), seat)
        for action in ACTIONS.values()
        if (officer is None or action.department in (Department.GENERAL, *officer.stations))
        and not (
            action.player_ships_only and (ship.npc or (action.department == Department.GENERAL and not pc))
        )
    ]


def _offer(blank: Attempt, seat: Seat) -> Offer:
    action, choices = blank.action, conditions.choices_of(blank)
    settled = {c.name: next(iter(options)) for c, options in choices if len(options) == 1 or c.optional}
    attempt = replace(blank, choices=settled)
    costs = [conditions.cost(_with(attempt, c, value)) for c, options in choices for value in options]
    cheapest = min(costs, default=conditions.cost(attempt))
    modifiers, trait = _modifiers(attempt), attempt.trait
    chooses_skill = any(choice.name == "trait" for choice, _ in choices)
    return Offer(
        action=action.key,
        name=action.name,
        department=action.department,
        summary=action.summary,
        actor=attempt.officer.name,
        cost=conditions.cost(attempt),
        price=[str(part) for part in conditions.price(attempt)],
        roll=f"{trait.label} d{attempt.officer.die(trait)}"
        if trait
        else "Any skill"
        if chooses_skill
        else "",
        modifier=sum(modifier.amount for modifier in modifiers),
        modifiers=[str(modifier) for modifier in modifiers],
        opposed=bool(action.resisted_by),
        explained=action.ruling is not None,
        choices=[_offered(attempt, choice, options) for choice, options in choices],
        reason=conditions.hindrance(blank, seat)
        or conditions.shortfall(blank.combat, blank.ship.points, cheapest),
    )


def _with(attempt: Attempt, choice: Choice, value: str) -> Attempt:
    return replace(attempt, choices={**attempt.choices, choice.name: value})


def _modifiers(attempt: Attempt) -> list[Modifier]:
    if attempt.trait:
        return conditions.check_for(attempt, attempt.trait).modifiers
    if not any(choice.name == "trait" for choice in attempt.action.choices):
        return []
    # The skill is not chosen yet: show what holds whichever it is.
    some, other = (conditions.check_for(attempt, skill).modifiers for skill in (Trait.REPAIR, Trait.NOTICE))
    return [modifier for modifier in some if modifier in other and modifier.name != "untrained"]


def _offered(attempt: Attempt, choice: Choice, options: dict[str, str]) -> OfferedChoice:
    """Each option's label says what choosing it would change."""
    modifiers, cost, labels = _modifiers(attempt), conditions.cost(attempt), {}
    for value, label in options.items():
        variant = _with(attempt, choice, value)
        notes = [str(modifier) for modifier in _modifiers(variant) if modifier not in modifiers]
        if conditions.cost(variant) != cost:
            notes.append(f"{conditions.cost(variant)} CP")
        labels[value] = " · ".join([label, *notes])
    return OfferedChoice(name=choice.name, label=choice.label, options=labels)
