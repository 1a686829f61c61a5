"""A wrong value in any field gets a refusal or is taken, and the combat can still be shown."""

import pytest

from rulebook.bridge.state import Crisis, Officer, Ship
from tests.tabletop.bridge.bridge_table import FIGURES, traits

WRONG = ["a\0b", "\ud800", 10**30, -1, 1.5, None, True, ["a\0b"], ["\ud800"], {"a\0b": 1}, {"\ud800": "aft"}]


@pytest.fixture
def survives(fight, api, gm_client):
    def send(method, path, body):
        response = api.send(method, path, body)
        assert response.status_code < 500, body
        if response.status_code == 200 and path.startswith(fight.path):
            assert gm_client.get(fight.page).status_code == 200, body
            api.post(f"{fight.path}/undo")

    return send


@pytest.mark.parametrize("model", [Ship, Officer, Crisis])
def test_overrides(fight, survives, model):
    fight.send("inflict", ship=fight.us, kind="hull_breach")
    subject = {
        Ship: {},
        Officer: {"officer": fight.gunner},
        Crisis: {"crisis": fight.inside()["crises"][0]["id"]},
    }
    cases = [{field: value} for field in model.model_fields for value in WRONG]
    for values in [*cases, {"a\0b": 1}, {"\ud800": 1}]:
        command = {"do": "override", "ship": fight.us, "values": values, **subject[model]}
        survives("post", f"{fight.path}/commands", {"command": command})


def test_commands(fight, survives):
    for command in [
        {"do": "act", "ship": fight.us, "action": "analyze_foe", "officer": None, "choices": {}, "note": ""},
        {"do": "answer", "question": 1, "choice": "hit"},
        {"do": "set_order", "ship": fight.us, "officers": []},
        {"do": "grant", "ship": fight.us, "amount": 1, "until": "used"},
        {"do": "clear", "ship": fight.us, "notice": 1},
        {"do": "narrate", "text": "Hello"},
    ]:
        for field in command:
            for value in WRONG:
                survives("post", f"{fight.path}/commands", {"command": command | {field: value}})


def test_ships_and_sheets(fight, survives, api, halcyon):
    officer = f"officers/{api.ship(halcyon)['commander_id']}/combat-sheet"
    for value in WRONG:
        for field in ("ship", "sheet", "name", "side", "complement"):
            survives("post", f"{fight.path}/ships", {"ships": [{"sheet": "Raider", field: value}]})
        for field in ("size", "weapons", "systems", "thresholds"):
            survives("post", "combat-sheets", {"name": "Scout", "sheet": FIGURES | {field: value}})
        survives("put", officer, traits(edges=[{"name": value}]))
        survives("post", f"{fight.path}/undo", {"stamp": value or "stale"})


def test_addresses(fight, gm_client, api, halcyon):
    for path in (
        f"{10**30}/pulse/?stamp=x",
        f"{10**30}/",
        f"{fight.id}/pulse/?stamp=%00&as=%00",
        "sheets/edit/?name=%00",
    ):
        assert gm_client.get(f"/c/reach/bridge/{path}").status_code in (200, 404)
    for path in (f"combat-sheets/{10**30}", f"ships/{10**30}/combat-sheet/damage"):
        assert api.send("delete", path).status_code in (204, 404)
