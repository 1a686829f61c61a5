import re

import pytest

FORM = {"name": "The Reach", "acting_method": "roll"}


def save(client, rows, **more):
    table = {"percent": [percent for percent, _ in rows], "penalty": [penalty for _, penalty in rows]}
    return client.post("/c/reach/settings/", FORM | table | more)


def test_every_setting_is_saved_and_shown_again(gm_client, api):
    changes = {"name": "R&D <b>", "published": "on", "acting_method": "grade", "carry_skill": "on"}
    save(gm_client, [("60", "−30"), ("", " "), (" 15% ", "7")], systems=["fasa", "bridge"], **changes)
    assert api.get("") == {
        "slug": "reach",
        "name": "R&D <b>",
        "date": "2371-06-01",
        "published": True,
        "role": "gm",
        "systems": ["bridge", "fasa"],
        "penalties": [{"percent": 15, "penalty": 7}, {"percent": 60, "penalty": 30}],
        "acting_method": "grade",
        "carry_skill": True,
        "notes": "",
    }
    page = gm_client.get("/c/reach/settings/").text
    assert re.findall(r'name="(?:percent|penalty)" value="(\d+)"', page) == ["15", "7", "60", "30"]
    assert page.count(" checked") == 5


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([("0", "5")], "from 1 to 100"),
        ([("101", "5")], "from 1 to 100"),
        ([("12.5", "5")], "whole percentage"),
        ([("33", "")], "needs"),
        ([("9" * 5000, "5")], "from 1 to 100"),
        ([("33", "5"), ("33", "6")], "33% is in the table twice"),
    ],
)
def test_a_bad_penalty_table_is_refused_and_kept_on_the_page(gm_client, api, rows, reason):
    before, response = api.get(""), save(gm_client, rows, name="Renamed")
    assert response.status_code == 422
    assert reason in response.text
    assert f'value="{rows[0][0]}"' in response.text
    assert api.get("") == before


def test_the_penalty_table_applies_at_once_and_leaves_past_rolls_alone(gm_client, api):
    ship = api.commission(aboard=221)
    assert api.post("events", ship=ship, title="Survey", dice=[1, 2])["target"] == 52  # (62 − 20 + 62) / 2
    ledger = api.ledger(ship)
    api.patch("", penalties=[{"percent": 50, "penalty": 40}])
    assert api.ship(ship)["ship_skill"] == 42
    save(gm_client, [])
    assert api.ship(ship)["ship_skill"] == 62
    assert api.ledger(ship) == ledger


def test_an_edit_leaves_what_it_does_not_name(api):
    before = api.patch("", notes="A plot", systems=["thrust"])
    assert api.patch("") == before
    assert api.patch("", published=True) == before | {"published": True}


def test_publishing_shows_the_campaign_but_not_its_notes(api, player_api, client):
    assert client.get("/c/reach/").status_code == 404
    api.patch("", published=True, notes="The admiral is a spy")
    assert client.get("/c/reach/").status_code == 200
    assert client.get("/c/reach/notes/").status_code == 403
    assert player_api.get("")["notes"] is None


def test_one_gm_cannot_overwrite_anothers_notes_unawares(gm_client, api):
    def seen(page):
        return re.search(r'name="seen" value="(\w+)"', page.text)[1]

    mine = {"notes": "My plot", "seen": seen(gm_client.get("/c/reach/notes/"))}
    api.patch("", notes="Their plot")
    warned = gm_client.post("/c/reach/notes/", mine)
    assert warned.status_code == 409
    assert "My plot" in warned.text
    assert "Their plot" in warned.text
    assert [
        gm_client.post("/c/reach/notes/", mine | {"seen": seen(warned)}).status_code for _ in range(2)
    ] == [302, 302]
    assert api.get("")["notes"] == "My plot"
