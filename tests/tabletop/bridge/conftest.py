import pytest

from tests.support import Api
from tests.tabletop.bridge.bridge_table import FIGURES, Fight, Loaded, put, traits


@pytest.fixture(autouse=True)
def dice(campaign, monkeypatch):
    campaign.systems = ["bridge"]
    campaign.save()
    loaded = Loaded()
    monkeypatch.setattr("tabletop.bridge.playing.SYSTEM_DICE", loaded)
    return loaded


@pytest.fixture
def gunner(member):
    return member("gunner")


@pytest.fixture
def gunner_api(campaign, gunner):
    return Api(gunner, campaign.slug)


@pytest.fixture
def halcyon(api, player, gunner):
    ship = api.commission(ship_class="Heavy cruiser")
    api.post("combat-sheets", name="heavy Cruiser", sheet=FIGURES)
    captain = api.ship(ship)["commander_id"]
    api.patch(f"officers/{captain}", player="player")
    put(api, f"officers/{captain}/combat-sheet", traits("command", "science"))
    mate = api.post("officers", name="Tovan Rell", rank="CDR", ship=ship, player="gunner")["id"]
    put(api, f"officers/{mate}/combat-sheet", traits("tactical"))
    return ship


@pytest.fixture
def fight(api, halcyon):
    """In round 1, with Halcyon to act and 4 CP from her unnamed department heads."""
    ships = [{"ship": halcyon}, {"name": "Raider", "figures": FIGURES}]
    made = Fight(api, api.post("combats", title="Ambush", ships=ships))
    made.send("next_round")
    return made
