import re

from playwright.sync_api import expect

from campaigns.models import Role
from tests.support import launch_fleet


def cell(page, ship, column):
    return page.locator(f"#ship-{ship} [data-column={column}] :is(input, select)")


def press(page, name):
    page.locator(".bar").get_by_text(name, exact=True).click()


def shows(page, selector, text):
    """Lighter than `expect`, which takes a snapshot of the whole page when it does not match."""
    page.locator(selector, has_text=re.compile(re.escape(text))).wait_for()


def paste(page, text):
    page.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
          document.activeElement.dispatchEvent(event);
        }""",
        text,
    )


def open_draft(open_page, api, user, ships, **options):
    draft = api.post("battle-drafts", ships=[{"ship": ship} for ship in ships])["id"]
    return open_page(user, f"/c/reach/battles/drafts/{draft}/", **options)


def test_three_hundred_ships_go_from_the_roster_to_an_amended_report(open_page, api, gm, viewer):
    ships = launch_fleet(viewer, 300)
    late = api.commission("USS Latecomer")
    page = open_page(gm, "/c/reach/ships/?q=ship")
    page.set_default_timeout(120_000)
    page.locator("#select-matching").click()
    shows(page, "#selected", "300 selected")
    press(page, "Fleet Battle")
    shows(page, "#tally", "300 ships")

    page.locator("[data-heading=title]").fill("Battle of Tessik")
    for ship, column, text in ((0, "side", "Blue"), (200, "side", "Red"), (0, "casualties", "10%")):
        cell(page, ships[ship], column).fill(text)
        page.keyboard.press("Control+d")
        shows(page, "#saved", "Saved")
        assert cell(page, ships[299], column).input_value() == text
    cell(page, ships[1], "destroyed").focus()
    paste(page, "lost\t442\n\tlots\n")
    shows(page, "#tally", "300 ships · 1 lost · 1 to mend")
    page.reload()
    assert cell(page, ships[2], "casualties").input_value() == "lots"

    press(page, "Post")
    shows(page, "#preview", "USS Ship 3 (NCC-3")
    assert api.skills(ships[0]) == (62, 62)
    page.locator("[data-go-to]").click()
    expect(cell(page, ships[2], "casualties")).to_be_focused()
    cell(page, ships[2], "casualties").fill("7")
    press(page, "Preview")
    page.locator("#preview tbody tr").nth(299).wait_for()
    press(page, "Post")
    shows(page, "h1", "Battle of Tessik")
    page.wait_for_load_state()
    expect(page.locator(".tile b")).to_have_text(["300", "1", f"{298 * 44 + 442 + 7:,}", "0"])
    expect(page.locator(".side > p")).to_contain_text(["200 ships", "100 ships"])

    page.get_by_text("Amend in the grid").click()
    page.wait_for_url("**/drafts/*/")
    page.locator("#pick-ships").fill("latecomer")
    page.locator("#search [data-ship]").click()
    shows(page, "#tally", "301 ships · 1 lost")
    page.locator("[data-heading=reason]").fill("She was left out")
    press(page, "Post the amendment")
    shows(page, "#preview", "Check the figures")
    press(page, "Post the amendment")
    shows(page, "h1", "amended")
    assert [api.skills(ship) for ship in (ships[0], ships[1], late)] == [(64, 64), (62, 62), (64, 64)]


def test_a_captain_marked_killed_previewed_and_unmarked_lives_through_a_double_click(open_page, api, gm):
    ship = api.commission(chain=[{"name": "Tovan Rell", "rank": "CDR"}])
    page = open_draft(open_page, api, gm, [ship], width=360)
    cell(page, ship, "fate").select_option("killed")
    expect(cell(page, ship, "successor")).to_have_attribute("placeholder", re.compile("Tovan Rell"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    press(page, "Preview")
    expect(page.locator("#preview")).to_contain_text("Tovan Rell")
    cell(page, ship, "fate").select_option("")
    page.locator(".bar .primary").dblclick()
    expect(page.locator(".kicker")).to_contain_text("Battle report")
    assert (api.ship(ship)["commander"], api.skills(ship)) == ("Captain of USS Halcyon", (64, 64))


def test_two_ships_of_one_name_are_told_apart_in_the_search_and_the_grid(open_page, api, gm):
    first, second = api.commission("USS Tern"), api.commission("USS Tern")
    page = open_draft(open_page, api, gm, [first])
    page.locator("#pick-ships").fill("tern")
    expect(page.locator("#search [data-ship]")).to_contain_text([f"#{first}", f"#{second}"])
    page.locator(f"#search [data-ship='{second}']").click()
    expect(page.locator("#rows th")).to_contain_text([f"#{first}", f"#{second}"])
    cell(page, second, "destroyed").check()
    press(page, "Post")
    expect(page.locator(".kicker")).to_contain_text("Battle report")
    assert [api.ship(ship)["status"] for ship in (first, second)] == ["active", "lost"]


def test_a_fill_is_undone_and_passes_over_rows_that_are_not_shown(open_page, api, gm):
    ships = [api.commission(name) for name in ("USS Alder", "VCS Tor", "USS Tern")]
    page = open_draft(open_page, api, gm, ships)
    sides = [cell(page, ship, "side") for ship in ships]
    sides[2].fill("Green")
    page.locator("#narrow").fill("uss")
    sides[0].fill("Blue")
    press(page, "Fill down")
    expect(sides[2]).to_have_value("Blue")
    expect(sides[1]).to_have_value("")
    press(page, "Undo the fill")
    expect(sides[2]).to_have_value("Green")


def test_what_is_typed_before_the_script_arrives_is_saved(open_page, api, gm):
    ship, held = api.commission(), []
    page = open_draft(open_page, api, gm, [ship])
    page.route("**/battle/grid.js", lambda route: held.append(route))
    with page.expect_request("**/battle/grid.js"):
        page.reload(wait_until="commit")
    cell(page, ship, "casualties").fill("443")
    held[0].continue_()
    expect(page.locator("#rows .problems")).to_contain_text("only 442 are aboard")


def test_cells_typed_while_offline_are_saved_later_and_reach_another_gm(open_page, api, gm, member):
    ship = api.commission()
    page = open_draft(open_page, api, gm, [ship])
    other = open_page(member("second", Role.GM), page.url)
    page.context.set_offline(True)
    cell(page, ship, "casualties").fill("75")
    expect(page.locator("#saved")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect(cell(other, ship, "casualties")).to_have_value("75")
    expect(page.locator("#saved")).to_have_text("Saved")
