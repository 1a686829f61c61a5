from playwright.sync_api import expect


def test_voiding_a_years_old_battle_carries_through_to_today(open_page, api, gm):
    ship = api.commission(crew=70, command=60, date="2360-03-01")
    lost = api.commission("USS Ember", date="2360-03-01")
    rows = [{"ship": ship, "casualties": 42}, {"ship": lost, "destroyed": True}]
    api.post("battles", title="Battle of Karst", date="2363-05-01", ships=rows)
    api.post("events", ship=ship, title="Plague relief", date="2367-02-01", dice=[6, 9])

    page = open_page(gm, f"/c/reach/ships/{ship}/")
    expect(page.locator(".tile > b")).to_have_text(["72", "77", "67", "2372"])
    page.get_by_role("link", name="Battle of Karst").click()
    page.get_by_role("link", name="Void", exact=True).click()
    expect(page.get_by_role("row", name="USS Halcyon")).to_contain_text("77 → 75")
    expect(page.get_by_role("row", name="USS Ember")).to_contain_text("lost → active")
    expect(page.get_by_text("Rolled 69; the target would be 68")).to_be_visible()
    page.get_by_label("Reason").fill("It was only a drill")
    page.get_by_role("button", name="Void").click()

    page.get_by_role("link", name="USS Halcyon").click()
    expect(page.locator(".tile > b")).to_have_text(["70", "75", "65", "2372"])
    expect(page.locator(".tile.crew")).to_contain_text("442 of 442")
    expect(page.locator("tr.struck")).to_contain_text("voided: It was only a drill")
    expect(page.get_by_role("row", name="Plague relief")).to_contain_text("this would have failed")
    assert api.skills(lost) == (67, 67)

    page.get_by_text("As of…").click()
    page.get_by_label("Show her as she was on").fill("2364-06-01")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".tile > b")).to_have_text(["67", "72", "62", "2366"])


def test_an_event_is_undone_from_its_result(open_page, api, gm):
    ship = api.commission()
    page = open_page(gm, "/c/reach/events/", width=360)
    page.get_by_label("Which ship?").press_sequentially("halc")
    page.get_by_role("button", name="USS Halcyon").click()
    page.get_by_label("Your own dice").fill("9 0")
    page.get_by_role("button", name="Roll").dblclick()
    expect(page.locator("#recent")).to_contain_text("failed")
    assert api.skills(ship) == (63, 63)
    page.get_by_role("link", name="Undo").click()
    page.get_by_role("button", name="Void").click()
    expect(page.get_by_text("Reason: Undone")).to_be_visible()
    assert api.skills(ship) == (62, 62)
