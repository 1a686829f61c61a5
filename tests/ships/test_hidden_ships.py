import pytest
from django.test import Client

PAGES = ["", "ships/", "ships/?as_of=2371-01-01", "ships/search/?q=uss", "log/", "officers/", "events/"]


@pytest.fixture
def fleet(api):
    seen = api.commission("USS Plain")
    hidden = api.commission("USS Umbra", hidden=True, captain={"name": "Shade", "rank": "CAPT"})
    battle = api.post("battles", title="Karst", ships=[{"ship": hidden, "casualties": 9}, {"ship": seen}])[
        "record"
    ]
    secret = api.post("events", ship=hidden, title="Umbral mission")["record"]
    return {
        "seen": seen,
        "hidden": hidden,
        "battle": battle,
        "secret": secret,
        "voids": [api.void(secret), api.void(battle)],
    }


@pytest.mark.parametrize("signed_in", [True, False])
def test_a_hidden_ship_leaves_no_trace_on_any_page(fleet, campaign, player_client, signed_in):
    campaign.published = True
    campaign.save()
    client = player_client if signed_in else Client()
    for page in [
        *PAGES,
        f"ships/{fleet['seen']}/",
        f"records/{fleet['battle']}/",
        f"records/{fleet['voids'][1]}/",
    ]:
        response = client.get(f"/c/reach/{page}")
        assert response.status_code == 200
        assert not any(trace in response.text for trace in ("Umbra", "Shade", "2 ships")), page
    for page in (f"ships/{fleet['hidden']}/", f"records/{fleet['secret']}/", f"records/{fleet['voids'][0]}/"):
        assert client.get(f"/c/reach/{page}").status_code == 404


def test_nor_in_the_api(fleet, player_api):
    assert [player_api.get(path)["count"] for path in ("ships", "officers", "records")] == [1, 1, 3]
    assert {record["ships"] for record in player_api.get("records")["items"]} == {1}
    assert [entry["ship"] for entry in player_api.get(f"records/{fleet['battle']}")["entries"]] == [
        fleet["seen"]
    ]
    assert player_api.send("get", f"ships/{fleet['hidden']}/ledger").status_code == 404


def test_her_own_player_sees_her_first_but_not_the_gm_s_notes(fleet, api, player_api, player_client):
    api.patch(f"ships/{fleet['hidden']}", players=["player"], notes="Doomed")
    assert player_api.ship(fleet["hidden"])["notes"] is None
    roster = player_client.get("/c/reach/ships/").text
    assert roster.index("USS Umbra") < roster.index("USS Plain")


def test_a_captain_who_moves_to_a_hidden_ship_does_not_give_her_away(fleet, api, player_api, player_client):
    captain = api.ship(fleet["seen"])["commander_id"]
    api.post("transfers", officer=captain, ship=fleet["hidden"])
    assert player_api.get(f"officers/{captain}")["ship"] is None
    assert player_api.get("officers", show="commanding")["count"] == 0
    assert {entry["ship"] for entry in player_api.get(f"officers/{captain}/career")["items"]} == {
        fleet["seen"]
    }
    assert "Umbra" not in player_client.get(f"/c/reach/officers/{captain}/").text
