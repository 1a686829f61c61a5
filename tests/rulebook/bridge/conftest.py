import pytest

from tests.rulebook.bridge.scene import Scene


@pytest.fixture
def scene():
    return Scene()
