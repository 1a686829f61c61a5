"""What people type fast, or leave half done."""

from playwright.sync_api import expect

from tests.importing import Importer


def test_enter_opens_the_ship_that_was_typed_and_not_an_earlier_match(open_page, api, gm):
    api.commission("Agincourt", ship_class="Apache")
    apache = api.commission("Apache")
    page = open_page(gm, "/c/reach/")
    page.keyboard.type("/a")
    expect(page.locator(".matches")).to_contain_text("Agincourt")
    page.keyboard.type("pache\n")
    page.wait_for_url(f"**/ships/{apache}/")


def test_a_typed_aftermath_is_not_lost_without_asking(open_page, api, gm):
    ship, asked = api.commission(), []
    page = open_page(gm, f"/c/reach/ships/{ship}/")
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.get_by_label("Your own dice").fill("98")
    page.get_by_role("button", name="Roll").click()
    expect(page.locator("#event .outcome")).to_contain_text("98 against")
    page.get_by_label("Casualties").fill("30")
    page.get_by_role("button", name="Another Event").click()
    page.get_by_role("link", name="Officers").click(no_wait_after=True)
    page.get_by_role("button", name="Record the aftermath").click()
    expect(page.locator("#event .told")).to_contain_text("30 casualties")
    page.get_by_role("link", name="Officers").click()
    page.wait_for_url("**/officers/")
    assert asked == ["confirm", "beforeunload"]


def test_back_shows_todays_figures(open_page, api, gm):
    ship = api.commission()
    page = open_page(gm, f"/c/reach/ships/{ship}/")
    page.get_by_role("link", name="Officers").click()
    api.post("shakedowns", ship=ship)
    page.go_back()
    expect(page.locator("#ledger")).to_contain_text("Shakedown")


def test_a_mend_survives_a_change_of_options(open_page, api, gm):
    importer = Importer(api)
    importer.upload("Name,Commissioned\nAlder,Narch 2366")
    page = open_page(gm, f"/c/reach/import/{importer.id}/")
    page.get_by_label("Commissioned, row 2").fill("March 2366")
    page.locator("#id_complement").fill("90")
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_enabled()
    expect(page.locator("#preview")).to_contain_text("1 Mar 2366")


def test_a_gm_sees_a_players_roll_arrive(open_page, api, gm, player_api):
    ship = api.commission(players=["player"])
    turn = api.post("turns", ships=[ship])["id"]
    api.post(f"turns/{turn}/rows/1/hand")
    page = open_page(gm, f"/c/reach/turns/{turn}/")
    expect(page.locator("#row-1")).to_contain_text("with her player")
    player_api.post(f"handed-rolls/{player_api.get('handed-rolls')['items'][0]['id']}")
    expect(page.locator("#row-1")).to_contain_text("rolled by player")
