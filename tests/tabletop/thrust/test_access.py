import re

import pytest

from campaigns.models import Campaign, Role, User
from tests.support import Api, signed_in
from tests.tabletop.thrust.table import FIGURES, Table

READING = ["", "{}/", "{}/sheet/", "{}/log/"]
RUNNING = ["rules/", "{}/edit/", "{}/close/", "{}/delete/", "{}/ships/", "{}/ships/1/", "{}/ships/1/repair/"]
WRITES = [
    ("post", "thrust", {"title": "T", "sides": ["A", "B"]}),
    ("put", "thrust/rules", {"middle": 1, "top": 2}),
    ("put", "thrust/{}", {"title": "T", "sides": ["A", "B"]}),
    ("delete", "thrust/{}", {}),
    ("post", "thrust/{}/ships", {"ships": [{"side": 0, "name": "N", **FIGURES}]}),
    ("post", "thrust/{}/actions", {"action": {"do": "next_turn"}}),
    *(("post", f"thrust/{{}}/{path}", {}) for path in ("undo", "close", "close/preview", "reopen")),
]


def statuses(client, table, pages):
    return {client.get(f"/c/reach/thrust/{page.format(table.id)}").status_code for page in pages}


def written(api, table):
    return {api.send(method, path.format(table.id), body).status_code for method, path, body in WRITES}


def test_every_page_against_every_role(table, campaign, gm_client, player_client, player_api, client):
    table.add("Kestrel")
    assert statuses(gm_client, table, READING + RUNNING) == {200}
    assert (statuses(player_client, table, READING), statuses(player_client, table, RUNNING)) == (
        {200},
        {403},
    )
    assert written(player_api, table) == {403}
    assert statuses(signed_in(User.objects.create_user("outsider")), table, READING + RUNNING) == {404}
    campaign.published = True
    campaign.save()
    assert statuses(client, table, READING) == {200}
    assert table.press(client, "withdraw", ship=1).status_code != 200
    assert len(table.log()) == 1


def test_nothing_shows_while_the_system_is_off(table, api, campaign, gm_client):
    assert "Full Thrust" in gm_client.get("/c/reach/ships/").text
    campaign.systems = ["bridge"]
    campaign.save()
    assert "Full Thrust" not in gm_client.get("/c/reach/ships/").text
    assert statuses(gm_client, table, READING + RUNNING) == written(api, table) == {404}


def test_a_battle_is_reached_only_through_its_own_campaign(table, gm):
    other = Campaign.objects.create(slug="other", name="Other", date="2371-06-01", systems=["thrust"])
    other.memberships.create(user=gm, role=Role.GM)
    elsewhere = Api(gm, "other")
    assert elsewhere.get("thrust")["count"] == 0
    assert {elsewhere.send(m, p.format(table.id), b).status_code for m, p, b in WRITES[2:]} == {404}


def test_a_player_acts_for_their_own_ship_alone(table, api, player_api, player_client):
    ship = api.commission()
    api.patch(f"ships/{ship}", players=["player"])
    mine, theirs = table.add(ship), table.add("Ally")
    table.act("mark_hull", ship=theirs, damage=6)
    assert table.press(player_client, "mark_hull", ship=mine, damage=6).status_code == 200
    assert table.press(player_client, "roll_checks", dice="4").status_code == 200
    assert (table.ship(mine)["morale"], table.read()["due"]) == ("shaken", [theirs])
    assert table.log()[0]["author"] == "player"
    for action in (
        {"do": "roll_checks", "ships": [theirs]},
        {"do": "mark_hull", "ship": theirs, "damage": 1},
        {"do": "waive", "ship": mine, "cause": "threshold"},
        {"do": "surrender", "ship": mine},
        {"do": "recall", "ship": mine},
        {"do": "rally_all"},
    ):
        assert player_api.send("post", f"{table.path}/actions", {"action": action}).status_code == 403
    page = player_client.get(table.page).text
    assert f'id="box-{mine}-1"' in page
    assert f'id="box-{theirs}-1"' not in page


def everything_seen(client, api, table):
    pages = [client.get(f"/c/reach/thrust/{page.format(table.id)}").text for page in READING]
    tokens = r'(name="(key|csrfmiddlewaretoken)" value="|"X-CSRFToken": ")[^"]*'
    answers = [api.get(path) for path in ("thrust", table.path, f"{table.path}/log")]
    return [re.sub(tokens, "", page) for page in pages], answers


def test_a_hidden_ship_changes_nothing_that_a_player_sees(table, api, player_api, player_client):
    table.act("mark_hull", ship=table.add("Talon", species="kravak"), damage=6)
    table.act("roll_checks", 6)
    before = everything_seen(player_client, player_api, table)

    umbra = api.commission("USS Umbra", hidden=True)
    key = table.add(umbra, 1, flagship=True)
    table.act("mark_hull", ship=key, damage=7)
    table.act("fail_core", ship=key, system="bridge")
    api.post(f"{table.path}/undo")
    secret = Table(api, "Umbral affair")
    secret.add(umbra)

    assert everything_seen(player_client, player_api, table) == before
    assert "USS Umbra" in table.ship(1)["orders"]
    assert player_api.send("get", secret.path).status_code == 404
    assert table.add("Next") == 2
    for page in (f"ships/{key}/repair/", "ships/77/repair/"):
        assert "not in this battle" in player_client.get(table.page + page).text
    api.post(f"{table.path}/close")
    assert player_api.get(table.path)["record"] is None
    assert "Fleet Battle" not in player_client.get(table.page).text


def test_a_hidden_ally_that_is_destroyed_costs_a_check_but_is_not_named(
    table, api, player_api, player_client
):
    key = table.add("Talon")
    table.act("mark_hull", ship=table.add(api.commission("USS Umbra", hidden=True)), damage=12)
    assert player_api.get(table.path)["due"] == [key]
    assert "Umbra" not in str(everything_seen(player_client, player_api, table))


def test_her_own_player_sees_a_hidden_ship(table, api, player_api):
    ship = api.commission("USS Umbra", hidden=True)
    api.patch(f"ships/{ship}", players=["player"])
    table.add(ship)
    assert [each["name"] for each in player_api.get(table.path)["ships"]] == ["USS Umbra"]


def test_a_players_open_page_shows_a_ship_once_she_is_revealed(table, api, player_client):
    ship = api.commission("USS Umbra", hidden=True)
    table.add(ship)
    table.add("Talon", 1)
    poll = re.search(r'hx-get="([^"]*since=\d+)"', player_client.get(table.page).text)[1]
    assert player_client.get(poll).status_code == 204
    api.patch(f"ships/{ship}", hidden=False)
    assert "USS Umbra" in player_client.get(poll).text


def test_names_stay_text(thrust, api, gm_client):
    name = '<i>T\'Pol</i> & "Ōkami"'
    table = Table(api, name, [name, "Red"])
    table.act("repair", ship=table.add(name), jobs=[{"system": name}])
    for page in READING + RUNNING[1:]:
        text = gm_client.get(f"/c/reach/thrust/{page.format(table.id)}").text
        assert "&lt;i&gt;T" in text
        assert "<i>T" not in text


@pytest.mark.parametrize(
    "bad", ["\0", "\ud800", "x" * 5000, 10**30, -1, 1.5, None, [], {}], ids=lambda bad: ascii(bad)[:12]
)
def test_bad_values_are_never_a_server_error(table, api, gm_client, bad):
    key = table.add(api.commission())
    design = {"name": "N", "side": 0, **FIGURES}
    bodies = [
        ("thrust", {"title": bad, "sides": ["A", bad]}),
        *((f"{table.path}/ships", {"ships": [design | {field: bad}]}) for field in (*design, "ship")),
        (f"{table.path}/actions", {"action": {"do": bad}}),
        (f"{table.path}/actions", {"action": {"do": "mark_hull", "ship": bad, "damage": 1}}),
        (f"{table.path}/actions", {"action": {"do": "refit", "ship": key, "design": design | {"name": bad}}}),
        (f"{table.path}/actions", {"action": {"do": "repair", "ship": key, "jobs": [{"system": bad}]}}),
        (f"{table.path}/actions", {"action": {"do": "ram", "ship": key}, "dice": [bad]}),
        (f"{table.path}/undo", {"step": bad}),
        (f"{table.path}/close/preview", {"ships": [{"ship": key, "casualties": bad}], "date": bad}),
    ]
    assert max(api.send("post", path, body).status_code for path, body in bodies) < 500
    text = str(bad).replace("\ud800", "�")
    names = (
        "do",
        "dice",
        "undo",
        "title",
        "side",
        "hull",
        "ships",
        "top",
        "system_0",
        "casualties_1",
        "version",
    )
    for page in ["", "{}/", *RUNNING]:
        address, form = f"/c/reach/thrust/{page.format(table.id)}", dict.fromkeys(names, text)
        assert gm_client.post(address, form).status_code < 500
        assert gm_client.get(address, form | {"page": text, "since": text}).status_code < 500
    assert table.press(gm_client, "repair", ship=key, jobs=[{"system": bad}]).status_code < 500
    assert gm_client.get(f"/c/reach/thrust/{10**30}/").status_code == 404
