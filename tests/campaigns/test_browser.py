from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns.models import Faction
from campaigns.tokens import issue_token

PASSWORD = "a long test password"


def sign_in(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def test_from_an_invitation_to_signing_in_to_your_ship(open_page, gm, api):
    ship = api.commission("USS Halcyon", hidden=True)
    desk = open_page(gm, "/c/reach/members/")
    desk.get_by_role("button", name="Make an invitation link").click()

    phone = open_page(None, desk.get_by_label("Send this invitation link").input_value(), width=360)
    phone.get_by_label("Username").fill("helm")
    phone.get_by_label("Password", exact=True).fill(PASSWORD)
    phone.get_by_label("Password again").fill(PASSWORD)
    phone.get_by_role("button", name="Create an account and join").dblclick()
    expect(phone.get_by_text("You are a member of The Reach")).to_be_visible()

    desk.goto("/c/reach/members/")
    desk.get_by_role("link", name="Assign ships to helm").click()
    desk.get_by_label("Add a ship").fill("halc")
    desk.get_by_role("button", name="USS Halcyon").click()
    desk.get_by_role("button", name="Save").click()
    expect(desk.get_by_text("helm has 1 ship.")).to_be_visible()

    later = open_page(None, f"/c/reach/ships/{ship}/", width=360)
    sign_in(later, "Helm")
    expect(later.get_by_role("heading", name="USS Halcyon")).to_be_visible()


def test_a_roll_can_be_sent_again_after_signing_in_in_another_tab(open_page, gm, api):
    ship = api.commission()
    page = open_page(gm, f"/c/reach/ships/{ship}/")
    page.context.clear_cookies(name="sessionid")
    roll = page.locator("#event button.primary")
    roll.click()
    expect(page.locator("#toast")).to_contain_text("sign-in has expired")
    tab = page.context.new_page()
    tab.goto("/c/reach/")
    sign_in(tab, "gm")
    expect(tab.get_by_role("link", name="Fleet", exact=True)).to_be_visible()
    roll.click()
    expect(page.locator("#event .outcome")).to_be_visible()


def test_an_admin_adds_an_era_under_the_content_security_policy(open_page, site_admin):
    page = open_page(site_admin, "/admin/campaigns/faction/add/")
    page.get_by_label("Name:").fill("Gorn")
    page.get_by_role("button", name="Add another Era").first.click()
    page.fill("[name=crew_eras-0-name]", "Always")
    page.fill("[name=crew_eras-0-roll]", "45+d20")
    page.get_by_role("button", name="Save and continue editing").click()
    expect(page.locator("[name=crew_eras-0-roll]")).to_have_value("45 + 1d20")
    gorn = Faction.objects.get(name="Gorn").pk
    for path in ("user/", "user/add/", f"user/{site_admin.pk}/change/", f"faction/{gorn}/delete/"):
        assert page.goto(f"/admin/campaigns/{path}").ok


def test_the_apis_own_page_makes_a_call_with_nothing_from_another_host(open_page, gm, live_server):
    page, addresses = open_page(None, "/rules/"), []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto("/api/v1/docs")
    page.get_by_role("button", name="Authorize").click()
    page.locator(".auth-container input").fill(issue_token(gm))
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".close-modal").click()
    page.locator(".opblock-tag", has_text="Your account").click()
    page.get_by_text("Read your account").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"username": "gm"')
    assert [each for each in addresses if not each.startswith((live_server.url, "data:"))] == []


def test_the_pages_are_accessible_and_fit_a_phone(open_page, gm, player, api):
    api.commission(players=["player"])
    api.post("invitations")
    page = open_page(gm, "/", width=360, scheme="light")
    for path in ("/", "/accounts/", "/c/reach/members/", "/c/reach/settings/", "/c/reach/rules/"):
        page.goto(path)
        assert [each["id"] for each in Axe().run(page).response["violations"]] == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
