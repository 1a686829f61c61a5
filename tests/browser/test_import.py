from playwright.sync_api import expect

from tests.importing import UNTIDY
from tests.layout import check_layout

PATIENCE = 60_000


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_an_untidy_file_goes_from_upload_to_a_published_turn(open_page, gm, api, player_api):
    page = open_page(gm, "/c/reach/ships/")
    page.get_by_role("link", name="import a spreadsheet").click()
    file = {"name": "patrol.csv", "mimeType": "text/csv", "buffer": UNTIDY.encode()}
    page.get_by_label("A CSV, TSV or XLSX file").set_input_files(file)
    press(page, "Preview")
    preview = page.locator("#preview")
    expect(preview).to_contain_text("“Agust” is not a month")
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    check_layout(page)
    page.get_by_label("Commissioned, row 7").fill("August 2364")
    page.keyboard.press("Enter")
    expect(preview).to_contain_text("9 ships will be added", timeout=PATIENCE)
    page.get_by_label("Complement").fill("250")
    page.get_by_label("builder").select_option("Story")
    expect(preview).to_contain_text("Story: Orlo Docks, Vega", timeout=PATIENCE)
    expect(preview).to_contain_text("complement 250")
    press(page, "Import")
    expect(page.get_by_role("status")).to_have_text("9 ships added.", timeout=PATIENCE)

    page.goto("/c/reach/turns/")
    page.get_by_role("link", name="Start a turn").click()
    page.get_by_label("Title").fill("First patrol")
    page.keyboard.press("Enter")
    press(page, "Use the starter table")
    page.locator("[name=count]").fill("5")
    press(page, "Draw")
    press(page, "Roll all")
    page.get_by_role("link", name="Preview and publish").click()
    with page.expect_navigation():
        press(page, "Publish the turn")
    tested = [
        (ship["name"], ship["registry"])
        for ship in player_api.get("ships", sort="registry")["items"]
        if any(entry["kind"] == "event" for entry in player_api.ledger(ship["id"]))
    ]
    assert tested == [
        ("Marigold", "NCC-41020"),
        ("Long Meadow", "NCC-41377"),
        ("Teasel", "NCC-41502"),
        ("Sorrel", "NCC-41503"),
        ("Heron", "NCC-41990"),
    ]


def test_pasted_cells_on_a_phone_answer_the_questions_and_are_undone(open_page, gm, api):
    page = open_page(gm, "/c/reach/import/", width=360, scheme="light")
    page.get_by_label("Or paste cells").fill(
        "Ship\tCommissioned\tCrew skill\nLibuše\t03/04/2360\t60\nAlder\tsoon"
    )
    check_layout(page)
    press(page, "Preview")
    preview = page.locator("#preview")
    page.get_by_role("link", name="Answer under Dates").click()
    expect(page.get_by_label("03/04/2371 means")).to_be_focused()
    page.get_by_label("03/04/2371 means").select_option("3 April")
    expect(preview).to_contain_text("When were the skills last computed?", timeout=PATIENCE)
    page.get_by_label("Skills last computed").fill("2367-01-01")
    expect(preview).to_contain_text("2 January gains are due", timeout=PATIENCE)
    press(page, "Skip row 3")
    expect(preview).to_contain_text("Crew 60 → 62", timeout=PATIENCE)
    check_layout(page)
    press(page, "Import")
    expect(page.get_by_role("status")).to_have_text("1 ship added.", timeout=PATIENCE)
    (ship,) = api.get("ships")["items"]
    assert (ship["name"], ship["commissioned"], ship["crew_skill"]) == ("Libuše", "2360-04-03", 62)
    page.get_by_role("link", name="Undo").click()
    page.locator("main form button.primary").click()
    page.wait_for_url("**/*new")
    assert api.get("ships")["count"] == 0
