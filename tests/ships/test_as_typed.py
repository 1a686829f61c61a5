"""Forms read what people type, and pages say whose figure is whose."""

import pytest
from bs4 import BeautifulSoup


def test_a_rank_before_a_new_captains_name_is_their_rank(api, gm_client):
    fields = {"name": "USS Tern", "complement": 9, "commissioned": "2370-01-01", "start": "rolled"}
    people = {"captain_name": "Cmdr. Ana Ruiz", "captain_rank": "CAPT"}
    faction = api.ship(api.commission("USS Wren"))["faction_id"]
    assert gm_client.post("/c/reach/ships/new/", fields | people | {"faction": faction}).status_code == 302
    [tern] = api.get("ships", q="tern")["items"]
    assert (tern["commander"], tern["rank"]) == ("Ana Ruiz", "CDR")


def test_a_successor_in_a_battles_grid_may_be_typed_with_their_rank(api):
    ship = api.commission()
    row = {"ship": ship, "fate": "killed", "successor": "Lt. Cmdr. Sara Okoye"}
    api.post(f"battle-drafts/{api.post('battle-drafts', ships=[row])['id']}/post")
    assert (api.ship(ship)["commander"], api.ship(ship)["rank"]) == ("Sara Okoye", "LCDR")


@pytest.mark.parametrize(("typed", "roll"), [("59", 59), ("05", 5), ("667", 59), ("66 7", 59), ("100 3", 97)])
def test_percentile_dice_may_be_run_together(api, gm_client, typed, roll):
    address = f"/c/reach/ships/{api.commission()}/event/"
    assert f"{roll} against 62" in gm_client.post(address, {"skill": "crew", "dice": typed}, follow=True).text


def test_a_career_shows_the_officers_own_command_skill(api, gm_client):
    ship = api.commission(command=65)
    captain = api.ship(ship)["commander_id"]
    successor = {"name": "Vale", "rank": "CDR", "skill": 83}
    api.post("battles", ships=[{"ship": ship, "fate": "killed", "successor": successor}])

    def latest(officer):
        page = BeautifulSoup(gm_client.get(f"/c/reach/officers/{officer}/").text, "html.parser")
        return page.select(".entries tbody tr")[0].select("td")[-1].text

    assert [latest(captain), latest(api.ship(ship)["commander_id"])] == ["+2 67", "83"]


def test_a_test_says_when_a_correction_has_changed_the_skills_that_it_used(api, gm_client):
    ship = api.commission()
    battle = api.post("battles", ships=[{"ship": ship}])["record"]
    api.post("tests", ship=ship, skill="crew", dice=[1, 2])
    assert "A correction has changed" not in gm_client.get(f"/c/reach/ships/{ship}/").text
    api.void(battle)
    assert "A correction has changed" in gm_client.get(f"/c/reach/ships/{ship}/").text
