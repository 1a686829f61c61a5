import pytest

from ships.models import Ship


class Draft:
    """One turn, through the GM's API."""

    def __init__(self, api, **details):
        self.api, self.id = api, api.post("turns", **{"title": "Spring patrols", **details})["id"]
        self.path = f"turns/{self.id}"
        self.page = f"/c/reach/turns/{self.id}/"

    def add(self, ship, dice=(), **mission):
        """Returns the row's number."""
        self.api.post(f"{self.path}/rows", ships=[ship], **mission)
        number = self.rows()[-1]["number"]
        if dice:
            self.roll(number, *dice)
        return number

    def rows(self, **wanted):
        return self.api.get(f"{self.path}/rows", limit=1000, **wanted)["items"]

    def row(self, number):
        return self.api.get(f"{self.path}/rows/{number}")

    def roll(self, number, *dice):
        return self.api.post(f"{self.path}/rows/{number}/roll", dice=dice)

    def edit(self, number, **changes):
        return self.api.patch(f"{self.path}/rows/{number}", **changes)

    def refused_edit(self, number, **changes):
        response = self.api.send("patch", f"{self.path}/rows/{number}", changes)
        assert response.status_code == 422, response.content
        return response.json()["detail"]

    def hand(self, number):
        return self.api.post(f"{self.path}/rows/{number}/hand")

    def preview(self):
        return self.api.get(f"{self.path}/preview")

    def publish(self, **how):
        return self.api.post(f"{self.path}/publish", **how)["record"]


@pytest.fixture
def new_draft(api):
    return lambda **details: Draft(api, **details)


@pytest.fixture
def draft(new_draft):
    return new_draft()


@pytest.fixture
def ship(api):
    """Crew 62 and Command 62, so her targets are 124, 62, 46, 31 and 15."""
    return api.commission()


@pytest.fixture
def own_ship(api, player):
    ship = api.commission("USS Kestrel")
    Ship.objects.get(pk=ship).players.add(player)
    return ship
