import shutil
from contextlib import ExitStack, closing

import pytest

from tests.hosting.installation import PASSWORD, Site
from tests.hosting.processes import Postgres, Redis

FIRST_USE = f"""
from django.core.management import call_command
from campaigns.models import User
from campaigns.tokens import issue_token
call_command("migrate", verbosity=0)
print(issue_token(User.objects.create_superuser("gm", password="{PASSWORD}")))
"""


def pytest_collection_modifyitems(items):
    for item in items:
        if "new_site" in item.fixturenames:
            item.add_marker("processes")


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as server:
        yield server


@pytest.fixture
def redis(tmp_path):
    server = Redis(tmp_path)
    yield server
    server.stop()


@pytest.fixture(scope="session")
def patterns():
    """For each database, a migrated installation with an admin, to copy."""
    return {}


@pytest.fixture
def new_site(request, tmp_path_factory, patterns):
    def empty(database, **settings):
        if database == "postgresql":
            settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        return sites.enter_context(closing(Site(tmp_path_factory.mktemp("site"), **settings)))

    def new(database="sqlite", *, admin=True, **settings):
        site = empty(database, **settings)
        if not admin:
            return site
        if database not in patterns:
            pattern = empty(database)
            pattern.token = pattern.run("shell", "--no-imports", "-c", FIRST_USE).split()[-1]
            patterns[database] = pattern
        pattern = patterns[database]
        site.token = pattern.token
        shutil.copytree(pattern.data, site.data)
        if url := pattern.env.get("DATABASE_URL"):
            site.env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database(copy_of=url)
        return site

    with ExitStack() as sites:
        yield new


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    return request.param
