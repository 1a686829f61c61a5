import pytest
from playwright.sync_api import expect


@pytest.fixture
def fleet(api):
    api.commission("USS Green", crew=40, command=40)
    api.commission("USS Veteran", crew=55, command=55, date="2350-06-01")
    api.commission("USS Secret", crew=90, command=90, hidden=True)
    api.post("status-changes", ship=api.commission("USS Refit", crew=80, command=80), status="docked")
    api.post("tests", ship=api.commission("USS Headless"), skill="crew", dice=[1, 2], fate="killed")


def ranking(api, **terms):
    return [(row["ship"]["name"], row["target"]) for row in api.get("candidates", **terms)["items"]]


def test_ships_are_ranked_by_todays_target(api, player_api, fleet):
    # USS Veteran has had ten January gains, so 65. Difficult takes off half, rounded up; ICON +1 adds 10.
    expected = [("USS Secret", 58), ("USS Veteran", 45), ("USS Green", 33)]
    assert ranking(api, level="difficult", icon=1, modifier=3) == expected
    assert ranking(player_api, level="difficult", icon=1, modifier=3) == expected[1:]
    assert ranking(api, status="serving")[1] == ("USS Refit", 80)


def test_the_chance_is_the_one_that_the_event_form_shows(api, fleet):
    for row in api.get("candidates", level="extreme", modifier=-4)["items"]:
        assert row["exact"] == api.get(f"ships/{row['ship']['id']}/odds", modifier=-4)["items"][-1]["exact"]


def test_sending_a_ship_carries_the_terms_to_her_event(open_page, gm, fleet):
    page = open_page(gm, "/c/reach/events/who/")
    page.get_by_label("Level").select_option("difficult")
    page.get_by_label("Modifier").fill("3")
    expect(page.get_by_role("row", name="USS Veteran")).to_contain_text("35")
    page.get_by_role("link", name="Send USS Veteran").click()
    page.get_by_label("Your own dice").fill("3 5")
    page.get_by_role("button", name="Roll").click()
    expect(page.locator(".outcome")).to_contain_text("35 against 35")
