import pytest

RELL = {"name": "Tovan Rell", "rank": "CDR", "executive": True}
OSEI = {"name": "Amara Osei", "rank": "LCDR"}


@pytest.fixture
def ship(api):
    return api.commission(crew=70, command=80)


def command(api, ship, kind, **body):
    api.post("command-changes", ship=ship, kind=kind, **body)
    return api.ship(ship)["command_skill"]


def officer(api, name):
    return api.get("officers", q=name)["items"][0]


def test_an_acting_captain_rolls_less_five_unless_executive_officer(api, ship):
    assert command(api, ship, "acting", officer=RELL, dice=[20]) == 70
    assert command(api, ship, "acting", officer=OSEI, dice=[20]) == 65
    assert "− 5 (not the executive officer) = 65" in api.ledger(ship)[-1]["working"][0]
    assert api.ship(ship)["acting"]


def test_the_second_method_takes_five_for_each_grade(api, ship, campaign):
    campaign.acting_method = "grade"
    campaign.save()
    api.post("battles", ships=[{"ship": ship, "fate": "killed"}])
    assert command(api, ship, "acting", officer=OSEI) == 72


def test_points_go_to_whoever_commands_and_each_resumes_their_own_skill(api, ship):
    command(api, ship, "acting", officer=RELL, dice=[10])
    api.post("battles", ships=[{"ship": ship}])
    assert command(api, ship, "return") == 80
    assert command(api, ship, "acting", officer=RELL) == 62


def test_the_next_in_line_acts_unless_another_is_named(api):
    ship = api.commission(chain=[OSEI | {"executive": False}, RELL])
    assert command(api, ship, "acting", fate="killed", dice=[1]) == 51
    assert api.ship(ship)["commander"] == "Tovan Rell"
    assert command(api, ship, "acting", fate="killed", dice=[1]) == 46
    assert "nobody next" in api.refused("command-changes", ship=ship, kind="acting")


def test_confirming_keeps_the_skill_unless_the_gm_asks_for_a_roll(api, ship):
    command(api, ship, "acting", officer=RELL, dice=[10])
    assert command(api, ship, "confirm") == 60
    assert not api.ship(ship)["acting"]
    assert "no absent captain" in api.refused("command-changes", ship=ship, kind="return")
    command(api, ship, "acting", officer=OSEI, dice=[10])
    assert command(api, ship, "confirm", reroll=True, dice=[30]) == 80


def test_a_new_captain_rolls_on_the_date_of_arrival(api, ship):
    arrival = {"date": "2375-01-01", "move_calendar": True, "officer": {"name": "Holt", "rank": "CAPT"}}
    assert command(api, ship, "assigned", **arrival, dice=[1]) == 66


def test_promotion_keeps_the_skill(api, ship):
    api.post("promotions", officer=api.ship(ship)["commander_id"], rank="Commodore")
    assert (api.ship(ship)["rank"], api.ship(ship)["command_skill"]) == ("CDRE", 80)
    assert api.ship(ship, as_of="2371-05-31")["rank"] == "CAPT"


@pytest.mark.parametrize(("how", "skill"), [({"dice": [5]}, 65), ({"carry": True}, 80)])
def test_a_transferred_captain_rolls_or_carries_their_skill(api, ship, how, skill):
    other = api.commission("USS Ember")
    captain = api.ship(ship)["commander_id"]
    api.post("transfers", officer=captain, ship=other, **how)
    assert (api.ship(ship)["command_skill"], api.ship(other)["command_skill"]) == (None, skill)
    assert officer(api, "Captain of USS Ember")["post"] == "Former captain"
    assert [entry["ship"] for entry in api.get(f"officers/{captain}/career")["items"]] == [other, ship, ship]


def test_an_officer_commands_one_ship_at_a_time_and_none_when_dead(api, ship):
    other, captain = api.commission("USS Ember"), {"id": api.ship(ship)["commander_id"]}
    assert "commands another ship" in api.refused(
        "command-changes", ship=other, kind="assigned", officer=captain
    )
    command(api, ship, "leave", fate="killed")
    assert "is dead" in api.refused("command-changes", ship=other, kind="assigned", officer=captain)


def test_the_captain_of_a_lost_ship_is_free_for_another(api, ship):
    captain = api.ship(ship)["commander_id"]
    api.post("battles", ships=[{"ship": ship, "destroyed": True}])
    api.post("promotions", officer=captain, rank="CDRE")
    assert command(api, api.commission("USS Ember"), "assigned", officer={"id": captain, "carry": True}) == 80


def test_while_nobody_commands_points_lapse_and_ship_tests_are_refused(api, ship, gm_client):
    command(api, ship, "leave", fate="incapacitated")
    api.post("shakedowns", ship=ship)
    assert "Command +1 lapsed: nobody was in command" in api.ledger(ship)[-1]["working"]
    assert "Name a successor" in api.refused("events", ship=ship)
    assert f"/ships/{ship}/record/command/" in gm_client.get(f"/c/reach/ships/{ship}/odds/").text
    assert api.post("tests", ship=ship, skill="crew")["target"] == 71
    assert command(api, ship, "return") == 80


def test_history_keeps_the_name_of_a_removed_captain(api, ship):
    captain = api.ship(ship)["commander_id"]
    assert api.send("patch", f"officers/{captain}", {"removed": True}).status_code == 422
    command(api, ship, "assigned", officer=RELL)
    api.patch(f"officers/{captain}", removed=True)
    assert api.get("officers", q="Captain of")["count"] == 0
    assert "Captain of USS Halcyon takes command" in api.ledger(ship)[0]["summary"]


def test_a_first_officer_who_gets_a_ship_leaves_the_chain_until_that_is_voided(api):
    api.commission(chain=[RELL])
    other = api.commission("USS Ember")
    record = api.post("transfers", officer=officer(api, "Rell")["id"], ship=other, rank="CAPT")["record"]
    command(api, other, "leave", fate="relieved")
    assert officer(api, "Rell")["post"] == "Former captain"
    api.void(api.ledger(other)[-1]["record"])
    api.void(record)
    assert (officer(api, "Rell")["post"], officer(api, "Rell")["rank"]) == ("First officer", "CDR")


def test_the_next_in_line_is_whoever_was_free_on_that_date(api):
    ship, other = api.commission(chain=[RELL, OSEI]), api.commission("USS Ember")
    lent = {"id": officer(api, "Rell")["id"]}
    command(api, other, "acting", officer=lent, fate="incapacitated", date="2371-01-01")
    command(api, other, "return", date="2371-03-01")
    command(api, ship, "acting", fate="killed", date="2371-02-01")
    assert api.ship(ship)["commander"] == "Amara Osei"


def test_an_amendment_does_not_pass_over_the_successor_that_it_first_named(api):
    ship = api.commission(chain=[RELL, OSEI])
    record = api.post("events", ship=ship, fate="killed", successor={})["record"]
    api.post(f"records/{record}/amend", reason="Wrong", ships=[{"ship": ship, "successor": {}}])
    assert api.ship(ship)["commander"] == "Tovan Rell"
