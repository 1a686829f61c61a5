from playwright.sync_api import expect


def test_filters_and_sorts_live_in_the_address_and_back_works(open_page, api, player):
    for name, crew in (("USS Alder", 60), ("USS Tern", 80), ("VCS Tor", 70)):
        api.commission(name, crew=crew)
    page = open_page(player, "/c/reach/ships/")
    names = page.locator(".roster tbody td:first-child a")
    page.get_by_role("link", name="Crew", exact=True).click()
    expect(names).to_have_text(["USS Tern", "VCS Tor", "USS Alder"])
    page.get_by_label("Search", exact=True).fill("uss")
    expect(names).to_have_text(["USS Tern", "USS Alder"])
    page.reload()
    expect(names).to_have_text(["USS Tern", "USS Alder"])
    page.go_back()
    expect(names).to_have_text(["USS Tern", "VCS Tor", "USS Alder"])


def test_slash_finds_a_ship_from_any_page(open_page, api, player):
    api.commission("USS Tern")
    page = open_page(player, "/c/reach/log/")
    page.keyboard.press("/")
    page.keyboard.type("tern")
    expect(page.locator(".matches")).to_contain_text("USS Tern")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("USS Tern")


def test_an_expired_sign_in_shows_a_message_and_keeps_what_was_typed(open_page, api, gm):
    page = open_page(gm, f"/c/reach/ships/{api.commission()}/")
    page.get_by_label("What happens").fill("Ion storm")
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Roll").click()
    expect(page.locator("#toast")).to_contain_text("sign", ignore_case=True)
    expect(page.get_by_label("What happens")).to_have_value("Ion storm")
