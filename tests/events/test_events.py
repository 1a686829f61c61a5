import pytest

from ships.models import Record
from tests.support import Api


def test_the_worked_examples_of_a_routine_test(api):
    ship = api.commission(crew=63, command=63)
    for dice, roll in (([5, 4], 54), ([6, 6, 7], 59), ([6, 6, 6, 3], 57), ([6, 3], 63)):
        result = api.post("events", ship=ship, dice=dice)
        assert (result["target"], result["roll"], result["success"]) == (63, roll, True)
    assert api.skills(ship) == (63, 63)
    assert not api.post("events", ship=ship, dice=[6, 4])["success"]
    assert api.skills(ship) == (64, 64)


def test_a_failed_extreme_event_can_give_the_captain_three(api):
    ship = api.commission()
    api.post("events", ship=ship, level="extreme", dice=[5, 0, 1])
    assert api.skills(ship) == (64, 65)


def test_the_app_rolls_the_d2_if_typed_dice_stop_there(api):
    ship = api.commission()
    entry = api.post("events", ship=ship, level="extreme", dice=[5, 0])["entry"]
    assert sorted(api.skills(ship)) == [64, 65]
    assert [(roll["purpose"], roll["typed"]) for roll in entry["dice"]] == [("test", True), ("point", False)]


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ([6], "unfinished"),
        ([6, 6], "unfinished"),
        ([6, 6, 6], "unfinished"),
        ([10, 1], "cannot show"),
        ([1, 2, 1], "spare"),
    ],
)
def test_bad_dice_record_nothing(api, dice, cause):
    ship = api.commission()
    assert cause in api.refused("events", ship=ship, dice=dice)
    assert len(api.ledger(ship)) == 1


def test_a_plain_test_is_logged_and_earns_nothing(api):
    ship = api.commission(crew=50, command=80)
    assert api.post("tests", ship=ship, skill="command", level="difficult", dice=[9, 8])["target"] == 40
    assert api.skills(ship) == (50, 80)
    assert api.ledger(ship)[-1]["summary"] == "Difficult Command Test · failed"


def test_a_lost_ship_gains_nothing_from_the_event(api):
    ship = api.commission()
    api.post("events", ship=ship, level="difficult", destroyed=True)
    assert (api.skills(ship), api.ship(ship)["status"]) == ((62, 62), "lost")


def test_the_fallen_captain_earns_the_points_and_not_the_successor(api):
    ship = api.commission()
    successor = {"name": "Rell", "rank": "CDR", "executive": True}
    api.post(
        "events", ship=ship, level="difficult", fate="incapacitated", successor=successor, dice=[9, 0, 10]
    )
    assert api.skills(ship) == (64, 60)
    api.post("command-changes", ship=ship, kind="return")
    assert api.skills(ship) == (64, 64)


def test_the_odds_for_all_five_levels(api):
    rows = api.get(f"ships/{api.commission()}/odds")["items"]
    assert [row["target"] for row in rows] == [124, 62, 46, 31, 15]
    assert rows[1]["chance"] == pytest.approx(0.627424, abs=1e-6)
    assert (rows[2]["success"], rows[2]["failure"]) == ("both +1", "Crew +2, Command +1")


def test_a_misspelt_field_is_refused(api):
    assert "casualities" in api.refused("events", ship=api.commission(), casualities=75)


def test_a_repeated_request_returns_the_first_result(api, member):
    body, key = {"ship": api.commission(), "level": "extreme", "destroyed": True}, {"Idempotency-Key": "once"}
    first, second = (api.send("post", "events", body, **key) for _ in range(2))
    assert first.status_code == 200
    assert first.json() == second.json()
    assert api.send("post", "events", body | {"level": "simple"}, **key).status_code == 409
    assert Record.objects.filter(kind="event").count() == 1
    other = Api(member("second", "gm"), "reach")
    assert other.send("post", "events", {"ship": api.commission()}, **key).status_code == 200


def test_a_battle_gives_every_survivor_two_and_two(api):
    survivor, lost = api.commission(crew=94), api.commission()
    api.post("battles", ships=[{"ship": survivor, "casualties": 42}, {"ship": lost, "destroyed": True}])
    assert (api.skills(survivor), api.ship(survivor)["aboard"], api.skills(lost)) == ((95, 64), 400, (62, 62))
    assert "more than once" in api.refused("battles", ships=[{"ship": survivor}, {"ship": survivor}])


def test_a_war_game_s_dice_are_used_ship_by_ship(api):
    ships = [api.commission() for _ in range(3)]
    api.post("wargames", ships=ships, dice=[25, 1, 26, 1, 2])
    assert [api.skills(ship) for ship in ships] == [(62, 63), (62, 62), (63, 62)]
    assert "unfinished" in api.refused("wargames", ships=ships, dice=[99])


def test_untracked_ships_count_toward_a_war_game_s_size(api):
    ship = api.commission()
    assert "at least two" in api.refused("wargames", ships=[ship])
    api.post("wargames", ships=[ship], untracked=74)
    assert api.skills(ship) == (63, 63)


def test_a_ground_units_working_names_her_unit_skill(api, gm_client):
    unit = api.commission("Fourth Rangers", crew=68, ground=True)
    api.post("events", ship=unit, level="simple", dice=[1, 2])
    page = gm_client.get(f"/c/reach/ships/{unit}/").text
    assert "Unit 68; Simple × 2 = 136" in page
    assert "Crew 68" not in page
