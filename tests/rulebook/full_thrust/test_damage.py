from fractions import Fraction

import pytest

from rulebook.full_thrust.actions import FailCore, MarkHull, Recall, RestoreCore, Surrender, Withdraw
from rulebook.full_thrust.damage import successor_odds
from rulebook.full_thrust.quality import Command
from rulebook.full_thrust.state import Morale
from rulebook.refusal import Refusal
from tests.rulebook.full_thrust.table import after, battle_of, design, lone

BRIDGE_LOST = FailCore(ship=0, system="bridge")


def owed(battle):
    return [(due.ship, due.cause) for due in battle.due]


@pytest.mark.parametrize(
    ("hull", "rows"), [(12, [3, 3, 3, 3]), (14, [4, 4, 3, 3]), (5, [2, 1, 1, 1]), (2, [1, 1]), (1, [1])]
)
def test_the_longer_rows_come_first(hull, rows):
    assert design(hull=hull).rows == rows


@pytest.mark.parametrize(("damage", "checks"), [(2, 0), (3, 1), (7, 1), (11, 1)])
def test_a_volley_causes_one_check_however_many_rows_it_takes(damage, checks):
    assert len(after(lone(), MarkHull(ship=0, damage=damage)).due) == checks


def test_damage_within_a_row_causes_no_check():
    assert after(lone(damage=3), MarkHull(ship=0, damage=5)).due == ()


@pytest.mark.parametrize(("corrected", "checks"), [(2, 0), (3, 1)])
def test_a_correction_drops_a_check_only_if_no_row_was_lost(corrected, checks):
    battle = after(after(lone(), MarkHull(ship=0, damage=7)), MarkHull(ship=0, damage=corrected))
    assert len(battle.due) == checks


def test_each_ship_destroyed_costs_each_ally_still_fighting_a_check():
    battle = after(battle_of(design(), design(), design(), design(), design(side=1)), Withdraw(ship=3))
    battle = after(battle, MarkHull(ship=0, damage=12))
    assert owed(battle) == [(1, "allied_loss"), (2, "allied_loss")]
    battle = after(battle, MarkHull(ship=1, damage=30))
    assert owed(battle) == [(2, "allied_loss"), (2, "allied_loss")]
    assert (battle.ship(1).status, battle.ship(1).damage) == ("destroyed", 12)


@pytest.mark.parametrize(("leaving", "status"), [(Withdraw, "withdrawn"), (Surrender, "surrendered")])
def test_leaving_causes_no_check_even_for_a_flagship(leaving, status):
    battle = battle_of(design(flagship=True), design())
    battle = after(battle.with_ship(battle.ship(0).but(morale=Morale.BROKEN)), leaving(ship=0))
    assert (battle.ship(0).status, battle.due, battle.sides[0].flagship_lost) == (status, (), False)
    with pytest.raises(Refusal, match="out of the battle"):
        after(battle, MarkHull(ship=0, damage=1))


def test_only_a_broken_ship_surrenders():
    with pytest.raises(Refusal, match="Only a Broken ship"):
        after(lone(morale=Morale.SHAKEN), Surrender(ship=0))


@pytest.mark.parametrize("leaving", [Withdraw, Surrender])
def test_broken_kravak_attack_instead_of_leaving(leaving):
    with pytest.raises(Refusal, match="attacks instead"):
        after(lone(species="kravak", morale=Morale.BROKEN), leaving(ship=0))


@pytest.mark.parametrize(("old", "by_face"), [("poor", "PPPPPA"), ("average", "PPAAGG"), ("good", "AGGGGG")])
def test_who_takes_over_a_lost_bridge(old, by_face):
    grades = [after(lone(command=old), BRIDGE_LOST, face).ship(0).in_command for face in range(1, 7)]
    assert "".join(grade[0].upper() for grade in grades) == by_face
    assert successor_odds(Command(old)) == {grade: Fraction(grades.count(grade), 6) for grade in grades}


def test_the_successor_stays_after_the_bridge_is_restored_and_the_cost_does_not_change():
    battle = after(after(lone(), BRIDGE_LOST, 1), RestoreCore(ship=0, system="bridge"))
    assert (battle.ship(0).failed, battle.ship(0).factor, battle.points(0)) == ((), 2, 100)
    assert after(battle, BRIDGE_LOST, 5).ship(0).in_command == "poor"


def test_savasku_stay_at_factor_three_without_a_bridge():
    with pytest.raises(Refusal, match="to spare"):
        after(lone(species="savasku"), BRIDGE_LOST, 1)
    assert after(lone(species="savasku"), BRIDGE_LOST).ship(0).factor == 3


def test_a_core_system_fails_once_and_is_restored_only_if_failed():
    with pytest.raises(Refusal, match="already failed"):
        after(after(lone(), BRIDGE_LOST, 3), BRIDGE_LOST, 3)
    with pytest.raises(Refusal, match="has not failed"):
        after(lone(), RestoreCore(ship=0, system="power_core"))


def test_a_flagship_destroyed_by_mistake_is_brought_back_with_no_check_owed():
    battle = battle_of(design(flagship=True), design())
    battle = after(after(battle, MarkHull(ship=1, damage=3)), MarkHull(ship=0, damage=12))
    battle = after(battle, Recall(ship=0))
    assert (battle.ship(0).status, battle.ship(0).damage) == ("fighting", 11)
    assert [due.cause for due in battle.due] == ["threshold"]
    assert not battle.sides[0].flagship_lost


def test_a_ship_that_left_is_brought_back_as_she_was():
    battle = lone(damage=4)
    assert after(after(battle, Withdraw(ship=0)), Recall(ship=0)) == battle
    with pytest.raises(Refusal, match="still in the battle"):
        after(battle, Recall(ship=0))
