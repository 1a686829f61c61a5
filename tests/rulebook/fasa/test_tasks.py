from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest
from pydantic import ValidationError

from rulebook.dice import Dice
from rulebook.fasa.bands import HouseRules, RatingSystem
from rulebook.fasa.sheet import RatedSkill, Sheet
from rulebook.fasa.tasks import (
    Challenge,
    Pace,
    Progress,
    attempt,
    luck_chance,
    new_information,
    prospect,
    roll_luck,
)
from rulebook.refusal import Refusal

THRAG = Sheet(
    characteristics={"intelligence": 76, "luck": 30}, skills=[RatedSkill(name="Shuttle Repair", rating=45)]
)
FRESH = Progress()


def ahead(progress=FRESH, pace="1", skill="shuttle  repair", **challenge):
    return prospect(THRAG, Challenge(skill=skill, **challenge), progress, Pace(pace), HouseRules())


def work(face, progress=FRESH, **options):
    return attempt(ahead(progress, **options), progress, Dice(None, [face]))


@pytest.mark.parametrize(
    ("face", "outcome", "stage"),
    [
        (17, "complete", "done"),
        (37, "minimal", "barely_done"),
        (54, "incomplete", "open"),
        (65, "beyond", "locked"),
        (77, "disaster", "disaster"),
    ],
)
def test_thrag_repairs_the_shuttle(face, outcome, stage):
    progress, result = work(face)
    assert (result.outcome, progress.stage) == (outcome, stage)


def test_each_incomplete_attempt_takes_five_off_up_to_twenty():
    progress, rolls = FRESH, []
    for face in (60, 60, 70, 70, 70, 70):
        progress, result = work(face, progress)
        rolls.append(result.roll)
    assert rolls == [60, 55, 60, 55, 50, 50]


def test_a_failure_in_the_first_system_may_be_retried_with_the_bonus():
    progress, _ = work(100, system="first")
    assert work(66, progress, system="first")[1].outcome == "minimal"


@pytest.mark.parametrize(("pace", "bonus"), [("1", 0), ("1.5", 5), ("2", 10), ("3", 15), ("4", 20)])
def test_extra_time_shares_the_limit_of_twenty(pace, bonus):
    assert ahead(pace=pace).bonus == bonus
    assert ahead(Progress(setbacks=2), pace).bonus == min(20, bonus + 10)


def test_rushing_adds_to_the_roll_and_the_working_shows_it():
    _, result = work(50, pace="1.5", modifier=20)
    assert result.outcome == "beyond"
    assert (
        result.working == "50 − 5 time bonus + 20 modifier = 65 against skill 45, whose average with 76 is 61"
    )


def test_time_follows_proficiency_and_pace_and_adds_up():
    progress, first = work(60, minutes=30)
    progress, second = work(1, progress, minutes=30, pace="2")
    assert (first.minutes, second.minutes, progress.minutes) == (Decimal("28.5"), 57, Decimal("85.5"))
    assert ahead(minutes=30, time_by_average=True).minutes == 24


@pytest.mark.parametrize("face", [45, 70, 99])
def test_new_information_reopens_a_task_with_its_bonus(face):
    progress, _ = work(face, Progress(setbacks=1))
    with pytest.raises(Refusal, match="new information"):
        work(1, progress)
    assert work(50, new_information(progress))[1].roll == 45


def test_a_finished_task_stays_finished():
    progress, _ = work(1)
    with pytest.raises(Refusal, match="is done"):
        work(1, progress)
    with pytest.raises(Refusal, match="not waiting"):
        new_information(progress)


@pytest.mark.parametrize(("face", "lucky"), [(30, True), (31, False)])
def test_luck_is_rolled_once_after_a_disaster(face, lucky):
    progress, _ = roll_luck(THRAG, work(77)[0], Dice(None, [face]))
    assert (progress.lucky, progress.stage, luck_chance(THRAG)) == (lucky, "disaster", Fraction(3, 10))
    for state in (progress, FRESH):
        with pytest.raises(Refusal, match="once, after"):
            roll_luck(THRAG, state, Dice(None, [1]))


@pytest.mark.parametrize(
    ("challenge", "message"),
    [({"skill": "Cooking"}, "no skill"), ({"characteristic": "strength"}, "no Strength")],
)
def test_a_figure_missing_from_the_sheet_is_never_guessed(challenge, message):
    with pytest.raises(Refusal, match=message):
        ahead(**challenge)


def test_a_skill_is_listed_once():
    with pytest.raises(ValidationError, match="listed twice"):
        Sheet(skills=[RatedSkill(name="Law", rating=1), RatedSkill(name="law ", rating=2)])


@pytest.mark.parametrize(
    ("system", "pace", "modifier"), list(product(RatingSystem, ["1", "4"], [-30, 0, 45]))
)
def test_the_odds_match_rolling_every_face(system, pace, modifier):
    options = {"system": system, "pace": pace, "modifier": modifier}
    seen = Counter(work(face, **options)[1].outcome for face in range(1, 101))
    odds = ahead(**options)
    assert {band.outcome: band.chance * 100 for band in odds.bands} == seen
    assert odds.chance * 100 == sum(seen[name] for name in ("complete", "moderate", "success", "minimal"))
