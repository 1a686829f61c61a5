import pytest

from campaigns.models import User
from tests.support import Api


@pytest.fixture
def site_admin(db):
    return User.objects.create_superuser("admin", password="a long test password")


@pytest.fixture
def console(site_admin, client):
    client.force_login(site_admin)
    return client


@pytest.fixture
def api_at():
    """A user's API for what is outside any campaign."""

    def at(user, root):
        api = Api(user, "")
        api.root = f"/api/v1/{root}"
        return api

    return at
