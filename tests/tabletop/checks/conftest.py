import pytest

# Stealth 40 in a Navigation of 65 adds 46.
SCOUT = {"scores": {"stealth": 40, "targeting": 25}}
THRAG = {
    "characteristics": {"intelligence": 76, "luck": 30},
    "skills": [{"name": "Shuttlecraft Repair", "rating": 45}],
}


class Desk:
    """One officer's sheet in one system, as the GM's API reaches it."""

    def __init__(self, api, system, officer, sheet, challenge):
        self.api, self.officer, self.challenge = api, officer, challenge
        self.root = f"checks/{system}"
        self.sheet = f"{self.root}/officers/{officer}"
        api.patch(self.sheet, **sheet)

    def set(self, title="", **challenge):
        """Returns the task's path."""
        task = self.api.post(f"{self.sheet}/tasks", title=title, challenge=self.challenge | challenge)
        return f"{self.root}/tasks/{task['id']}"

    def change(self, task, **challenge):
        return self.api.send("put", task, {"challenge": self.challenge | challenge})

    def roll(self, task, *dice, **more):
        return self.api.post(f"{task}/attempts", dice=dice, **more)

    def score(self, key="stealth"):
        groups = self.api.get(self.sheet)["groups"]
        return next(skill["score"] for group in groups for skill in group["skills"] if skill["key"] == key)

    def log(self, path):
        """Oldest first, with undone steps in brackets."""
        steps = self.api.get(f"{path}/log")["items"][::-1]
        return [
            f"[{text}]" if step["undone"] else text for step in steps for text in [step["lines"][0]["text"]]
        ]


@pytest.fixture
def systems(campaign):
    def switch(*on):
        campaign.systems = list(on)
        campaign.save(update_fields=["systems"])

    switch("starflight", "fasa")
    return switch


@pytest.fixture
def ship(api):
    return api.commission()


@pytest.fixture
def officer(api, systems, ship, player):
    """The player's own."""
    return api.post("officers", name="Thrag", rank="LT", ship=ship, player="player")["id"]


@pytest.fixture
def starflight(api, officer):
    return Desk(api, "starflight", officer, SCOUT, {"skill": "stealth", "difficulty": 100})


@pytest.fixture
def fasa(api, officer):
    return Desk(api, "fasa", officer, THRAG, {"skill": "Shuttlecraft Repair"})


@pytest.fixture(params=["starflight", "fasa"])
def desk(request, officer):
    """Either system. A 50 falls short in both, and leaves the task open."""
    return request.getfixturevalue(request.param)
