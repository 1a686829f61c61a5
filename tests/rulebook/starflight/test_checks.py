from fractions import Fraction
from itertools import product
from random import Random

import pytest
from pydantic import ValidationError

from rulebook.dice import Dice
from rulebook.refusal import Refusal
from rulebook.starflight.checks import Challenge, Method, Progress, attempt, chance, gain_chance
from rulebook.starflight.sheet import HouseRules, Sheet

ROLL, TAKE_50, TAKE_99 = Method


def rating(score=40):
    return Sheet(scores={"stealth": score, "targeting": 25}).rating("stealth", HouseRules())


def check(method, *faces, score=40, **challenge):
    """Stealth 40 in a Navigation of 65 adds 46."""
    return attempt(rating(score), Challenge(skill="stealth", **challenge), method, Dice(Random(0), faces))


@pytest.mark.parametrize(
    ("face", "success", "gain"), [(0, False, 0), (53, False, 0), (54, True, 0), (63, True, 0), (64, True, 1)]
)
def test_meeting_the_dc_succeeds_and_ten_over_gains_a_point(face, success, gain):
    result = check(ROLL, face, difficulty=100)
    assert (result.total, result.success, result.gain) == (face + 46, success, gain)


def test_the_die_stops_at_99():
    with pytest.raises(Refusal, match="0 to 99"):
        check(ROLL, 100, difficulty=100)


def test_circumstances_move_the_dc():
    assert not check(ROLL, 63, difficulty=100, circumstance=10).success
    result = check(ROLL, 44, difficulty=100, circumstance=-10)
    assert result.success
    assert result.working == "44 + 40 Stealth + 6 Navigation = 90 against DC 100 − 10 circumstances = 90"


@pytest.mark.parametrize(("theirs", "success", "gain"), [(57, False, 0), (56, True, 0), (46, True, 1)])
def test_a_tie_wins_an_opposed_check(theirs, success, gain):
    result = check(ROLL, 40, theirs, against="opponent", difficulty=30)
    assert (result.needed, result.success, result.gain) == (theirs + 30, success, gain)


def test_the_app_rolls_for_the_opponent_if_only_one_die_is_typed():
    result = check(ROLL, 40, against="opponent", difficulty=30)
    assert (result.face, result.opponent_face) == (40, Random(0).randint(0, 99))


def test_no_point_is_gained_at_100_or_when_withheld():
    assert [check(ROLL, 99, score=score, difficulty=10).gain for score in (99, 100)] == [1, 0]
    assert check(ROLL, 99, difficulty=10, experience=False).gain == 0


@pytest.mark.parametrize(("method", "total", "minutes"), [(TAKE_50, 96, 3), (TAKE_99, 145, 60)])
def test_taking_a_number_gains_nothing_and_can_fail(method, total, minutes):
    easy = check(method, difficulty=10, minutes=3)
    assert (easy.total, easy.success, easy.gain, easy.minutes) == (total, True, 0, minutes)
    assert not check(method, difficulty=total + 1).success


@pytest.mark.parametrize(
    ("challenge", "message"), [({"against": "opponent"}, "opposed"), ({"short_of_time": True}, "no time")]
)
def test_99_cannot_be_taken_against_an_opponent_or_in_a_hurry(challenge, message):
    with pytest.raises(Refusal, match=message):
        check(TAKE_99, difficulty=0, **challenge)
    assert check(TAKE_50, difficulty=0, **challenge).face == 50


def test_an_impossible_task_always_fails():
    result = check(ROLL, 99, score=100, against="impossible", circumstance=-200)
    assert (result.success, result.gain, result.needed) == (False, 0, None)


def test_a_failure_may_be_retried_unless_the_gm_forbids_it():
    challenge = Challenge(skill="stealth", difficulty=100, minutes=3)
    failed = Progress().after(challenge, check(ROLL, 0, difficulty=100, minutes=3))
    success = check(TAKE_99, difficulty=100, minutes=3)
    done = failed.after(challenge, success)
    assert (done.stage(challenge), done.minutes) == ("done", 63)
    with pytest.raises(Refusal, match="is done"):
        done.after(challenge, success)
    with pytest.raises(Refusal, match="only one attempt"):
        failed.after(challenge.but(retries=False), success)


def test_any_other_task_needs_a_difficulty():
    with pytest.raises(ValidationError, match="Give the DC"):
        Challenge(skill="stealth")


@pytest.mark.parametrize(
    ("against", "difficulty", "method"),
    [
        *product(["dc"], [0, 46, 47, 96, 97, 145, 146], Method),
        *product(["opponent"], [20, 120], [ROLL, TAKE_50]),
        ("impossible", None, ROLL),
    ],
)
def test_the_odds_match_rolling_every_face(against, difficulty, method):
    challenge, rated = Challenge(skill="stealth", against=against, difficulty=difficulty), rating()
    rolls = product(range(100), repeat=(method is ROLL) + (against == "opponent"))
    results = [attempt(rated, challenge, method, Dice(None, faces)) for faces in rolls]
    assert chance(rated, challenge, method) == Fraction(sum(r.success for r in results), len(results))
    assert gain_chance(rated, challenge, method) == Fraction(sum(r.gain for r in results), len(results))
