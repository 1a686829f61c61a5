"""The game's own worked example, in a browser, from an empty installation."""

import re

from playwright.sync_api import expect

from tests.hosting.installation import PASSWORD


def create_account(page, username, button):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name=button).click()


def test_uss_alliance_loses_17_percent_and_her_player_reads_77(new_site, open_page):
    site = new_site(admin=False)
    link = re.search(r"first admin at (\S+)", site.start().output)[1]

    gm = open_page(None, link, base_url=site.url)
    create_account(gm, "gm", "Create the admin")
    gm.get_by_role("link", name="New campaign").click()
    gm.get_by_label("Name").fill("Task Force 33")
    gm.get_by_role("button", name="Create the campaign").click()
    gm.get_by_role("link", name="Invite your players").click()
    gm.get_by_role("button", name="Make an invitation link").click()
    player = open_page(None, gm.get_by_label("Send this invitation link").input_value(), width=360)
    create_account(player, "helm", "Create an account and join")
    expect(player.get_by_text("You are a member of Task Force 33")).to_be_visible()

    gm.get_by_role("link", name="Dashboard").click()
    gm.get_by_role("link", name="Commission a ship").click()
    gm.get_by_label("Name", exact=True).fill("USS Alliance")
    gm.get_by_label("Complement").fill("442")
    gm.get_by_label("Captain (optional)").fill("Ilse Varga")
    gm.get_by_label("Skills", exact=True).select_option("entered")
    gm.get_by_label("Crew skill").fill("77")
    gm.get_by_label("Command skill").fill("71")
    gm.get_by_label("Skills last computed").fill("2372-01-01")
    gm.get_by_text("More", exact=True).click()
    gm.get_by_label("helm").check()
    gm.get_by_role("button", name="Commission").click()

    # Her Ship skill is 74, so 93 fails; a failed Routine Event still teaches a point, which makes Crew 78.
    gm.get_by_label("What happens").fill("Rescue at Karst")
    gm.get_by_label("Your own dice").fill("9 3")
    gm.get_by_role("button", name="Roll").click()
    expect(gm.locator("#event .outcome")).to_have_text("Failure 93 against 74")
    gm.get_by_label("Casualties").fill("17%")
    gm.get_by_role("button", name="Record the aftermath").click()
    expect(gm.locator(".tile.crew")).to_contain_text("367 of 442 aboard")
    expect(gm.locator(".tile.crew > b")).to_have_text("78")

    gm.get_by_role("link", name="Replacements").click()
    gm.get_by_label("Their skill").fill("69")
    gm.get_by_label("Title").fill("Starbase 33")
    expect(gm.locator("#preview")).to_contain_text("78 → 77")
    gm.get_by_role("button", name="Take them aboard").click()
    expect(gm.locator(".tile.crew")).to_contain_text("442 of 442 aboard")

    player.get_by_role("link", name="SFC Web").click()
    player.locator(".card", has_text="USS Alliance").click()
    expect(player.locator(".tile.crew > b")).to_have_text("77")
    expect(player.get_by_role("row", name="Rescue at Karst")).to_contain_text("75 casualties")
    why = player.get_by_role("row", name="Starbase 33")
    expect(why).to_contain_text("75 replacements at 69")
    expect(why).to_contain_text(re.compile(r"78 × 83%.*65.*69 × 17%.*12"))
    assert player.evaluate("document.documentElement.scrollWidth") == 360
