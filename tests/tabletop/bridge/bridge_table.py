"""A combat through the API: USS Halcyon, with a captain and a gunner who are players, against one Raider."""

from collections import deque

from rulebook.bridge.terms import Trait
from tests.rulebook.bridge.scene import SHEET

FIGURES = SHEET.model_dump(mode="json")


class Loaded:
    """Deals from the top down, so ships act in the order in which they joined. Dice show `faces`, then 2."""

    def __init__(self):
        self.faces = deque()

    def randint(self, a, b):
        if a == 0:
            return b - 2
        return self.faces.popleft() if self.faces else 2


def traits(*stations, **more):
    return {"profile": {"stations": stations, "traits": dict.fromkeys(Trait, 8), "bennies": 0, **more}}


def put(api, path, body):
    response = api.send("put", path, body)
    assert response.status_code == 200, response.content
    return response.json()


class Fight:
    def __init__(self, api, combat):
        self.api, self.id = api, combat["id"]
        self.path, self.page = f"combats/{self.id}", f"/c/reach/bridge/{self.id}/"
        self.us, self.them, *_ = (ship["key"] for ship in combat["ships"])
        self.captain, self.gunner, *_ = (each["key"] for each in combat["ships"][0]["interior"]["officers"])

    def send(self, do, dice=(), by=None, **fields):
        return (by or self.api).post(f"{self.path}/commands", command={"do": do, **fields}, dice=dice)

    def refused(self, do, by=None, **fields):
        return (by or self.api).refused(f"{self.path}/commands", command={"do": do, **fields})

    def set(self, ship=None, officer=None, dice=(), **values):
        self.send("override", dice, ship=ship or self.us, officer=officer, values=values)

    def duty(self, officer, by=None):
        return self.send("act", by=by, ship=self.us, officer=officer, action="do_your_duty")

    def end_round(self):
        for ship in (self.us, self.them):
            self.send("end_turn", ship=ship)

    def inside(self, index=0):
        return self.api.get(self.path)["ships"][index]["interior"]

    def log(self, by=None, undone=False):
        steps = (by or self.api).get(f"{self.path}/log", limit=1000)["items"]
        return [line["text"] for step in steps if step["undone"] == undone for line in step["lines"]]
