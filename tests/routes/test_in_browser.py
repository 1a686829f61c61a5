"""Every page, in Chromium.

Each is seen once by each role, in widths and themes that take turns. SFC_TEST_FULL=1 asks for both themes at
both widths, and SFC_TEST_SHOTS=folder saves a screenshot of each view.
"""

import os
import re
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.hosting.installation import Site, become_first_admin, scale
from tests.layout import layout_faults
from tests.routes.calls import Who
from tests.routes.pages import OWN_PAGES, PAGES
from tests.routes.scene import Person

VIEWS = [(360, "dark"), (1400, "light"), (360, "light"), (1400, "dark")]
LONGEST_LEDGER = "SELECT ship_id FROM ships_entry GROUP BY 1 ORDER BY count(*) DESC LIMIT 1"
REACH = {"gm": Who.GM, "player": Who.PLAYER, "visitor": Who.ANYONE}


def whole_pages(scene, role, user):
    """The name, address and status of each page that `user` may open. Fragments and files are left out."""
    client = Person.of(user).browser
    for call in PAGES + (OWN_PAGES if role == "player" else []):
        if call.method == "GET" and call.who <= REACH[role]:
            path = call.filled(scene.values.get).path
            response = client.get(path, follow=True)
            assert response.status_code == (call.status or 200), call
            if response.getvalue().lstrip().lower().startswith(b"<!doctype html"):
                yield re.sub(r"\W+", "-", call.path).strip("-") or "home", path, response.status_code


@pytest.mark.parametrize(("role", "at_least"), [("gm", 100), ("player", 40), ("visitor", 8)])
def test_every_page_is_accessible_fits_a_phone_and_loads_cleanly(
    open_page, live_server, scene, role, at_least
):
    user = {"gm": scene.gm, "player": scene.player}.get(role)
    page, heard, faults = open_page(user, "/healthz"), [], []
    page.on("console", lambda said: heard.append(said.text))
    page.on("pageerror", lambda error: heard.append(str(error)))
    page.on(
        "request",
        lambda sent: sent.url.startswith((f"{live_server.url}/", "data:")) or heard.append(sent.url),
    )
    pages = list(whole_pages(scene, role, user))
    for turn, (name, path, status) in enumerate(pages, start=list(REACH).index(role)):
        for number, (width, scheme) in enumerate(scale([VIEWS[turn % len(VIEWS)]], VIEWS)):
            page.set_viewport_size({"width": width, "height": 900})
            page.emulate_media(color_scheme=scheme)
            if number == 0:
                page.goto(path)
                expect(page.locator("h1, h2").first).to_be_visible()
                expect(page.locator(".htmx-request")).to_have_count(0)
            found = layout_faults(page) + [text for text in heard if f"status of {status}" not in text]
            if role == "gm" and path.startswith("/c/") and not page.get_by_label("Find a ship").is_visible():
                found.append("no search box, from which an Event is three clicks away")
            heard.clear()
            faults += [f"{path}, {width} px, {scheme}: {fault}" for fault in found]
            if folder := os.environ.get("SFC_TEST_SHOTS"):
                # Hiding the caret takes an inline style, which the site's policy refuses.
                file = Path(folder, f"{role}-{width}-{scheme}", f"{name}.png")
                page.screenshot(path=file, full_page=True, caret="initial")
    assert not faults, "\n".join(faults)
    assert len(pages) >= at_least


@pytest.mark.parametrize("width", [360, 1400])
def test_the_api_page_is_accessible_with_an_endpoint_open(open_page, width):
    page = open_page(None, "/api/v1/docs", width=width)
    page.locator(".opblock-tag", has_text="Ships").click()
    page.get_by_text("Commission a ship or ground unit").click()
    expect(page.get_by_text("Request body")).to_be_visible()
    expect(page.locator("pre.example").first).to_be_visible()
    assert layout_faults(page) == []


def test_the_checks_notice_a_bad_page(open_page):
    page = open_page(None, "/healthz", width=360)
    page.goto("about:blank")
    page.set_content('<html lang="en"><title>Bad</title><button></button><hr width="500">')
    unnamed, wide = layout_faults(page)
    assert unnamed.startswith("button-name")
    assert wide.startswith("scrolls sideways")


@pytest.mark.processes
def test_a_profiles_first_load_is_under_150_kb(open_page, tmp_path):
    with closing(Site(tmp_path)) as site, site.browser() as client:
        site.start("--demo")
        become_first_admin(site, client)
        ((busiest,),) = site.query(
            "SELECT ship_id FROM ships_entry GROUP BY 1 ORDER BY count(*) DESC LIMIT 1"
        )
        page, loaded = open_page(None, "/healthz", base_url=site.url), []
        page.context.add_cookies(
            [{"name": k, "value": v, "url": site.url} for k, v in client.cookies.items()]
        )
        page.on("requestfinished", lambda request: loaded.append(request))
        page.goto(f"/c/demo/ships/{busiest}/", wait_until="networkidle")
        expect(page.locator(".chart canvas")).to_be_visible()
        expect(page.get_by_role("button", name="Roll")).to_be_visible()
        sizes = {each.url: each.sizes() for each in loaded}
    weights = {url: size["responseHeadersSize"] + size["responseBodySize"] for url, size in sizes.items()}
    print(f"{sum(weights.values()):,} bytes in {len(weights)} responses")
    # The two script libraries alone come to more than the lower figure, so it shows that files were weighed.
    assert 30_000 < sum(weights.values()) < 150_000, weights
