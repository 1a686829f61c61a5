import random
from datetime import date

import pytest

from rulebook.dice import Dice
from rulebook.starfleet.cup import Cup
from rulebook.starfleet.gains import Gain, event_stake, first_january, war_game_tier
from rulebook.starfleet.targets import Level


def settle(stake, *faces, ground=False):
    dice = Dice(random.Random(), faces)
    gain = stake.settle(Cup(dice), ground=ground)
    dice.finish()
    return gain.command, gain.crew


@pytest.mark.parametrize(
    ("level", "success", "d2", "points"),
    [
        (Level.SIMPLE, True, (), (0, 0)),
        (Level.SIMPLE, False, (1,), (1, 0)),
        (Level.SIMPLE, False, (2,), (0, 1)),
        (Level.ROUTINE, True, (), (0, 0)),
        (Level.ROUTINE, False, (), (1, 1)),
        (Level.CHALLENGING, True, (), (1, 1)),
        (Level.CHALLENGING, False, (), (1, 2)),
        (Level.DIFFICULT, True, (), (1, 1)),
        (Level.DIFFICULT, False, (), (2, 2)),
        (Level.EXTREME, True, (), (2, 2)),
        (Level.EXTREME, False, (1,), (3, 2)),
        (Level.EXTREME, False, (2,), (2, 3)),
    ],
)
def test_an_event_s_points(level, success, d2, points):
    assert settle(event_stake(level, success=success), *d2) == points


def test_a_ground_unit_takes_the_point_at_random_with_no_die():
    assert settle(event_stake(Level.EXTREME, success=False), ground=True)[1] == 3


@pytest.mark.parametrize(("size", "percent"), [(2, 25), (6, 25), (7, 50), (12, 50), (13, 75), (25, 75)])
def test_a_small_war_game_is_a_chance_of_one_point(size, percent):
    assert settle(war_game_tier(size), percent, 2) == (0, 1)
    assert settle(war_game_tier(size), percent + 1) == (0, 0)


def test_a_large_war_game_is_certain():
    assert settle(war_game_tier(26), 1) == settle(war_game_tier(74), 1) == (1, 0)
    assert war_game_tier(75).settle(Cup(Dice(random.Random())), ground=False) == Gain(1, 1)
    assert war_game_tier(1) is None


@pytest.mark.parametrize(
    ("computed", "year"),
    [
        (date(2360, 5, 1), 2362),
        (date(2361, 12, 31), 2362),
        (date(2362, 1, 1), 2364),
        (date(2363, 6, 1), 2364),
    ],
)
def test_the_next_january_is_an_even_number_of_years_from_commissioning(computed, year):
    assert first_january(date(2360, 5, 1), after=computed) == year
