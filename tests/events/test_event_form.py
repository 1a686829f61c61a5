import re

import pytest

from ships.models import Record

HTMX = {"HX-Request": "true"}


@pytest.fixture
def ship(api):
    return api.commission(chain=[{"name": "Tovan Rell", "rank": "CDR"}])


def roll(client, ship, **fields):
    return client.post(f"/c/reach/ships/{ship}/event/", {"key": "first", **fields}, headers=HTMX)


def test_the_odds_follow_the_form(gm_client, ship):
    odds = gm_client.get(
        f"/c/reach/ships/{ship}/odds/", {"level": "difficult", "icon": 2, "modifier": "oops"}
    ).text
    assert re.findall(r'class="number muted">(\d+)<', odds) == ["143", "81", "65", "50", "34"]
    assert "ICON +2 gives +19, making 50" in odds


def test_one_form_sent_twice_rolls_once_and_shows_the_same_result(gm_client, ship):
    outcomes = [re.search(r'class="outcome.*?</div>', roll(gm_client, ship).text, re.S)[0] for _ in range(2)]
    assert outcomes[0] == outcomes[1]
    assert Record.objects.filter(kind="event").count() == 1


def test_a_used_form_with_new_values_is_handed_back_ready_to_send(gm_client, ship):
    roll(gm_client, ship)
    again = roll(gm_client, ship, title="Second thoughts")
    assert again.status_code == 409
    assert 'value="Second thoughts"' in again.text
    assert 'name="key" value="first"' not in again.text


def test_an_error_keeps_what_was_typed(gm_client, ship):
    response = roll(gm_client, ship, title="Ion <storm>", level="extreme", dice="6 6")
    assert response.status_code == 422
    assert all(
        part in response.text
        for part in ("unfinished", 'value="Ion &lt;storm&gt;"', 'value="extreme" checked')
    )


def test_a_later_date_offers_to_move_the_calendar(gm_client, ship, campaign):
    assert "Move the calendar to 1 Jan 2372 too" in roll(gm_client, ship, date="2372-01-01").text
    assert "against</small> 63" in roll(gm_client, ship, date="2372-01-01", move_calendar="on").text


def test_a_back_dated_event_is_not_rolled_until_its_figures_are_seen(api, gm_client, ship):
    api.post("shakedowns", ship=ship)
    held = roll(gm_client, ship, date="2371-01-01").text
    assert "Confirm and roll" in held
    assert not Record.objects.filter(kind="event").exists()
    previewed = re.search(r'name="previewed" value="(\w+)"', held)[1]
    assert "Confirm and roll" in roll(gm_client, ship, date="2371-01-02", previewed=previewed).text
    assert "against</small> 62" in roll(gm_client, ship, date="2371-01-01", previewed=previewed).text


def test_the_aftermath_is_part_of_the_same_event(api, gm_client, ship):
    event = api.post("events", ship=ship, title="Ambush", dice=[9, 0])["record"]
    rell = api.get("officers", q="rell")["items"][0]["id"]
    fields = {
        "key": "after",
        "casualties": "17 %",
        "fate": "killed",
        "successor": rell,
        "dice": "10",
        "story": "Grim.",
    }
    for _ in range(2):
        assert gm_client.post(f"/c/reach/records/{event}/aftermath/", fields, headers=HTMX).status_code == 200
    _, entry = api.ledger(ship)
    assert (entry["roll"], entry["aboard"], entry["command_skill"]) == (90, 367, 60)
    assert [record["kind"] for record in api.get("records")["items"]] == ["event", "opening"]
    api.void(entry["record"])
    assert (api.skills(ship), api.ship(ship)["aboard"]) == ((63, 63), 442)


def test_a_successor_is_ignored_while_the_captain_is_unharmed(api, gm_client, ship):
    event = api.post("events", ship=ship)["record"]
    gm_client.post(
        f"/c/reach/records/{event}/aftermath/", {"casualties": "1", "successor": "new"}, headers=HTMX
    )
    assert (api.ship(ship)["aboard"], api.ship(ship)["commander"]) == (441, "Captain of USS Halcyon")
