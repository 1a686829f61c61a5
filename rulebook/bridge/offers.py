"""An officer's actions as they stand now: cost, roll, choices, and the reason when one cannot be taken."""

from dataclasses import replace
from typing import NamedTuple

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
    wild_die: bool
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
    cost, modifiers, trait = conditions.cost(attempt), _modifiers(attempt), attempt.trait
    variants = [
        {value: _variant(attempt, c, value, cost, modifiers) for value in options} for c, options in choices
    ]
    cheapest = min((variant.cost for each in variants for variant in each.values()), default=cost)
    chooses_skill = any(choice.name == "trait" for choice, _ in choices)
    return Offer(
        action=action.key,
        name=action.name,
        department=action.department,
        summary=action.summary,
        actor=attempt.officer.name,
        cost=cost,
        price=[str(part) for part in conditions.price(attempt)],
        roll=f"{trait.label} d{attempt.officer.die(trait)}"
        if trait
        else "Any skill"
        if chooses_skill
        else "",
        wild_die=attempt.officer.wild_card,
        modifier=sum(modifier.amount for modifier in modifiers),
        modifiers=[str(modifier) for modifier in modifiers],
        opposed=bool(action.resisted_by),
        explained=action.ruling is not None,
        choices=[_offered(*pair, each) for pair, each in zip(choices, variants, strict=True)],
        reason=conditions.hindrance(blank, seat, choices)
        or conditions.shortfall(blank.combat, blank.ship.points, cheapest),
    )


class _Variant(NamedTuple):
    cost: int
    changes: list[str]


def _variant(attempt: Attempt, choice: Choice, value: str, cost: int, modifiers: list[Modifier]) -> _Variant:
    """What one option would cost, and how it differs from the offer's own `cost` and `modifiers`."""
    if not choice.sways or attempt.chosen(choice.name) == value:
        return _Variant(cost, [])
    chosen = replace(attempt, choices={**attempt.choices, choice.name: value})
    own_cost = conditions.cost(chosen)
    changes = [str(modifier) for modifier in _modifiers(chosen) if modifier not in modifiers]
    return _Variant(own_cost, changes + [f"{own_cost} CP"] * (own_cost != cost))


def _modifiers(attempt: Attempt) -> list[Modifier]:
    if attempt.trait:
        return conditions.check_for(attempt, attempt.trait).modifiers
    if not any(choice.name == "trait" for choice in attempt.action.choices):
        return []
    # The skill is not chosen yet: show what holds whichever it is.
    some, other = (conditions.check_for(attempt, skill).modifiers for skill in (Trait.REPAIR, Trait.NOTICE))
    return [modifier for modifier in some if modifier in other and modifier.name != "untrained"]


def _offered(choice: Choice, options: dict[str, str], variants: dict[str, _Variant]) -> OfferedChoice:
    labels = {value: " · ".join([label, *variants[value].changes]) for value, label in options.items()}
    return OfferedChoice(name=choice.name, label=choice.label, options=labels)
