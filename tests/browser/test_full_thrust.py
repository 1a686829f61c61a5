import pytest
from playwright.sync_api import expect

from tests.layout import check_layout
from tests.tabletop.thrust.table import Table


@pytest.fixture(autouse=True)
def thrust(campaign):
    campaign.systems = ["thrust"]
    campaign.save()


def card(page, name):
    return page.locator(".ship-card", has=page.get_by_role("heading", name=name))


def test_a_battle_on_a_phone_from_set_up_to_the_ledger(open_page, api, gm):
    ships = [api.commission(crew=85, command=85), api.commission("USS Ember")]
    page = open_page(gm, "/c/reach/ships/", width=360)
    page.get_by_role("link", name="Full Thrust").click()
    for label, text in (("Title", "Karst"), ("Side 1", "Picket"), ("Side 2", "Raiders")):
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Choose the ships").click()

    def add():
        for label, figure in (("Hull boxes", "12"), ("Mass", "40"), ("Points (NPV)", "250")):
            page.get_by_label(label).fill(figure)
        page.get_by_label("Flagship").check()
        page.get_by_role("button", name="Add to the side").click()

    for name in ("Halcyon", "Ember"):
        page.get_by_label("Ships", exact=True).press_sequentially(name)
        page.get_by_role("button", name=f"USS {name}").click()
    add()
    expect(page.locator(".side-0")).to_contain_text("2 ships · 600 points")
    page.get_by_label("Add", exact=True).select_option("quick")
    page.get_by_label("Side").select_option("Raiders")
    page.get_by_label("Name", exact=True).fill("Talon")
    page.get_by_label("Species").select_option("Kra'Vak")
    add()
    expect(page.locator(".side-1")).to_contain_text("1 ship · 250 points")
    page.get_by_role("link", name="To the table").click()

    def roll(button, dice):
        page.get_by_label("Your own dice").fill(dice)
        page.get_by_role("button", name=button).click()
        expect(page.get_by_label("Your own dice")).to_have_value("")

    ember, talon = card(page, "USS Ember"), card(page, "Talon")
    roll("Roll initiative", "2 5")
    expect(page.locator("#firing-order li")).to_have_text(["USS Halcyon", "Talon", "USS Ember"])
    ember.get_by_label("Box 6").click()
    expect(ember).to_contain_text("1 morale check due: 50%")
    talon.get_by_label("Box 9").click()
    expect(page.locator("#due")).to_contain_text("factor 3, one whole row −1 = 2")
    check_layout(page)
    roll("Roll 2 checks", "4 3")
    expect(page.locator(".ship-card .condition")).to_have_text(["Confident", "Shaken", "Shaken"])
    expect(talon).to_contain_text("Must fire all it can")

    talon.get_by_label("Box 12").click()
    expect(talon.locator(".condition")).to_have_text("Destroyed")
    page.get_by_role("button", name="Undo").click()
    expect(talon.locator(".lost")).to_have_count(9)

    ember.get_by_role("button", name="Power core").click()
    expect(ember.get_by_role("button", name="Rally")).to_contain_text("16.7%")
    ember.get_by_role("link", name="Repair").click()
    page.get_by_label("Parties on system 1", exact=True).select_option("3")
    expect(page.locator("#odds")).to_contain_text("50%")
    page.get_by_label("Your own dice").fill("4")
    page.get_by_role("button", name="Roll the repairs").click()
    expect(ember).to_contain_text("Power core repaired")

    ember.get_by_label("Box 10").click()
    expect(ember).to_contain_text("1 morale check due")
    roll("Roll 1 check", "2")
    ember.get_by_role("button", name="Surrender").click()
    expect(ember.locator(".condition")).to_have_text("Surrendered")

    page.get_by_role("link", name="Close…").click()
    expect(page.locator("#preview")).to_contain_text("USS Ember surrendered")
    page.get_by_label("Her fate").select_option("lost")
    page.get_by_label("Casualties").first.fill("12")
    expect(page.locator("#preview")).to_contain_text("430")
    check_layout(page)
    page.get_by_role("button", name="Close the battle").click()
    page.get_by_role("link", name="See its Fleet Battle").click()
    expect(page.get_by_role("heading", name="Karst")).to_be_visible()
    assert (api.skills(ships[0]), api.ship(ships[0])["aboard"]) == ((87, 87), 430)
    assert api.ship(ships[1])["status"] == "lost"


def test_a_player_follows_the_battle_and_marks_damage_from_the_keyboard(open_page, api, player):
    ship, table = api.commission(), Table(api)
    api.patch(f"ships/{ship}", players=["player"])
    key, enemy = table.add(ship), table.add("Talon", 1)
    page = open_page(player, table.page, scheme="light")
    page.get_by_label("Box 1", exact=True).focus()
    for press in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(press)
    expect(card(page, "USS Halcyon").locator(".lost")).to_have_count(5)
    expect(page.get_by_label("Box 5")).to_be_focused()

    page.get_by_label("Your own dice").fill("4")
    table.act("mark_hull", ship=enemy, damage=2)
    expect(card(page, "Talon").locator(".lost")).to_have_count(2, timeout=20_000)
    check_layout(page)
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("Threshold check failed: now Shaken")
    assert (table.ship(key)["damage"], table.log()[0]["lines"][0]["dice"]) == (5, [4])


def test_the_fleet_sheet_of_six_ships_prints_on_one_page(open_page, api, gm):
    table = Table(api)
    for number in range(6):
        table.add(f"Ship {number}", number % 2, hull=30)
    page = open_page(gm, f"{table.page}sheet/")
    expect(page.locator(".hull span")).to_have_count(180)
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1


def test_a_double_click_marks_a_hull_box_once(open_page, api, gm):
    table = Table(api)
    key = table.add("Talon")
    page = open_page(gm, table.page)
    page.get_by_label("Box 6").hover()
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(page.locator("#due")).to_be_visible()
        expect(page.locator(".htmx-settling, form.htmx-request")).to_have_count(0)
    assert table.ship(key)["damage"] == 6
