import datetime
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulebook.dice import Dice
from rulebook.refusal import Refusal
from rulebook.starfleet import percentile, skills
from rulebook.starfleet.standing import Standing
from rulebook.starfleet.targets import Level, NobodyCommands, Skill, Terms, at_level, icon_points, target


def ship(crew=62, command=62, aboard=100, ground=False):
    return Standing("active", ground, 1, datetime.date(2370, 1, 1), 100, aboard, crew, True, 2372, command)


def test_skill_62_at_the_five_levels():
    assert [at_level(62, level) for level in Level] == [124, 62, 46, 31, 15]


def test_it_is_the_reduction_that_is_rounded():
    assert at_level(61, Level.CHALLENGING) == 46
    assert at_level(63, Level.EXTREME) == 16


def test_icon_bonuses_convert_by_the_table_either_way():
    assert [icon_points(icon) for icon in range(-5, 6)] == [-47, -37, -27, -19, -10, 0, 10, 19, 27, 37, 47]


def test_the_icon_bonus_is_added_after_the_level():
    assert target(ship(), Terms(level=Level.DIFFICULT, icon=2)).number == 50


def test_the_crew_penalty_comes_off_before_the_average():
    short = ship(crew=78, command=61, aboard=75)
    found = target(short, Terms(level=Level.DIFFICULT, modifier=-3, penalties=skills.HOUSE_PENALTIES))
    assert (found.penalty, found.skill, found.levelled, found.number) == (10, 65, 32, 29)


def test_the_gm_may_override_the_penalty_for_one_roll():
    assert target(ship(aboard=10), Terms(penalties=skills.HOUSE_PENALTIES, penalty=0)).number == 62


def test_a_plain_test_uses_one_skill():
    short = ship(crew=70, command=50, aboard=90)
    numbers = [target(short, Terms(skill, penalties=skills.HOUSE_PENALTIES)).number for skill in Skill]
    assert numbers == [58, 65, 50]


def test_a_ground_unit_tests_against_its_unit_skill_alone():
    unit = ship(crew=70, command=None, ground=True)
    assert target(unit, Terms()).number == 70
    with pytest.raises(Refusal, match="no Command skill"):
        target(unit, Terms(Skill.COMMAND))


def test_with_nobody_in_command_only_the_crew_can_be_tested():
    vacant = ship(command=None)
    assert target(vacant, Terms(Skill.CREW)).number == 62
    for skill in (Skill.SHIP, Skill.COMMAND):
        with pytest.raises(NobodyCommands):
            target(vacant, Terms(skill))


@pytest.mark.parametrize(
    ("faces", "result"),
    [
        ((5, 4), 54),
        ((0, 1), 1),
        ((6, 6, 7), 59),
        ((6, 6, 6, 3), 57),
        ((0, 0, 4), 96),
        ((1, 1, 1, 0), 1),
        ((0, 0, 0, 1), 89),
    ],
)
def test_twins_bring_luck(faces, result):
    dice = Dice(random.Random(), faces)
    assert percentile.result(percentile.roll(dice)) == result
    dice.finish()


@pytest.mark.parametrize(
    ("number", "percent"),
    [(-20, 0), (0, 0), (15, 15.4693), (62, 62.7424), (95, 96.3), (98, 99.9), (99, 100), (124, 100)],
)
def test_the_stated_chances(number, percent):
    assert float(percentile.chance(number)) * 100 == pytest.approx(percent, abs=0.00005)


def test_every_chance_matches_an_enumeration_of_the_dice():
    results = Counter()
    rolling = []
    for tens, ones in product(range(10), repeat=2):
        number = int(f"{tens}{ones}") or 100
        if tens == ones:
            rolling.append((number, tens, Fraction(1, 100)))
        else:
            results[number] += Fraction(1, 100)
    while rolling:
        number, twin, weight = rolling.pop()
        for face in range(10):
            left = number - (10 if face == 0 else face)
            if face == twin and left > 1:
                rolling.append((left, twin, weight / 10))
            else:
                results[max(left, 1)] += weight / 10
    assert sum(results.values()) == 1
    for number in range(-2, 103):
        assert percentile.chance(number) == sum(
            weight for result, weight in results.items() if result <= number
        )
