"""A Full Thrust battle, played through the API."""

import json

FIGURES = {"hull": 12, "mass": 40, "points": 250}


class Table:
    def __init__(self, api, title="Karst", sides=("Blue", "Red")):
        self.api = api
        self.id = api.post("thrust", title=title, sides=list(sides))["id"]
        self.path = f"thrust/{self.id}"
        self.page = f"/c/reach/thrust/{self.id}/"

    def add(self, ship, side=0, **more):
        """A ship of the fleet by her id, or a quick ship by her name. Returns her key."""
        recruit = {"name" if isinstance(ship, str) else "ship": ship, "side": side, **FIGURES, **more}
        return self.api.post(f"{self.path}/ships", ships=[recruit])["battle"]["ships"][-1]["key"]

    def act(self, do, *dice, **action):
        return self.api.post(f"{self.path}/actions", action={"do": do, **action}, dice=list(dice))

    def refused(self, do, *dice, **action):
        return self.api.refused(f"{self.path}/actions", action={"do": do, **action}, dice=list(dice))

    def read(self):
        return self.api.get(self.path)

    def ship(self, key):
        return next(ship for ship in self.read()["ships"] if ship["key"] == key)

    def log(self):
        return self.api.get(f"{self.path}/log")["items"]

    def surrender(self, key):
        """Two failed threshold checks break her, and she strikes."""
        for damage in (6, 9):
            self.act("mark_hull", ship=key, damage=damage)
            self.act("roll_checks", 6, ships=[key])
        self.act("surrender", ship=key)

    def press(self, client, do, dice="", key="", **action):
        """A button on the battle's page."""
        data = {"do": json.dumps({"do": do, **action}), "dice": dice, "key": key}
        return client.post(self.page, data, headers={"HX-Request": "true"})
