from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook.fasa.bands import HouseRules, RatingSystem, gray, scale
from rulebook.fasa.proficiency import proficiency


def bands(skill, characteristic, system=RatingSystem.SECOND, shift=0, **rules):
    found = scale(system, skill, characteristic, HouseRules(**rules)).bands(shift)
    return ", ".join(f"{band.outcome} {band.first}-{band.last}" for band in found)


def test_gray_is_the_average_rounded_up():
    assert (gray(45, 76), gray(80, 50)) == (61, 65)


def test_thrags_bands():
    assert bands(45, 76) == (
        "complete 1-17, moderate 18-34, minimal 35-45, incomplete 46-61, beyond 62-76, disaster 77-100"
    )


def test_franklins_gray_area_widens_his_minimal_band():
    assert bands(80, 50) == "complete 1-32, moderate 33-64, minimal 65-80, beyond 81-95, disaster 96-100"


def test_the_first_system_rolls_against_the_average():
    assert bands(45, 76, RatingSystem.FIRST) == "success 1-50, minimal 51-61, failure 62-100"


def test_the_complete_share_rounds_up_and_is_a_house_rule():
    assert bands(46, 76).startswith("complete 1-18, moderate 19-35")
    assert bands(45, 76, complete_percent=10).startswith("complete 1-4, moderate 5-34")
    assert bands(45, 76, complete_percent=0).startswith("moderate 1-34")


def test_a_bonus_cannot_take_a_roll_below_one():
    assert bands(5, 45, shift=-20) == "minimal 1-25, incomplete 26-45, beyond 46-60, disaster 61-100"


@given(st.sampled_from(RatingSystem), st.integers(0, 200), st.integers(0, 200), st.integers(-120, 100))
def test_the_bands_give_every_face_the_outcome_that_rolling_it_would(system, skill, characteristic, shift):
    found = scale(system, skill, characteristic, HouseRules())
    drawn = [(face, band.outcome) for band in found.bands(shift) for face in range(band.first, band.last + 1)]
    assert drawn == [(face, found.outcome(max(1, face + shift))) for face in range(1, 101)]


def test_a_penalty_can_take_a_roll_over_100():
    assert bands(100, 100, shift=20).endswith("minimal 70-80, beyond 81-95, disaster 96-100")


@pytest.mark.parametrize(
    ("group", "first", "last", "times"),
    [
        ("I Basic", 10, 24, "4.5 3 2"),
        ("II Average", 25, 39, "1.75 1.5 1.25"),
        ("III Professional", 40, 59, "1 0.95 0.9 0.85"),
        ("IV Master", 60, 79, "0.8 0.75 0.7 0.65"),
        ("V Expert", 80, 94, "0.6 0.55 0.5"),
        ("VI Exceptional", 95, 104, "0.45 0.4"),
    ],
)
def test_every_rating_takes_the_highest_row_at_or_under_it(group, first, last, times):
    found = [proficiency(rating) for rating in range(first, last + 1)]
    assert {each.group for each in found} == {group}
    assert [each.time for each in found] == [Decimal(time) for time in times.split() for _ in range(5)]


@pytest.mark.parametrize(
    ("rating", "group"), [(0, "Unskilled"), (1, "0 Semi-skilled"), (9, "0 Semi-skilled")]
)
def test_time_under_a_rating_of_10_is_the_gms_call(rating, group):
    assert (proficiency(rating).group, proficiency(rating).time) == (group, None)
