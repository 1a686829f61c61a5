import pytest

from campaigns.models import Campaign, Role, User
from tests.routes.scene import Scene


@pytest.fixture
def scene(campaign, gm):
    return Scene(campaign, gm)


@pytest.fixture
def other_scene(campaign):
    rival = User.objects.create_user("rival")
    other = Campaign.objects.create(slug="other", name="Elsewhere", date=campaign.date)
    other.memberships.create(user=rival, role=Role.GM)
    return Scene(other, rival)
