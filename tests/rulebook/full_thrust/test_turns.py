from collections import Counter
from random import Random

import pytest

from rulebook.dice import Dice
from rulebook.full_thrust import actions
from rulebook.full_thrust.actions import MarkHull, NextTurn, RollInitiative, Withdraw, play
from rulebook.full_thrust.damage_control import Job
from rulebook.full_thrust.quality import Command, Crew, Species
from rulebook.full_thrust.state import Battle, Core, Morale
from rulebook.full_thrust.turns import firing_order
from rulebook.refusal import Refusal
from tests.rulebook.full_thrust.table import after, battle_of, design, lone


def order(battle):
    return [(factor, [ship.key for ship in ships]) for factor, ships in firing_order(battle)]


def test_better_crews_fire_first_and_sides_alternate_from_the_winner():
    battle = battle_of(design(), design(), design(side=1), design(crew="veteran"), design(side=1))
    battle = after(after(battle, Withdraw(ship=4)), RollInitiative(), 2, 5)
    assert order(battle) == [(4, [3]), (3, [2, 0, 1])]


@pytest.mark.parametrize("morale", [Morale.SHAKEN, Morale.BROKEN])
def test_lost_morale_counts_one_lower_for_initiative_only(morale):
    battle = lone(morale=morale)
    assert (order(battle), battle.ship(0).factor) == ([(2, [0])], 3)


def test_only_the_sides_that_tie_roll_again():
    assert after(battle_of(sides=3), RollInitiative(), 3, 4, 3, 2, 2, 5, 6).side_order == (1, 2, 0)


def test_initiative_is_rolled_once_a_turn():
    battle = after(lone(), RollInitiative(), 6, 1)
    with pytest.raises(Refusal, match="has been rolled"):
        after(battle, RollInitiative())
    battle = after(after(battle, NextTurn()), RollInitiative(), 1, 6)
    assert (battle.turn, battle.side_order) == (2, (1, 0))


def test_a_turn_cannot_end_with_checks_due():
    with pytest.raises(Refusal, match="checks are due"):
        after(after(lone(), MarkHull(ship=0, damage=3)), NextTurn())


def any_action(random, battle):
    ship, system = random.choice(battle.ships), random.choice(list(Core))
    hit = MarkHull(ship=ship.key, damage=max(0, ship.damage + random.randint(-1, 6)))
    plain = [kind(ship=ship.key) for kind in (actions.Rally, actions.Ram, actions.Surrender, actions.Recall)]
    cores = [kind(ship=ship.key, system=system) for kind in (actions.FailCore, actions.RestoreCore)]
    repair = actions.Repair(ship=ship.key, jobs=[Job(system=system, parties=3), Job(system="Drive")])
    table = [actions.RollChecks(), actions.RallyAll(), RollInitiative(), NextTurn()]
    return random.choice([hit, hit, repair, *plain, *cores, *table])


def test_random_battles_stay_sound_and_survive_being_stored():
    random, played = Random(6), Counter()
    for _ in range(10):
        kinds = {"crew": Crew, "command": Command, "species": Species}
        grades = [{name: random.choice(list(kind)) for name, kind in kinds.items()} for _ in range(6)]
        battle = battle_of(*(design(side=n % 2, hull=random.randint(1, 30), **grades[n]) for n in range(6)))
        for _ in range(200):
            action = any_action(random, battle)
            try:
                battle, lines = play(battle, action, Dice(random))
            except Refusal:
                continue
            played[action.do] += 1
            assert lines
            assert all(battle.ship(due.ship).fighting for due in battle.due)
            assert all((ship.damage == ship.hull) == (ship.status == "destroyed") for ship in battle.ships)
            assert all(ship.factor == 3 for ship in battle.ships if ship.species == "savasku")
            assert Battle.model_validate_json(battle.model_dump_json()) == battle
    assert len(played) == 12


def test_a_battle_has_a_last_turn():
    battle = after(lone().but(turn=999), NextTurn())
    with pytest.raises(Refusal, match="at most 1,000 turns"):
        after(battle, NextTurn())
