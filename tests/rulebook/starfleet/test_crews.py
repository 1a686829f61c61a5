import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook.starfleet.skills import (
    HOUSE_PENALTIES,
    blend,
    casualties_from_percent,
    crew_penalty,
    ship_skill,
)

SKILLS = st.integers(1, 95)


def test_the_alliance_takes_on_replacements():
    assert casualties_from_percent(17, 442, 442) == 75
    mix = blend(367, 78, 75, 69)
    assert (mix.veteran_share, mix.arriving_share) == (83, 17)
    assert (mix.veteran_part, mix.arriving_part, mix.skill) == (65, 12, 77)


def test_rounding_never_lifts_a_crew_above_both_groups():
    assert blend(50, 75, 50, 75).skill == 75


def test_an_empty_ship_takes_the_newcomers_skill():
    assert blend(0, 90, 40, 60).skill == 60


@given(st.integers(0, 10**6), SKILLS, st.integers(1, 10**6), SKILLS)
def test_a_blend_lies_between_the_two_skills_and_near_their_true_mean(aboard, veterans, arriving, newcomers):
    skill = blend(aboard, veterans, arriving, newcomers).skill
    assert min(veterans, newcomers) <= skill <= max(veterans, newcomers)
    assert abs(skill - (aboard * veterans + arriving * newcomers) / (aboard + arriving)) <= 1.5


@pytest.mark.parametrize(
    ("missing", "penalty"),
    [(0, 0), (99, 0), (100, 5), (249, 5), (250, 10), (499, 10), (500, 20), (750, 35), (1000, 35)],
)
def test_the_house_crew_penalty(missing, penalty):
    assert crew_penalty(HOUSE_PENALTIES, 1000 - missing, 1000) == penalty


def test_an_emptied_table_gives_no_penalty():
    assert crew_penalty([], 1, 1000) == 0


def test_ship_skill_rounds_up_and_counts_a_penalised_crew_as_at_least_one():
    assert ship_skill(70, 0, 75) == 73
    assert ship_skill(20, 35, 61) == 31
