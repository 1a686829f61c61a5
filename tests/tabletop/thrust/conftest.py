import pytest

from tests.tabletop.thrust.table import Table


@pytest.fixture
def thrust(campaign):
    campaign.systems = ["thrust"]
    campaign.save()


@pytest.fixture
def table(thrust, api):
    return Table(api)
