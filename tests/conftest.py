import datetime
import http.client
import os
import shutil
from importlib import import_module

import pytest
from django.apps import apps
from django.conf import settings
from hypothesis import settings as hypothesis_settings

from campaigns import jobs
from campaigns.access import Viewer
from campaigns.models import Campaign, Faction, Role, User
from events.sharing.discord import client as discord_client
from tests.discord import MockDiscord
from tests.support import Api, signed_in

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def pytest_collection_modifyitems(items):
    for item in items:
        if "open_page" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(autouse=True)
def starfleet_tables(request):
    """A test that commits ends by emptying every table, those that a migration filled included.

    Such tests come last, but a worker that runs out of its own goes on to steal tests of any kind.
    """
    commits = bool({"transactional_db", "live_server"} & set(request.fixturenames))
    if commits or "db" in request.fixturenames or request.node.get_closest_marker("django_db"):
        request.getfixturevalue("transactional_db" if commits else "db")
        if not Faction.objects.exists():
            import_module("campaigns.migrations.0002_starfleet_tables").add_starfleet(apps, None)
    yield
    if commits:
        jobs.drain()


@pytest.fixture(scope="session", autouse=True)
def mock_discord():
    """Never undone, so that not even a job that outlives its test can reach the real one."""
    server = MockDiscord()
    discord_client.connection = lambda: http.client.HTTPConnection(*server.server_address, timeout=10)
    return server


@pytest.fixture
def discord(mock_discord):
    mock_discord.reset()
    return mock_discord


@pytest.fixture
def campaign(db):
    return Campaign.objects.create(slug="reach", name="The Reach", date=datetime.date(2371, 6, 1))


@pytest.fixture
def member(campaign):
    def join(username, role=Role.PLAYER):
        user = User.objects.create_user(username, password="a long test password")
        campaign.memberships.create(user=user, role=role)
        return user

    return join


@pytest.fixture
def gm(member):
    return member("gm", Role.GM)


@pytest.fixture
def player(member):
    return member("player")


@pytest.fixture
def viewer(campaign, gm):
    """The GM, for calling services."""
    return Viewer(campaign, gm, Role.GM)


@pytest.fixture
def api(campaign, gm):
    return Api(gm, campaign.slug)


@pytest.fixture
def player_api(campaign, player):
    return Api(player, campaign.slug)


@pytest.fixture
def gm_client(gm):
    return signed_in(gm)


@pytest.fixture
def player_client(player):
    return signed_in(player)


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("SFC_TEST_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("needs a browser: put chromium on PATH, or set SFC_TEST_CHROMIUM")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """Opens a page as a user, or signed out. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def open_(user, path, *, width=1400, scheme="dark", base_url=live_server.url):
        context = browser.new_context(
            base_url=base_url, viewport={"width": width, "height": 900}, color_scheme=scheme
        )
        contexts.append(context)
        if user:
            session = signed_in(user).cookies[settings.SESSION_COOKIE_NAME].value
            context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": base_url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "console",
            lambda message: "Content Security Policy" in message.text and faults.append(message.text),
        )
        page.goto(path)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not faults
