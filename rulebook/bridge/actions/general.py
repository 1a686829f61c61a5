"""What any officer can do, and the doctor's one action."""

from rulebook.bridge import crises, effects
from rulebook.bridge.actions.action import Action, Attempt, Choice, Limit, Options
from rulebook.bridge.crisis_table import MORTAL, title
from rulebook.bridge.rolls import Modifier, Result
from rulebook.bridge.state import Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import SKILLS, Department, EffectKind, Trait, signed

MOST_SUPPORT = 4
USUAL_DIFFICULTY = -4


def gain_points(table: Table, ship: Ship, points: int) -> None:
    ship.points += points
    table.tell(ship, f"{signed(points)} CP: the pool has {ship.points}.", "good" if points > 0 else "bad")


def _skills(attempt: Attempt) -> Options:
    officer = attempt.officer
    ranked = sorted(
        SKILLS, key=lambda skill: (not officer.is_trained(skill), -officer.die(skill), skill != Trait.REPAIR)
    )
    return {skill.value: f"{skill.label} d{officer.die(skill)}" for skill in ranked}


def _open_crises(attempt: Attempt) -> Options:
    """The most urgent first."""
    ship = attempt.ship
    ranked = sorted(ship.crises, key=lambda crisis: (not crises.can_strike(crisis.kind), crisis.due or 0))
    return {
        str(crisis.id): title(crisis, ship) + (f", due in round {crisis.due}" if crisis.due else "")
        for crisis in ranked
        if not crisis.destroyed
    }


def _patients(attempt: Attempt) -> Options:
    ship = attempt.ship
    return {str(crisis.id): title(crisis, ship) for crisis in ship.crises if crisis.kind in MORTAL}


def _is_npc(attempt: Attempt) -> str:
    return "" if attempt.officer.pc else "NPC department heads add their point as the round starts."


def _plan(attempt: Attempt, aim: str, note: str) -> str:
    skill = Trait(attempt.chosen("trait")).label
    return f"{attempt.officer.name} would use {skill} to {aim}" + (f": “{note}”." if note else ".")


def _approve(table: Table, attempt: Attempt, note: str) -> int | None:
    text = f"{_plan(attempt, 'go Above and Beyond', note)} Does it help?"
    agreed = table.seat.gm or table.ask_gm(attempt.ship, text, {"yes": "Yes", "no": "No"}) == "yes"
    return 0 if agreed else None


def _set_difficulty(table: Table, attempt: Attempt, note: str) -> int | None:
    """A GM who takes the action sets its difficulty with the action's own modifier."""
    if table.seat.gm:
        return 0
    assert attempt.crisis
    text = f"{_plan(attempt, f'deal with {title(attempt.crisis, attempt.ship)}', note)} How hard is it?"
    labels = {str(level): signed(level) if level else "0" for level in range(0, -9, -1)} | {
        "no": "It cannot work"
    }
    answer = table.ask_gm(attempt.ship, text, labels, default=str(USUAL_DIFFICULTY))
    return None if answer == "no" else int(answer) - USUAL_DIFFICULTY


def _support_given(attempt: Attempt) -> list[Modifier]:
    support = attempt.ship.amount(EffectKind.AIDED, subject=attempt.chosen("crisis"))
    return [Modifier("Support", min(MOST_SUPPORT, support))]


def _deal(table: Table, attempt: Attempt, result: Result) -> None:
    effects.use(attempt.ship, EffectKind.AIDED, subject=attempt.chosen("crisis"))
    if result.success and attempt.crisis:
        crises.resolve(table, attempt.ship, attempt.crisis)


def _aid(table: Table, attempt: Attempt, result: Result) -> None:
    given = -2 if result.critical else result.success + (result.raises > 0)
    if given:
        crisis = attempt.chosen("crisis")
        total = min(MOST_SUPPORT, effects.use(attempt.ship, EffectKind.AIDED, subject=crisis) + given)
        effects.grant(table, attempt.ship, EffectKind.AIDED, total, subject=crisis)


def _treat(table: Table, attempt: Attempt, result: Result) -> None:
    ship, crisis = attempt.ship, attempt.crisis
    assert crisis
    crises.resolve(table, ship, crisis)
    patient = ship.officer(crisis.subject)
    if patient and result.raises:
        patient.wounds = patient.wounds - 1 if patient.wild_card else 0
        table.tell(ship, f"{patient.name} is healed of a Wound, and back on their feet.", "good")


_SKILL = Choice("trait", "Skill", _skills)
_CRISIS = Choice("crisis", "Crisis", _open_crises, "There is no crisis that can be resolved.")

ACTIONS = (
    Action(
        "treat",
        "Treat the Dying",
        Department.MEDICAL,
        0,
        "Stabilize an officer; a raise also heals a Wound. It takes your whole round.",
        _treat,
        traits=(Trait.HEALING,),
        choices=(Choice("crisis", "Patient", _patients, "Nobody is dying."),),
    ),
    Action(
        "do_your_duty",
        "Do Your Duty",
        Department.GENERAL,
        0,
        "Add 1 CP to the pool, with no roll.",
        limit=Limit.ONCE_PER_OFFICER,
        player_ships_only=True,
        obstacle=_is_npc,
        perform=lambda table, attempt: gain_points(table, attempt.ship, 1),
    ),
    Action(
        "above_and_beyond",
        "Above and Beyond",
        Department.GENERAL,
        0,
        "Gain half a skill's die in CP, or lose 1 if you fail. It takes your whole round.",
        lambda table, attempt, result: gain_points(table, attempt.ship, attempt.half_die),
        lambda table, attempt, result: gain_points(table, attempt.ship, -1),
        penalty=-2,
        choices=(_SKILL,),
        player_ships_only=True,
        obstacle=_is_npc,
        ruling=_approve,
    ),
    Action(
        "deal_with_crisis",
        "Deal With a Crisis",
        Department.GENERAL,
        2,
        "Resolve a crisis, at a difficulty that the GM sets. It takes your whole round.",
        _deal,
        _deal,
        penalty=USUAL_DIFFICULTY,
        choices=(_CRISIS, _SKILL),
        modifiers=_support_given,
        ruling=_set_difficulty,
    ),
    Action(
        "aid",
        "Help With a Crisis",
        Department.GENERAL,
        2,
        "+1 to the next attempt on a crisis, or +2 with a raise. It takes your whole round.",
        _aid,
        _aid,
        choices=(_CRISIS, _SKILL),
    ),
)
