import re
from types import SimpleNamespace

import pytest

from ships.models import Record
from tests.support import record_in_the_way


@pytest.fixture
def fought(table, api):
    """Of four fleet ships, one fights on, one withdraws, one surrenders and one is destroyed."""
    names = ("victor", "runner", "prize", "wreck")
    ids = {name: api.commission(f"USS {name.title()}") for name in names}
    keys = {name: table.add(ship, int(name in ("runner", "wreck"))) for name, ship in ids.items()}
    table.add("Quick", 1)
    table.act("withdraw", ship=keys["runner"])
    table.surrender(keys["prize"])
    table.act("mark_hull", ship=keys["wreck"], damage=12)
    return SimpleNamespace(ids=ids, **keys)


def outcome(api, fought):
    return [(api.ship(ship)["status"], *api.skills(ship)) for ship in fought.ids.values()]


GAINED, LOST, UNTOUCHED = ("active", 64, 64), ("lost", 62, 62), ("active", 62, 62)


@pytest.mark.parametrize(("fate", "prize"), [("returned", GAINED), ("lost", LOST)])
def test_closing_posts_one_fleet_battle(table, api, fought, fate, prize):
    records = Record.objects.count()
    closed = api.post(f"{table.path}/close", ships=[{"ship": fought.prize, "surrendered": fate}])
    assert outcome(api, fought) == [GAINED, GAINED, prize, LOST]
    assert Record.objects.count() == records + 1
    record = Record.objects.get(pk=closed["record"])
    assert (record.kind, record.title) == ("battle", "Karst")
    assert [entry.inputs["side"] for entry in record.entries.order_by("position")] == ["Blue", "Red"] * 2
    assert "closed" in api.refused(f"{table.path}/close")
    assert "closed" in table.refused("next_turn")
    assert "closed" in api.refused(f"{table.path}/undo")


def test_each_surrender_must_be_settled_and_no_other(table, api, fought):
    settled = {"ship": fought.prize, "surrendered": "lost"}
    for ships, message in (
        ([], "USS Prize surrendered"),
        ([settled, {"ship": fought.victor, "surrendered": "lost"}], "USS Victor did not surrender"),
        ([settled, settled], "each once"),
        ([settled, {"ship": 99}], "each once"),
        ([settled, {"ship": fought.wreck, "fate": "killed", "successor": {}}], "USS Wreck: a successor"),
    ):
        assert message in api.refused(f"{table.path}/close", ships=ships)
    assert not table.read()["closed"]


def test_the_preview_changes_nothing(table, api, gm_client, fought):
    preview = api.post(f"{table.path}/close/preview", ships=[{"ship": fought.prize, "surrendered": "lost"}])
    assert len(preview["ships"]) == 4
    form = {"action": "preview", "post": "on", "version": table.read()["version"]}
    assert "USS Prize surrendered" in gm_client.post(f"{table.page}close/", form).text
    shown = gm_client.post(f"{table.page}close/", form | {f"surrendered_{fought.prize}": "returned"})
    assert "USS Victor" in shown.text
    assert "64" in shown.text
    assert outcome(api, fought) == [UNTOUCHED] * 4
    assert not table.read()["closed"]


def test_the_form_posts_casualties_and_a_fallen_captain_once(table, api, gm_client):
    ship = api.commission(chain=[{"name": "Ilse Varga", "rank": "CDR", "executive": True}])
    key = table.add(ship)
    form = {"post": "on", "version": table.read()["version"], "key": "once"}
    form |= {f"casualties_{key}": "50%", f"fate_{key}": "killed", f"successor_{key}": "on"}
    for _ in range(2):
        assert gm_client.post(f"{table.page}close/", form).url == table.page
    assert api.ship(ship)["aboard"] == 221
    assert "Ilse Varga" in str(api.ship(ship)["commander"])
    assert [entry["kind"] for entry in api.ledger(ship)].count("battle") == 1


def test_a_battle_that_moved_after_the_preview_is_not_closed(table, api):
    key = table.add(api.commission())
    version = table.read()["version"]
    table.act("mark_hull", ship=key, damage=12)
    assert "has changed" in api.refused(f"{table.path}/close", version=version)


def test_a_form_that_the_battle_overtook_shows_the_new_figures_and_can_be_sent_again(table, api, gm_client):
    ship = api.commission()
    key = table.add(ship)
    form = {"post": "on", "version": table.read()["version"], "title": "Typed before"}
    table.act("mark_hull", ship=key, damage=12)
    page = gm_client.post(f"{table.page}close/", form).text
    assert all(text in page for text in ("has changed", "Typed before", 'name="previewed"'))
    assert api.ship(ship)["status"] == "active"
    gm_client.post(f"{table.page}close/", form | {"version": re.search(r'"version" value="(\d+)', page)[1]})
    assert api.ship(ship)["status"] == "lost"


def test_the_battle_stays_open_if_the_ledger_refuses(table, api):
    ship = api.commission()
    table.add(ship)
    api.post("battles", ships=[{"ship": ship, "destroyed": True}])
    assert "USS Halcyon" in api.refused(f"{table.path}/close")
    assert not table.read()["closed"]


def test_a_battle_reopens_once_its_record_is_voided(table, api, gm_client):
    ship = api.commission()
    key = table.add(ship)
    table.act("mark_hull", ship=key, damage=12)
    record = api.post(f"{table.path}/close")["record"]
    assert "Void its Fleet Battle first" in api.refused(f"{table.path}/reopen")
    assert api.send("delete", table.path).status_code == 422
    api.void(record)
    assert "has been voided" in gm_client.get(table.page).text
    gm_client.post(table.page, {"reopen": "on"})
    api.post(f"{table.path}/undo")
    api.post(f"{table.path}/close")
    assert (api.ship(ship)["status"], *api.skills(ship)) == GAINED


def test_a_friendly_game_posts_nothing_and_can_be_deleted(table, api, gm_client, fought):
    assert "still open" in gm_client.post(f"{table.page}delete/").text
    assert api.post(f"{table.path}/close", post=False)["record"] is None
    assert outcome(api, fought) == [UNTOUCHED] * 4
    for _ in range(2):
        assert gm_client.post(f"{table.page}delete/", {"key": "once"}).url == "/c/reach/thrust/"
    assert api.get("thrust") == {"items": [], "count": 0}


def test_quick_ships_alone_post_nothing(table, api):
    table.add("Quick")
    assert api.post(f"{table.path}/close/preview") is None
    assert api.post(f"{table.path}/close")["record"] is None
    assert api.send("delete", table.path).status_code == 204


def test_a_void_stands_once_the_battle_has_been_reopened(table, api):
    table.add(api.commission())
    void = api.void(api.post(f"{table.path}/close")["record"])
    undo = f"records/{void}/void"
    api.post(f"{table.path}/reopen")
    assert "reopened" in api.refused(undo, reason="Back")
    api.post(f"{table.path}/close", post=False)
    assert "reopened" in api.refused(undo, reason="Back")
    api.post(f"{table.path}/reopen")
    second = api.post(f"{table.path}/close")["record"]
    assert record_in_the_way(api, undo, reason="Back") == second
    api.void(api.void(second))


def test_a_battle_reopens_once_its_amended_record_is_voided(table, api):
    table.add(api.commission())
    record = api.post(f"{table.path}/close")["record"]
    api.post(f"records/{record}/amend", reason="A better name", title="Renamed")
    api.void(record)
    assert not api.post(f"{table.path}/reopen")["closed"]


def test_the_closing_form_hands_command_on_wherever_somebody_is_next_in_line(table, api, gm_client):
    crewed = table.add(api.commission(chain=[{"name": "Rell", "rank": "CDR"}]))
    lone = table.add(api.commission("USS Ember"))
    page = gm_client.get(f"{table.page}close/").text
    boxes = (re.search(f'<input[^>]*name="successor_{key}"[^>]*>', page)[0] for key in (crewed, lone))
    assert ["checked" in box for box in boxes] == [True, False]
