"""Talking to the product as its users do."""

from django.test import Client

from campaigns.tokens import issue_token
from ships import fleet
from ships.ledger.posting import Posting
from ships.ledger.write import post
from ships.models import Kind


class Api:
    """One user's API for one campaign. Calls return a success's JSON, and fail on anything else."""

    def __init__(self, user, slug):
        self.client = Client(headers={"Authorization": f"Bearer {issue_token(user)}"})
        self.root = f"/api/v1/campaigns/{slug}"

    def send(self, method, path, body=None, **headers):
        address = f"{self.root}/{path}".rstrip("/")
        if method == "get":
            return self.client.get(address, body)
        return getattr(self.client, method)(
            address, body or {}, content_type="application/json", headers=headers
        )

    def _succeed(self, method, path, body):
        response = self.send(method, path, body)
        assert response.status_code in (200, 201), response.content.decode()
        return response.json()

    def get(self, path, /, **query):
        return self._succeed("get", path, query)

    def post(self, path, /, **body):
        return self._succeed("post", path, body)

    def patch(self, path, /, **body):
        return self._succeed("patch", path, body)

    def refused(self, path, /, **body):
        """The reason given for refusing a POST."""
        response = self.send("post", path, body)
        assert 400 <= response.status_code < 500, response.content.decode()
        return str(response.json()["detail"])

    def commission(self, name="USS Halcyon", *, crew=62, command=62, date="2370-06-01", **more):
        """A ship with known skills, 442 aboard and no shakedown yet. Returns her id."""
        captain = (
            None
            if more.get("ground")
            else {"name": f"Captain of {name}"[:100], "rank": "CAPT", "skill": command}
        )
        known = {
            "commissioned": date,
            "computed": date,
            "crew_skill": crew,
            "captain": captain,
            "shakedown": False,
        }
        return self.post("ships", **{"name": name, "complement": 442, **known, **more})["id"]

    def ship(self, ship, **query):
        return self.get(f"ships/{ship}", **query)

    def skills(self, ship, **query):
        """Crew, then Command."""
        found = self.ship(ship, **query)
        return found["crew_skill"], found["command_skill"]

    def ledger(self, ship):
        return self.get(f"ships/{ship}/ledger", limit=1000)["items"]

    def void(self, record):
        return self.post(f"records/{record}/void", reason="A mistake")["record"]


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def launch_fleet(viewer, size, **details):
    """Ships named `USS Ship 1` and on, with both skills at 62, 442 aboard and no shakedown. Their ids."""
    known = {"complement": 442, "computed": "2370-06-01", "crew_skill": 62, "shakedown": False}
    wanted = [
        fleet.NewShip(name=f"USS Ship {n}", registry=f"NCC-{n}", captain={"skill": 62}, **known | details)
        for n in range(1, size + 1)
    ]
    ships = fleet.add_ships(viewer, wanted)
    lines = [fleet.first_line(viewer.campaign, *pair) for pair in zip(ships, wanted, strict=True)]
    post(viewer, Posting(Kind.IMPORT, lines))
    return [ship.pk for ship in ships]


def record_in_the_way(api, path, **body):
    """The record that the refusal of a POST names."""
    response = api.send("post", path, body)
    assert response.status_code == 422, response.content.decode()
    assert "twice" in response.json()["detail"]
    return response.json()["record"]
