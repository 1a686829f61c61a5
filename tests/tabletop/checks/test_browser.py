"""A GM at a desk and a player on a phone, from a blank sheet to a result."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = 360


@pytest.fixture(autouse=True)
def patience():
    """A change may take two seconds to reach another page, and far longer on a busy machine."""
    expect.set_options(timeout=30_000)
    yield
    expect.set_options(timeout=5_000)


def press(page, name):
    with page.expect_response(
        lambda response: "action=preview" not in (response.request.post_data or "action=preview")
    ):
        page.get_by_role("button", name=name, exact=True).click()


def roll(page, face, button="Roll"):
    page.get_by_label("Your own d").fill(face)
    press(page, button)


def test_a_starflight_check_from_a_blank_sheet_to_experience(open_page, officer, gm, player):
    phone = open_page(player, "/c/reach/checks/", width=PHONE)
    desk = open_page(gm, f"/c/reach/officers/{officer}/")
    desk.get_by_role("link", name="Starflight sheet").click()
    desk.get_by_role("link", name="Fill it in").click()
    expect(desk.get_by_label("Dodge")).to_be_hidden()
    desk.get_by_label("Stats").select_option("RPG-style")
    for skill, score in (("Stealth", "40"), ("Targeting", "25"), ("Dodge", "30")):
        desk.get_by_label(skill).fill(score)
    press(desk, "Save")
    expect(desk.locator("#group-navigation .trio b")).to_have_text(["65", "+6"])
    expect(desk.locator("#group-finesse .trio b")).to_have_text(["30", "+3"])

    desk.get_by_role("link", name="Stealth").click()
    desk.get_by_label("What is to be done").fill("Slip past the picket")
    desk.get_by_label("DC", exact=True).fill("90")
    desk.get_by_label("Circumstances").fill("10")
    expect(desk.locator("#preview .number")).to_have_text(["46%", "0%", "100%"])
    press(desk, "Set the task")

    phone.get_by_role("link", name="Slip past the picket").click()
    phone.get_by_label("Take 50").check()
    press(phone, "Make the check")
    expect(phone.locator("#result")).to_contain_text("96 against 100")
    roll(phone, "64", "Make the check")
    expect(phone.locator("#result")).to_contain_text("64 + 40 Stealth + 6 Navigation = 110")
    expect(desk.locator("#result")).to_contain_text("Stealth gains a point")
    phone.get_by_role("link", name="Thrag").click()
    expect(phone.locator("#log")).to_contain_text("Stealth 40 → 41")

    press(desk, "Undo the last step")
    expect(desk.locator("#log .undone")).to_contain_text("Success")
    expect(phone.locator("#group-navigation .trio b")).to_have_text(["65", "+6"])


def test_a_fasa_task_through_a_lock_out_and_a_disaster_to_success(open_page, officer, gm, player):
    desk = open_page(gm, "/c/reach/checks/")
    desk.get_by_label("Find any officer").fill("thr")
    desk.get_by_role("link", name="FASA sheet of").click()
    desk.get_by_role("link", name="Edit the sheet").click()
    desk.get_by_label("Intelligence").fill("76")
    desk.get_by_label("Luck").fill("30")
    desk.get_by_label("Skills").fill("Shuttlecraft Repair 45")
    press(desk, "Save")
    expect(desk.locator("#skills td + td")).to_have_text(["45", "III Professional", "×0.95"])
    desk.get_by_role("link", name="Shuttlecraft Repair").click()
    desk.get_by_label("Minutes for a professional").fill("100")
    expect(desk.locator("#preview .band-key:visible")).to_contain_text("77–100")
    press(desk, "Set the task")
    expect(desk.locator("#attempt")).to_be_visible()

    phone = open_page(player, desk.url, width=PHONE)
    roll(phone, "54")
    expect(phone.locator("#result h2")).to_have_text("Incomplete")
    marker, band = (
        phone.locator(f"#result {part}").first.bounding_box()
        for part in (".marker rect", "rect.band-incomplete")
    )
    assert abs((marker["x"] + marker["width"] / 2 - band["x"]) / band["width"] - 8.5 / 16) < 0.03

    roll(phone, "101")
    expect(phone.get_by_text("cannot show 101")).to_be_in_viewport()

    phone.get_by_label("2× the time").check()
    expect(phone.locator("#attempt .band-key:visible")).to_contain_text("92–100")
    roll(phone, "80")
    expect(phone.locator("#result h2")).to_have_text("Beyond them")
    expect(phone.locator("#attempt")).to_have_count(0)
    desk.get_by_label("What has changed").fill("The manual turns up")
    press(desk, "Record it and reopen the task")

    roll(phone, "82")
    expect(phone.locator("#result h2")).to_have_text("Possible disaster")
    roll(phone, "30", "Roll Luck")
    expect(desk.locator("#luck")).to_contain_text("Lucky")
    press(desk, "Record it and reopen the task")
    expect(phone.locator("#attempt")).to_be_visible()
    roll(phone, "22")
    expect(phone.locator("#result h2")).to_have_text("Complete success")
    expect(phone.locator("#result")).to_contain_text("7 h 55 min")


def test_the_gms_change_reaches_the_player_without_losing_their_choices(open_page, fasa, player):
    task = fasa.set()
    phone = open_page(player, f"/c/reach/{task}/", width=PHONE)
    phone.get_by_label("3× the time").check()
    phone.get_by_label("Your own d").fill("60")
    fasa.change(task, modifier=10)
    expect(phone.locator("#attempt")).to_contain_text("modifier is +10")
    press(phone, "Roll")
    expect(phone.locator("#result")).to_contain_text("60 − 15 time bonus + 10 modifier = 55")


def test_a_double_click_undoes_one_step(open_page, starflight, gm):
    task = starflight.set()
    for face in (1, 2):
        starflight.roll(task, face)
    page = open_page(gm, f"/c/reach/{task}/")
    page.get_by_role("button", name="Undo").hover()
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(page.locator("#log .undone")).to_have_count(1)
        expect(page.locator(".htmx-settling, form.htmx-request")).to_have_count(0)
    assert starflight.log(task) == ["Task set", "Failure", "[Failure]"]


def test_every_page_fits_a_phone_and_passes_axe(open_page, starflight, fasa, gm):
    page = open_page(gm, "/c/reach/checks/", width=PHONE, scheme="light")
    paths = ["checks"]
    for desk in (starflight, fasa):
        task = desk.set("W" * 200)
        desk.roll(task, 50)
        paths += [task, f"{task}/edit", desk.sheet, f"{desk.sheet}/edit", f"{desk.root}/rules"]
    for path in paths:
        page.goto(f"/c/reach/{path}/")
        assert [each["id"] for each in Axe().run(page).response["violations"]] == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE, path
