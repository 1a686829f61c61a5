"""What players must not learn, by any page, log or endpoint."""

import re

import pytest
from django.test import Client

from tests.support import Api, signed_in
from tests.tabletop.bridge.bridge_table import FIGURES


@pytest.fixture
def everything(fight, player_api, player_client):
    def read():
        pages = [fight.page, f"{fight.page}pulse/", f"{fight.page}log/", f"{fight.page}?as={fight.them}"]
        calls = [fight.path, f"{fight.path}/log", f"{fight.path}/actions", "combats"]
        responses = [*map(player_client.get, pages), *(player_api.send("get", path) for path in calls)]
        assert {response.status_code for response in responses} == {200}
        return "\n".join(response.text for response in responses)

    return read


def test_an_enemys_figures_appear_only_once_scanned(fight, everything, gm_client):
    fight.set(fight.them, sheet={"weapons": [{"name": "Secret lance"}]})
    fight.send("act", [4, 1], ship=fight.us, action="fire_one_weapon", choices={"weapon": "Beams"})
    assert "Secret lance" not in everything()
    assert "Secret lance" in gm_client.get(fight.page).text
    fight.send("act", [5, 1, 2], ship=fight.us, action="sensor_scans", choices={"detail": "weapons"})
    assert "Secret lance" in everything()


def test_no_figure_of_an_enemy_reaches_a_player_through_overrides_or_an_exchange_of_fire(
    fight, everything, gm_client
):
    sheet = {"shields": 654_321, "energy": 765_432, "toughness": 987, "speed": 876}
    fight.set(fight.them, sheet=sheet, shields=654_321, energy=765_432)
    fight.send(
        "act", [4, 1, 2, 2, 2, 2], ship=fight.us, action="fire_one_weapon", choices={"weapon": "Beams"}
    )
    fight.send("end_turn", ship=fight.us)
    fight.send("act", [2, 2], ship=fight.them, action="escape_combat")
    figures = re.compile(r"654,?3\d\d|765,?432|(?<![\w-])(?:987|876)(?![\w-])")
    assert figures.findall(everything()) == []
    assert {"654,313", "765,432", "987", "876"} <= set(figures.findall(gm_client.get(fight.page).text))


def test_a_ship_hidden_in_the_combat_leaves_no_trace_even_if_revealed_by_mistake(fight, api, everything):
    ships = [{"name": "Wraith", "figures": FIGURES, "hidden": True}]
    key = api.post(f"{fight.path}/ships", ships=ships)["ships"][2]["key"]
    fight.end_round()
    assert [word for word in ("Wraith", key) if word in everything()] == []
    fight.set(key, hidden=False)
    assert "Wraith" in everything()
    api.post(f"{fight.path}/undo")
    assert "Wraith" not in everything()


@pytest.mark.parametrize("side", ["Hostile", "Allied"])
def test_a_hidden_ship_of_the_fleet_fights_under_another_name(
    fight, api, everything, gm_client, player_api, side
):
    ship = api.commission("USS Nightjar", hidden=True, registry="NX-4471")
    key = api.post(f"{fight.path}/ships", ships=[{"ship": ship, "side": side}])["ships"][2]["key"]
    fight.set(key, hidden=False)
    assert "Unidentified vessel" in everything()
    assert [word for word in ("Nightjar", "NX-4471") if word in everything()] == []
    assert ship not in player_api.get(fight.path)["fleet"].values()
    assert "USS Nightjar" in gm_client.get(fight.page).text


def test_an_onlooker_sees_no_ships_figures_and_cannot_act(fight, member, campaign):
    onlooker = Api(member("onlooker"), "reach")
    assert [ship["interior"] for ship in onlooker.get(fight.path)["ships"]] == [None, None]
    assert "no officer on that ship" in fight.refused("end_turn", onlooker, ship=fight.us)
    assert Client().get(fight.page).status_code in (302, 404)
    campaign.published = True
    campaign.save()
    assert "Toughness" not in Client().get(fight.page).text


def test_onlookers_see_no_combat_that_is_being_set_up_or_names_a_ship_since_hidden(
    fight, api, member, halcyon
):
    user = member("onlooker")
    api.post("combats", title="Next week's trap", ships=[{"sheet": "Raider"}])
    assert [each["title"] for each in Api(user, "reach").get("combats")["items"]] == ["Ambush"]
    api.patch(f"ships/{halcyon}", hidden=True)
    assert "Ambush" not in signed_in(user).get("/c/reach/bridge/").text
    assert signed_in(user).get(fight.page).status_code == 404


def test_a_player_reads_only_their_own_sheets(api, player_api, gunner_api, halcyon):
    captain = api.ship(halcyon)["commander_id"]
    paths = ("combat-sheets", f"ships/{halcyon}/combat-sheet", f"officers/{captain}/combat-sheet")
    assert [gunner_api.send("get", path).status_code for path in paths] == [403, 403, 403]
    api.patch(f"ships/{halcyon}", players=["player"])
    assert [player_api.send("get", path).status_code for path in paths] == [403, 200, 200]
