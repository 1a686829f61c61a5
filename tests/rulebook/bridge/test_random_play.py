"""Whole combats of random legal moves."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from rulebook.bridge import figures
from rulebook.bridge.actions import ACTIONS, conditions
from rulebook.bridge.actions.action import Attempt
from rulebook.bridge.combat import GM, Combat
from rulebook.bridge.commands import Act, ActNow, AddShip, Answer, EndTurn, Inflict, NextRound
from rulebook.bridge.engine import play
from rulebook.bridge.floor import can_act_now
from rulebook.bridge.offers import offers
from rulebook.bridge.presets import PRESETS
from rulebook.bridge.terms import STATIONS, CombatStatus
from rulebook.bridge.turns import takes_turns
from rulebook.bridge.view import look
from rulebook.refusal import Refusal
from tests.rulebook.bridge.scene import officer, seat

CREW = 60


def opening(rng):
    sheets = list(PRESETS.values())
    officers = [
        officer(station, bennies=rng.randint(0, 2)) for station in rng.sample(STATIONS, rng.randint(2, 8))
    ]
    yield AddShip(
        key="us", name="Us", side="A", sheet=rng.choice(sheets), npc=False, complement=CREW, officers=officers
    )
    for number in range(rng.randint(1, 3)):
        side, hidden = "B" if number == 0 else rng.choice("ABC"), rng.random() < 0.3
        yield AddShip(
            key=f"n{number}", name="Foe", side=side, sheet=rng.choice(sheets), hidden=hidden, complement=CREW
        )


def next_move(rng, combat):
    if combat.paused:
        question = combat.paused.question
        return GM, Answer(question=question.id, choice=rng.choice(question.options).value)
    ship, luck = combat.acting, rng.random()
    if ship is None:
        return GM, NextRound()
    if jokers := [other for other in combat.ships if can_act_now(combat.turns, other) and luck < 0.5]:
        return GM, ActNow(ship=jokers[0].key)
    if luck < 0.08:
        return GM, Inflict(
            ship=rng.choice([s for s in combat.ships if s.status != CombatStatus.DESTROYED]).key
        )
    actor = rng.choice(ship.officers) if ship.officers else None
    by = seat(actor.key) if actor else GM
    open_now = [offer for offer in offers(combat, by, ship, actor) if not offer.reason]
    if not open_now or luck > 0.93:
        return GM, EndTurn(ship=ship.key)
    offer = rng.choice(open_now)
    choices = {choice.name: rng.choice(list(choice.options)) for choice in offer.choices}
    check_labels(combat, ship, actor, offer, choices)
    return by, Act(ship=ship.key, officer=actor and actor.key, action=offer.action, choices=choices)


def check_labels(combat, ship, actor, offer, choices):
    """An offer does not work out the options of a choice that cannot sway the cost or the roll."""
    action = ACTIONS[offer.action]
    for choice in offer.choices:
        picked = {choice.name: choices[choice.name]}
        blank = Attempt(combat, ship, actor or ship.head(action.department), action)
        if not next(each for each, _ in conditions.choices_of(blank) if each.name == choice.name).sways:
            attempt = replace(blank, choices=picked)
            assert conditions.price(attempt) == conditions.price(blank)
            assert action.modifiers(attempt) == action.modifiers(blank)


def check_invariants(before, command, combat):
    assert Combat.model_validate_json(combat.model_dump_json()) == combat
    assert len(set(combat.turns)) == len(combat.turns)
    held = [ship.card for ship in combat.ships if ship.card is not None]
    assert len({*held, *combat.deck}) == len(held) + len(combat.deck)
    for ship in combat.ships:
        assert 0 <= ship.shields <= figures.most_shields(ship)
        assert ship.aboard + ship.crew_lost + ship.crew_injured == CREW
        assert len(set(ship.fired)) == len(ship.fired)
        assert all(
            ship.used.count(once) <= 1 for once in ("crew_crisis", "keep_it_together", "into_the_fire")
        )
        assert (ship.status == CombatStatus.DESTROYED) == (ship.wounds == 2 * ship.sheet.wound_rating)
        assert all(crisis.due >= combat.round for crisis in ship.crises if crisis.due is not None)
    if not combat.paused:
        assert combat.acting is None or takes_turns(combat.acting)
    if isinstance(command, Act) and combat.round == before.round and command.action != "above_and_beyond":
        assert combat.ship(command.ship).points >= min(0, before.ship(command.ship).points)
    assert all(
        ship.side == "A" or not (ship.hidden or ship.interior) for ship in look(combat, _player(combat)).ships
    )


def _player(combat):
    return seat(combat.ships[0].officers[0].key)


def fight(seed, moves):
    rng, combat, taken = random.Random(seed), Combat(), set()
    for command in opening(rng):
        combat = play(combat, GM, command, rng).combat
    for _ in range(moves):
        by, command = next_move(rng, combat)
        before = combat
        # Two choices of an open action may not go together; any other move must be accepted.
        with suppress(*([Refusal] if isinstance(command, Act) and command.choices else [])):
            combat = play(combat, by, command, rng).combat
            taken.add(getattr(command, "action", None))
        check_invariants(before, command, combat)
    return combat, taken


@pytest.mark.parametrize("seed", range(12))
def test_random_play_keeps_every_invariant_and_never_sticks(seed):
    combat, taken = fight(seed, 120)
    assert combat.round >= 4
    assert len(taken & ACTIONS.keys()) >= 5
