"""Taking an action: the checks, the payment, the roll and the outcome."""

from dataclasses import replace

from rulebook.bridge import effects, figures, rolls
from rulebook.bridge.actions import ACTIONS, conditions
from rulebook.bridge.actions.action import Attempt, Limit, come_out_of_hiding
from rulebook.bridge.combat import Combat, Seat
from rulebook.bridge.commands import Act
from rulebook.bridge.rolls import Check, Modifier, Result
from rulebook.bridge.state import Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import CombatStatus, Department, EffectKind, Trait
from rulebook.refusal import Refusal


def prepare(combat: Combat, seat: Seat, order: Act) -> Attempt:
    """The attempt that an order asks for, or the reason why it cannot be made."""
    ship, action = combat.ship(order.ship), ACTIONS.get(order.action)
    if action is None:
        raise Refusal(f"There is no action called “{order.action}”.")
    officer = ship.officer(order.officer) if order.officer else ship.head(action.department)
    if officer is None:
        raise Refusal(f"That officer is not aboard {ship.name}.")
    if order.modifier and not seat.gm:
        raise Refusal("Only the GM can add a modifier.")
    attempt = Attempt(
        combat, ship, officer, action, order.choices, order.modifier, order.offer_benny, order.ask_for_dice
    )
    blank = replace(attempt, choices={})
    reason = conditions.hindrance(blank, seat, conditions.choices_of(blank))
    if not reason:
        attempt = conditions.completed(attempt)
        reason = action.obstacle(attempt) or conditions.shortfall(
            combat, ship.points, conditions.cost(attempt)
        )
    if reason:
        raise Refusal(f"{action.name}: {reason}")
    return attempt


def take(table: Table, order: Act) -> None:
    attempt = prepare(table.combat, table.seat, order)
    action, trait, thrown = attempt.action, attempt.trait, None
    if action.ruling and trait:
        # Thrown now and shown later, so that mistyped dice come back to the player and not to the GM.
        thrown = rolls.throw(table, attempt.ship, attempt.officer, trait)
        modifier = action.ruling(table, attempt, order.note)
        if modifier is None:
            return
        attempt = replace(attempt, modifier=attempt.modifier + modifier)
    _pay(table, attempt, order.note)
    bonuses = conditions.single_use_bonuses(attempt) if trait else []
    if action.perform:
        action.perform(table, attempt)
    elif trait:
        result = _roll(table, attempt, conditions.check_for(attempt, trait), thrown)
        if outcome := action.succeed if result.success else action.fail:
            outcome(table, attempt, result)
    attempt.ship.effects = [effect for effect in attempt.ship.effects if effect not in bonuses]
    _tally(attempt)


def _pay(table: Table, attempt: Attempt, note: str) -> None:
    action, ship = attempt.action, attempt.ship
    if attempt.chosen("target") or action.resisted_by:
        come_out_of_hiding(table, ship)
    parts, cost = conditions.price(attempt), conditions.cost(attempt)
    ship.points -= cost
    if parts:
        effects.use(ship, EffectKind.SUPPORT, subject=action.department)
    target = f" against {attempt.target.name}" if attempt.chosen("target") else ""
    paid = f" ({cost} CP, leaving {ship.points})" if parts else ""
    steps = [" ".join(map(str, parts)) if len(parts) > 1 else "", f"“{note}”" if note else ""]
    text = f"{attempt.officer.name} of {ship.name}: {action.name}{target}{paid}."
    table.tell(ship, text, steps=" ".join(filter(None, steps)))


def _roll(table: Table, attempt: Attempt, check: Check, thrown: rolls.Throw | None) -> Result:
    opponent = attempt.action.opponent(attempt) if attempt.action.resisted_by else None
    if opponent is None or opponent.status != CombatStatus.FIGHTING:
        return rolls.roll(table, check, offer_benny=attempt.offer_benny, thrown=thrown)
    return rolls.oppose(table, check, _defence(attempt, opponent), offer_benny=attempt.offer_benny)


def _defence(attempt: Attempt, opponent: Ship) -> Check:
    action = attempt.action
    station = Department.HELM if Trait.PILOTING in action.resisted_by else Department.COMMUNICATIONS
    officer = opponent.head(station)
    situation = [
        Modifier("Speed", figures.speed(opponent) if action.adds_speed else 0),
        Modifier("stealth", opponent.sheet.stealth if opponent.hidden else 0),
    ]
    return Check(opponent, officer, officer.best(action.resisted_by), f"resisting {action.name}", situation)


def _tally(attempt: Attempt) -> None:
    key = attempt.action.key
    attempt.officer.taken.append(key)
    per_enemy = attempt.action.limit == Limit.ONCE_PER_ENEMY
    attempt.ship.used.append(f"{key}:{attempt.chosen('target')}" if per_enemy else key)
