from playwright.sync_api import expect

from tests.support import launch_fleet


def test_the_war_games_tier_follows_the_ships_as_they_are_added(open_page, api, gm, viewer):
    ships = launch_fleet(viewer, 8)
    force = api.post("task-forces", name="Third Fleet")["id"]
    api.post("task-forces/assign", ships=ships[2:], task_force=force)
    page = open_page(gm, "/c/reach/battles/wargame/")
    tier = page.locator(".ladder [aria-current]")
    for ship in ships[:2]:
        page.locator("#pick-ships").fill(f"#{ship}")
        page.locator(f"[data-ship='{ship}']").click()
    expect(tier).to_contain_text("2–6 ships, a 25% chance")
    page.get_by_label("Add a whole task force").select_option(label="Third Fleet")
    expect(tier).to_contain_text("7–12 ships, a 50% chance")

    api.post("status-changes", ship=ships[4], status="lost")
    page.get_by_label("Untracked ships").fill("67")
    expect(tier).to_contain_text("75 or more")
    page.get_by_role("button", name="Leave her out").click()
    expect(tier).to_contain_text("26–74 ships")
    page.get_by_label("Untracked ships").fill("68")
    page.get_by_role("button", name="Run the War Game").dblclick()
    expect(page.locator("main")).to_contain_text("7 of 7 ships gained")
    assert [api.skills(ships[n]) for n in (0, 4, 7)] == [(63, 63), (62, 62), (63, 63)]


def test_a_selection_outlasts_paging_and_gives_each_ship_an_event(open_page, api, gm, viewer):
    ships = launch_fleet(viewer, 60)
    page = open_page(gm, "/c/reach/ships/")
    page.locator(f".pick [value='{ships[0]}']").click()
    page.locator(f".pick [value='{ships[2]}']").click(modifiers=["Shift"])
    page.get_by_role("link", name="Next", exact=True).click()
    page.locator(f".pick [value='{ships[59]}']").click()
    expect(page.locator("#selected")).to_have_text("4 selected (1 on this page)")
    page.get_by_role("button", name="One Event each").click()
    page.get_by_label("Mission").fill("Patrol")
    page.get_by_role("button", name="Add them to the turn").click()
    page.wait_for_url("**/turns/*/")
    (turn,) = api.get("turns")["items"]
    assert [row["ship"] for row in api.get(f"turns/{turn['id']}/rows")["items"]] == [*ships[:3], ships[59]]


def test_a_class_fills_in_the_complement_as_it_is_typed(open_page, gm):
    page = open_page(gm, "/c/reach/ships/classes/")
    page.get_by_label("Name", exact=True).fill("Explorer")
    page.get_by_label("Complement").fill("1,012")
    page.get_by_role("button", name="Create").click()
    expect(page.locator("tbody")).to_contain_text("Explorer")
    page.goto("/c/reach/ships/new/")
    page.locator("[name=ship_class]").fill("explorer")
    expect(page.locator("[name=complement]")).to_have_value("1012")
