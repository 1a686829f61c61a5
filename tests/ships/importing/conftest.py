import pytest

from tests.importing import Importer


@pytest.fixture
def importer(api):
    return Importer(api)
