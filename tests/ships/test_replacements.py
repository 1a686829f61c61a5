import pytest


@pytest.fixture
def alliance(api):
    ship = api.commission("USS Alliance", crew=77, command=70)
    api.post("events", ship=ship, casualty_percent=17, dice=[9, 5])
    return ship


def test_casualties_lower_the_crew_aboard_and_never_the_skill(api, alliance):
    ship = api.ship(alliance)
    assert (ship["crew_skill"], ship["aboard"], ship["crew_penalty"], ship["ship_skill"]) == (78, 367, 5, 72)


def test_the_arithmetic_is_shown_first_and_then_recorded(api, alliance):
    working = "78 × 83% = 65, 69 × 17% = 12; 65 + 12 = 77"
    assert working in api.post("replacements/preview", ship=alliance, count=75, skill=69)["working"]
    assert api.ship(alliance)["crew_skill"] == 78
    api.post("replacements", ship=alliance, count=75, skill=69)
    assert api.ship(alliance)["crew_skill"] == 77
    assert working in api.ledger(alliance)[-1]["working"]


def test_a_preview_gives_the_range_of_dice_not_yet_rolled(api, alliance):
    (forecast,) = api.post("replacements/preview", ship=alliance)["ships"]
    # 65, plus 17% of 51 or of 85.
    assert (forecast["after"]["crew"], forecast["most"]["crew"]) == (74, 79)


def test_more_arrivals_than_vacancies_are_refused(api, alliance):
    assert "76 replacements, but 75 vacancies" in api.refused("replacements", ship=alliance, count=76)


def test_with_nobody_aboard_there_are_no_tests_until_she_is_crewed(api, alliance):
    api.post("battles", ships=[{"ship": alliance, "casualty_percent": 100}])
    assert "Nobody is aboard" in api.refused("events", ship=alliance)
    api.post("replacements", ship=alliance, count=40, skill=60)
    assert api.post("tests", ship=alliance, skill="crew")["target"] == 60 - 35


def test_an_adjustment_is_a_change_and_needs_a_reason(api, alliance):
    assert "reason" in api.refused("adjustments", ship=alliance, crew=1)
    api.post("adjustments", ship=alliance, crew=30, command=-1, complement=-100, reason="Typed wrongly")
    ship = api.ship(alliance)
    assert (ship["crew_skill"], ship["command_skill"], ship["complement"], ship["aboard"]) == (
        95,
        70,
        342,
        342,
    )
    assert "complement would be" in api.refused(
        "adjustments", ship=alliance, complement=-342, reason="Too far"
    )
