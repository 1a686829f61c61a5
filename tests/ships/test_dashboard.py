import pytest

from ships.models import Ship


@pytest.fixture
def fleet(api):
    """Ship skills in service of 62, 62, 70 and 81, and one ship lost."""
    ships = {
        "plain": api.commission("USS Plain"),
        "short": api.commission("USS Short"),
        "headless": api.commission("USS Headless", crew=70),
        "old": api.commission("USS Old", crew=65, command=65, date="2360-06-01"),
        "secret": api.commission("USS Secret", crew=81, command=81, hidden=True, shakedown=True),
        "lost": api.commission("USS Lost", crew=20, command=20),
    }
    for name, change in (("short", {"casualties": 1}), ("headless", {"fate": "killed"})):
        api.post("tests", ship=ships[name], skill="crew", dice=[1, 2], **change)
    api.post("tests", ship=ships["lost"], skill="crew", dice=[1, 2], destroyed=True)
    return ships


def test_the_census_counts_unrecorded_januaries_and_leaves_out_the_lost(api, fleet):
    census = api.get("census")
    assert census["statuses"] == {
        "active": 5,
        "docked": 0,
        "missing": 0,
        "decommissioned": 0,
        "lost": 1,
        "building": 0,
    }
    # USS Old has had five gains, from 2362 to 2370.
    assert [(band["lowest"], band["ships"]) for band in census["bands"]] == [
        (60, 2),
        (65, 0),
        (70, 1),
        (75, 0),
        (80, 1),
    ]
    assert census["median"] == 62
    assert [band["ships"] for band in api.get("census", skill="crew")["bands"]] == [2, 0, 2, 0, 1]


def test_each_need_is_counted_as_the_roster_finds_it(api, fleet):
    needs = api.get("census")["needs"]
    assert needs == {"crew": 1, "captain": 1, "acting": 0, "shakedown": 4, "due": 0, "review": 0}
    assert needs == {name: api.get("ships", needs=name)["count"] for name in needs}


def test_a_ship_that_is_building_needs_attention_from_the_day_that_she_is_due(api):
    ship = api.post("ships", name="USS Yard", complement=9, building=True, commissioned="2380-05-02")["id"]
    for day, due in (("2380-05-01", []), ("2380-05-02", [ship])):
        api.post("calendar", date=day)
        census = api.get("census")
        assert (census["needs"]["due"], census["statuses"]["building"]) == (len(due), 1)
        assert [each["id"] for each in api.get("ships", needs="due")["items"]] == due


def test_a_hidden_ship_is_in_no_figure_of_a_players(player_api, player_client, fleet):
    census = player_api.get("census")
    assert census["statuses"]["active"] == 4
    assert census["bands"][-1] == {"lowest": 70, "highest": 74, "ships": 1}
    assert "Secret" not in player_client.get("/c/reach/").text


def test_a_player_sees_their_ships_and_their_rolls_but_no_draft(api, player, player_client, gm_client, fleet):
    Ship.objects.get(pk=fleet["plain"]).players.add(player)
    turn = api.post("turns", title="Secret plans", ships=[fleet["plain"]])["id"]
    api.post(f"turns/{turn}/rows/1/hand")
    page = player_client.get("/c/reach/").text
    assert "My ships" in page
    assert "Go and roll" in page
    assert "Secret plans" not in page
    assert "Secret plans" in gm_client.get("/c/reach/").text


def test_an_empty_campaign_says_what_to_do(gm_client):
    assert "Commission a ship" in gm_client.get("/c/reach/").text


def test_the_dashboard_takes_at_most_ten_queries(
    api, gm_client, player_client, fleet, django_assert_max_num_queries
):
    api.post("battles", ships=[{"ship": fleet["plain"]}, {"ship": fleet["secret"]}])
    for client in (gm_client, player_client):
        with django_assert_max_num_queries(10):
            assert client.get("/c/reach/").status_code == 200
