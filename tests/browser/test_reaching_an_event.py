import pytest
from playwright.sync_api import expect

STARTS = {360: ["ships/", "events/", "battles/", "log/"], 1400: ["", "ships/new/", "turns/", "settings/"]}


@pytest.mark.parametrize("width", STARTS)
def test_an_event_takes_a_search_and_three_clicks(open_page, api, gm, width):
    api.commission("USS Ember")
    ship = api.commission()
    page = open_page(gm, "/c/reach/", width=width)
    for start in STARTS[width]:
        page.goto(f"/c/reach/{start}")
        page.get_by_label("Find a ship").fill("halc")
        page.get_by_role("search").get_by_role("link", name="USS Halcyon").click()
        page.get_by_role("radio", name="Difficult").click()
        page.get_by_role("button", name="Roll").click()
        expect(page.locator("#event .told")).to_contain_text("Difficult")
    expect(page.locator("#ledger").get_by_role("row", name="Difficult")).to_have_count(len(STARTS[width]))
    assert page.url.endswith(f"/ships/{ship}/")
