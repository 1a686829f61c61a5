"""The terms on which an attempt is made today: its cost, its modifiers, and what forbids it."""

from dataclasses import replace

from rulebook.bridge import figures
from rulebook.bridge.actions.action import Attempt, Choice, Limit, Options
from rulebook.bridge.combat import Combat, Seat
from rulebook.bridge.crisis_table import BY_DEPARTMENT, CRISES
from rulebook.bridge.damage import EXCLUSIVE
from rulebook.bridge.effects import EFFECTS
from rulebook.bridge.rolls import Check, Modifier
from rulebook.bridge.sheets import STEADY_HANDS
from rulebook.bridge.state import Effect
from rulebook.bridge.terms import Department, EffectKind, Trait, Until
from rulebook.refusal import Refusal

SUPPORT_SAVES = 2
OPEN_QUESTION = "A question is waiting for its answer."


def price(attempt: Attempt) -> list[Modifier]:
    """The parts of the cost, in the order that they apply."""
    action, ship = attempt.action, attempt.ship
    parts = [Modifier("base", action.cost), *action.adjustments(attempt)]
    kind = BY_DEPARTMENT.get(action.department)
    if kind and ship.has_lost(kind):
        parts.append(Modifier("destroyed system", CRISES[kind].surcharge))
    if ship.under(EffectKind.SUPPORT, subject=action.department):
        parts.append(Modifier("Support Department", -min(SUPPORT_SAVES, sum(part.amount for part in parts))))
    return [part for part in parts if part.amount]


def cost(attempt: Attempt) -> int:
    return sum(part.amount for part in price(attempt))


def single_use_bonuses(attempt: Attempt) -> list[Effect]:
    department = attempt.action.department
    kinds = (EffectKind.COORDINATED, EffectKind.POWERED_STATION)
    found = [attempt.ship.under(kind, subject=department) for kind in kinds]
    return [*filter(None, found), *(ruling for ruling in _rulings(attempt) if ruling.until == Until.USED)]


def _rulings(attempt: Attempt) -> list[Effect]:
    subjects = ("", attempt.action.department)
    return [e for e in attempt.ship.effects if e.kind == EffectKind.RULING and e.subject in subjects]


def check_for(attempt: Attempt, trait: Trait) -> Check:
    action, ship = attempt.action, attempt.ship
    kind = BY_DEPARTMENT.get(action.department)
    bonuses = single_use_bonuses(attempt) + [e for e in _rulings(attempt) if e.until != Until.USED]
    unstable = ship.under(EffectKind.UNSTABLE)
    if unstable and unstable.until == Until.THIS_TURN_ENDS and not attempt.officer.has(STEADY_HANDS):
        bonuses.append(unstable)
    situation = [
        Modifier(action.name, action.penalty),
        Modifier("Speed", figures.speed(ship) if action.adds_speed else 0),
        *action.modifiers(attempt),
        *([Modifier(CRISES[kind].name, -2)] if kind and ship.suffering(kind) else []),
        *(Modifier(EFFECTS[effect.kind].name, effect.amount) for effect in bonuses),
        Modifier("emergency life support", -2 if figures.is_on_emergency_life_support(ship) else 0),
        Modifier("GM's call", attempt.modifier),
    ]
    return Check(ship, attempt.officer, trait, action.name, situation, attempt.chosen("weapon"))


def choices_of(attempt: Attempt) -> list[tuple[Choice, Options]]:
    """The choices that the action needs now, each with its options."""
    choices = [*attempt.action.choices, *attempt.action.more_choices(attempt)]
    offered = [(choice, choice.options(attempt)) for choice in choices]
    return [(choice, options) for choice, options in offered if options or choice.lacking]


def completed(attempt: Attempt) -> Attempt:
    """The attempt with every choice checked, and those that need no thought filled in."""
    made = {}
    for choice, options in choices_of(attempt):
        value = attempt.chosen(choice.name)
        if not value and (len(options) == 1 or choice.optional):
            value = next(iter(options))
        if value not in options:
            raise Refusal(f"{choice.label}: choose one of {', '.join(options.values())}.")
        made[choice.name] = value
    if spare := sorted(attempt.choices.keys() - made.keys()):
        raise Refusal(f"{attempt.action.name} has no choice called “{spare[0]}” now.")
    return replace(attempt, choices=made)


def hindrance(attempt: Attempt, seat: Seat, choices: list[tuple[Choice, Options]]) -> str:
    """Why the attempt cannot be made whatever it costs, or nothing."""
    lacking = (choice.lacking for choice, options in choices if not options)
    return (
        _unfit(attempt)
        or _out_of_turn(attempt, seat)
        or _spent(attempt)
        or attempt.action.obstacle(attempt)
        or next(lacking, "")
    )


def shortfall(combat: Combat, points: int, needed: int) -> str:
    if needed and needed > points:
        return f"It needs {needed} CP, and the pool has {points}.".replace("-", "−")
    return OPEN_QUESTION if combat.paused else ""


def _unfit(attempt: Attempt) -> str:
    action, ship, officer = attempt.action, attempt.ship, attempt.officer
    is_named = ship.officer(officer.key) is officer
    if is_named and action.department not in (Department.GENERAL, *officer.stations):
        return f"{officer.name} does not head {action.department.label}."
    if action.player_ships_only and ship.npc:
        return "An NPC ship makes no Command Points and takes no crisis by choice."
    if not officer.is_up:
        return f"{officer.name} is {'dead' if officer.dead else 'incapacitated'}."
    return f"{officer.name} is Shaken." if officer.shaken else ""


def _out_of_turn(attempt: Attempt, seat: Seat) -> str:
    ship, officer = attempt.ship, attempt.officer
    if attempt.combat.acting is not ship:
        return f"It is not the turn of {ship.name}."
    called = ship.called
    if called and called is not officer and not seat.gm and Department.COMMAND not in officer.stations:
        return f"The captain has called on {called.name} first."
    return ""


def _spent(attempt: Attempt) -> str:
    action, officer = attempt.action, attempt.officer
    if action.limit == Limit.ONCE and action.key in attempt.ship.used:
        return "It can be done once a round, and has been."
    if action.limit == Limit.ONCE_PER_OFFICER and action.key in officer.taken:
        return f"{officer.name} has done that this round."
    exclusive = [key for key, excusable in EXCLUSIVE.items() if not (excusable and officer.excused)]
    if any(key in exclusive for key in officer.taken):
        return f"{officer.name} can do nothing else this round."
    if action.key in exclusive and officer.taken:
        return f"It takes a whole round, and {officer.name} has already acted."
    return ""
