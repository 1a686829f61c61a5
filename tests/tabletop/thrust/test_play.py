import pytest

from tests.tabletop.thrust.table import Table


@pytest.mark.parametrize(
    ("flagship_lost", "face", "morale"),
    [(False, 3, "confident"), (False, 4, "shaken"), (True, 1, "confident"), (True, 2, "shaken")],
)
def test_regular_and_average_with_two_whole_rows(table, flagship_lost, face, morale):
    key = table.add("Kestrel")
    table.act("mark_hull", ship=key, damage=6)
    if flagship_lost:
        table.act("waive", ship=key, cause="threshold")
        table.act("mark_hull", ship=table.add("Flag", flagship=True), damage=12)
    assert table.ship(key)["check"]["chance"] == pytest.approx((1 if flagship_lost else 3) / 6)
    step = table.act("roll_checks", face)["step"]
    assert (table.ship(key)["morale"], step["typed"], step["lines"][0]["dice"]) == (morale, True, [face])


@pytest.mark.parametrize(("face", "morale"), [(4, "shaken"), (5, "broken")])
def test_a_broken_savasku_rallies_with_three_whole_rows(table, face, morale):
    key = table.add("Pod", species="savasku")
    for damage, ally in ((2, "A"), (3, "B")):
        table.act("mark_hull", ship=key, damage=damage)
        table.act("mark_hull", ship=table.add(ally), damage=12)
    table.act("roll_checks", 6, 6, 6)
    assert table.ship(key)["rally"]["chance"] == pytest.approx(4 / 6)
    table.act("rally", face, ship=key)
    assert table.ship(key)["morale"] == morale


def test_every_check_that_is_due_is_rolled_in_one_step_with_its_modifiers(table):
    flag, hurt, whole = table.add("Flag", flagship=True), table.add("Hurt"), table.add("Whole")
    table.add("Enemy", 1)
    table.act("mark_hull", ship=hurt, damage=9)
    table.act("fail_core", ship=hurt, system="power_core")
    assert table.act("mark_hull", ship=flag, damage=12)["battle"]["due"] == [hurt, hurt, whole]
    played = table.act("roll_checks", 1, 1, 3)
    assert [line["working"] for line in played["step"]["lines"][1:]] == [
        "factor 3, one whole row −1, core system failed −2, flagship lost −2 = −2",
        "factor 3, hull intact +2, flagship lost −2 = 3",
    ]
    assert [table.ship(key)["morale"] for key in (hurt, whole)] == ["broken", "confident"]
    assert played["battle"]["due"] == []


def test_the_app_rolls_when_no_dice_are_typed(table):
    key = table.add("Kestrel")
    table.act("mark_hull", ship=key, damage=6)
    step = table.act("roll_checks")["step"]
    [face] = step["lines"][0]["dice"]
    assert 1 <= face <= 6
    assert not step["typed"]
    assert table.ship(key)["morale"] == ("confident" if face <= 3 else "shaken")


def test_a_lost_bridge_changes_the_factor_and_the_firing_order(table):
    best, enemy = table.add("Best", command="good"), table.add("Enemy", 1)
    table.act("roll_initiative", 2, 5)
    assert table.read()["firing_order"] == [best, enemy]
    table.act("fail_core", 1, ship=best, system="bridge")
    assert (table.ship(best)["in_command"], table.read()["firing_order"]) == ("average", [enemy, best])


def test_repair_odds_show_first_and_the_form_rolls_the_rerolls(table, api, gm_client):
    key = table.add("Kestrel", crew="veteran")
    table.act("fail_core", ship=key, system="life_support")
    jobs = [{"system": "Life support", "parties": 3}]
    odds = api.post(f"{table.path}/repair-odds", ship=key, jobs=jobs)["items"]
    assert odds == [{"system": "Life support", "needs": 4, "chance": 0.75}]
    page, form = f"{table.page}ships/{key}/repair/", {"system_0": "Life support", "parties_0": 3}
    assert "75%" in gm_client.post(page, form | {"action": "preview"}).text
    assert "50%" in gm_client.post(page, form | {"action": "preview", "decline": "on"}).text
    assert "at least one party" in gm_client.post(page, {}).text
    assert "needs another d6" in gm_client.post(page, form | {"dice": "2"}).text
    assert table.ship(key)["failed"] == ["life_support"]
    gm_client.post(page, form | {"dice": "2 4"})
    assert table.ship(key)["failed"] == []


def test_undo_steps_back_through_turns_and_keeps_the_lines(table, api):
    key = table.add("Kestrel")
    table.act("ram", 4, ship=key)
    assert "already tried" in table.refused("ram", ship=key)
    table.act("next_turn")
    table.act("ram", 3, ship=key)
    assert api.post(f"{table.path}/undo")["battle"]["ships"][0]["ram"]["target"] == 3
    assert api.post(f"{table.path}/undo")["battle"]["turn"] == 1
    assert [(step["lines"][0]["text"], step["undone"]) for step in table.log()[:3]] == [
        ("Ram check passed: may ram", True),
        ("Turn 2 begins", True),
        ("Ram check failed: will not ram this turn", False),
    ]


def test_an_old_page_cannot_undo_a_newer_step(table, api, gm_client):
    assert "nothing to undo" in api.refused(f"{table.path}/undo")
    seen = table.act("next_turn")["step"]["id"]
    table.act("next_turn")
    assert "no longer the last step" in gm_client.post(table.page, {"undo": seen}).text
    assert table.read()["turn"] == 3


def test_a_double_tap_rolls_once(table, api, gm_client):
    for _ in range(2):
        assert table.press(gm_client, "next_turn", key="one").status_code == 200
    body = {"action": {"do": "roll_initiative"}}
    first, second = (api.send("post", f"{table.path}/actions", body, Idempotency_Key="k") for _ in range(2))
    assert first.json() == second.json()
    assert (table.read()["turn"], len(table.log())) == (2, 2)


def test_wrong_dice_are_refused_and_stay_in_the_box(table, gm_client):
    response = table.press(gm_client, "roll_initiative", dice="3 7")
    assert response.status_code == 422
    assert "cannot show 7" in response.text
    assert 'value="3 7"' in response.text
    assert table.log() == []
    assert 'value="3 6"' not in table.press(gm_client, "roll_initiative", dice="3 6").text


def test_an_open_page_is_sent_again_only_when_the_battle_moves(table, gm_client):
    poll = f"{table.page}?since={table.read()['version']}"
    assert gm_client.get(poll).status_code == 204
    table.act("next_turn")
    assert "Turn 2" in gm_client.get(poll).text


@pytest.mark.parametrize("who", ["gm_client", "player_client"])
@pytest.mark.parametrize("page", ["", "sheet/", "log/", "../"])
def test_queries_do_not_grow(table, api, request, django_assert_max_num_queries, who, page):
    for number in range(8):
        table.add(api.commission(f"USS {number}", hidden=number == 3), number % 2)
        Table(api)
    client = request.getfixturevalue(who)
    address = "/c/reach/thrust/" if page == "../" else table.page + page
    with django_assert_max_num_queries(8):
        assert client.get(address).status_code == 200


def test_a_repair_job_that_is_named_but_has_no_party_is_not_dropped(table, gm_client):
    jobs = {"system_0": "Sensors", "parties_0": "1", "system_1": "Drive"}
    response = gm_client.post(f"{table.page}ships/{table.add('Talon')}/repair/", jobs)
    assert (response.status_code, "Put a party on “Drive”" in response.text) == (422, True)
