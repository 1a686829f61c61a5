import pytest
from pydantic import ValidationError

from rulebook.full_thrust import muster
from rulebook.full_thrust.actions import MarkHull, Refit, Remove, play
from rulebook.full_thrust.quality import Bands, Command
from rulebook.full_thrust.state import MOST_SHIPS, Morale
from rulebook.refusal import Refusal
from tests.rulebook.full_thrust.table import after, battle_of, design, lone, typed


@pytest.mark.parametrize(
    ("crew", "command", "factor", "points"),
    [
        ("veteran", "good", 5, 350),
        ("veteran", "average", 4, 300),
        ("veteran", "poor", 3, 250),
        ("regular", "good", 4, 300),
        ("regular", "average", 3, 250),
        ("regular", "poor", 2, 200),
        ("green", "good", 3, 250),
        ("green", "average", 2, 200),
        ("green", "poor", 1, 150),
    ],
)
def test_factor_and_cost_of_a_250_point_ship(crew, command, factor, points):
    ship = lone(crew=crew, command=command, points=250).ship(0)
    assert (ship.factor, ship.adjusted_points) == (factor, points)


def test_each_ship_is_rounded_before_its_side_is_totalled():
    veteran = design(points=103, crew="veteran")
    battle = battle_of(veteran, veteran, design(side=1, points=102, crew="veteran"))
    assert (battle.points(0), battle.points(1)) == (248, 122)


@pytest.mark.parametrize(
    ("skill", "crew", "command"),
    [(59, "green", "poor"), (60, "regular", "average"), (79, "regular", "average"), (80, "veteran", "good")],
)
def test_ledger_skills_become_grades(skill, crew, command):
    assert (Bands().crew(skill), Bands().command(skill)) == (crew, command)


def test_a_ship_with_no_commander_is_poor():
    assert Bands().command(None) == "poor"


def test_bands_can_be_moved_but_not_crossed():
    assert Bands(middle=40, top=55).crew(55) == "veteran"
    with pytest.raises(ValidationError, match="cannot begin below"):
        Bands(middle=70, top=69)


def test_savasku_are_always_regular_and_average():
    ship = lone(species="savasku", crew="veteran", command="good").ship(0)
    assert (ship.factor, ship.adjusted_points) == (3, 100)


def test_a_side_has_one_flagship():
    battle = battle_of(design(flagship=True), design(side=1, flagship=True))
    with pytest.raises(Refusal, match="Blue already has a flagship: Kestrel"):
        muster.join(battle, 2, design(flagship=True))


@pytest.mark.parametrize(("key", "side", "message"), [(0, 0, "already in"), (1, 2, "only 2 sides")])
def test_a_ship_joins_once_and_on_a_side_that_exists(key, side, message):
    with pytest.raises(Refusal, match=message):
        muster.join(lone(), key, design(side=side))


def test_a_battle_has_a_limit():
    with pytest.raises(Refusal, match="at most 100"):
        battle_of(*[design()] * (MOST_SHIPS + 1))


def test_a_refit_keeps_the_damage_and_logs_what_changed():
    refit = Refit(ship=0, design=design(crew="green", side=1), morale="shaken")
    battle, [line] = play(lone(damage=2), refit, typed())
    assert (battle.ship(0).damage, battle.ship(0).factor, battle.ship(0).morale) == (2, 2, Morale.SHAKEN)
    assert line.working == "side Blue → Red, crew regular → green, morale confident → shaken"


def test_a_command_grade_set_by_hand_replaces_the_successor():
    battle = after(lone(successor=Command.POOR), Refit(ship=0, design=design(command="good")))
    assert battle.ship(0).in_command == "good"


@pytest.mark.parametrize(("hull", "message"), [(5, "must be larger"), (12, "Nothing about")])
def test_a_refit_cannot_destroy_a_ship_or_do_nothing(hull, message):
    with pytest.raises(Refusal, match=message):
        after(lone(damage=5), Refit(ship=0, design=design(hull=hull)))


def test_a_ship_taken_off_the_table_leaves_no_check_behind():
    battle = after(after(lone(), MarkHull(ship=0, damage=3)), Remove(ship=0))
    assert (battle.ships, battle.due) == ((), ())
