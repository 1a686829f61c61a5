import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress

import pytest
from django.db import connection
from django.test import Client

from rulebook.bridge import engine
from tabletop.bridge import playing
from tabletop.bridge.models import Engagement
from tests.support import Api, signed_in


def test_a_fleet_ship_joins_with_her_class_sheet_crew_and_officers(fight, player_api):
    inside = fight.inside()
    assert (inside["toughness"], inside["aboard"], inside["npc"], inside["points"]) == (20, 442, False, 4)
    assert [each["stations"] for each in inside["officers"]] == [["command", "science"], ["tactical"]]
    assert player_api.get(fight.path)["officers"] == [fight.captain]


def test_a_player_acts_for_their_own_officer_and_the_gm_for_anyone(fight, gunner_api):
    assert "+1 CP" in fight.duty(fight.gunner, gunner_api)["lines"][-1]["text"]
    asked = {"ship": fight.us, "officer": fight.captain, "action": "do_your_duty"}
    assert "your own officers" in fight.refused("act", gunner_api, **asked)
    fight.duty(fight.captain)
    assert fight.inside()["points"] == 6


def test_a_station_lists_its_actions_with_costs_and_reasons(fight, gunner_api):
    offers = {each["action"]: each for each in gunner_api.get(f"{fight.path}/actions")["items"]}
    assert (offers["fire_one_weapon"]["cost"], offers["fire_one_weapon"]["reason"]) == (2, "")
    assert offers["fire_all_guns"]["reason"] == "It needs 5 CP, and the pool has 4."
    assert "sensor_scans" not in offers
    assert gunner_api.send("get", f"{fight.path}/actions", {"station": fight.them}).status_code == 422


def test_undo_goes_back_step_by_step_and_keeps_the_earlier_log(fight, api, gunner_api):
    fight.duty(fight.gunner)
    fight.end_round()
    fight.duty(fight.gunner)
    api.post(f"{fight.path}/undo")
    assert [sum("Do Your Duty" in line for line in log) for log in (fight.log(), fight.log(undone=True))] == [
        1,
        1,
    ]
    assert fight.log(gunner_api, undone=True) == []
    fight.duty(fight.gunner)
    for _ in range(3):
        state = api.post(f"{fight.path}/undo")
    assert (state["round"], state["ships"][0]["interior"]["points"]) == (1, 5)


def test_after_a_reload_stations_are_kept_and_support_makes_exactly_one_action_cheaper(fight, player, gunner):
    def costs():
        """From a new token each time, so that nothing but the database remembers."""
        offers = Api(gunner, "reach").get(f"{fight.path}/actions")["items"]
        return [each["cost"] for each in offers if each["department"] == "tactical"]

    support = {"action": "support_department", "choices": {"department": "tactical"}}
    fight.send("act", by=Api(player, "reach"), ship=fight.us, officer=fight.captain, **support)
    assert "Tovan Rell" in signed_in(gunner).get(fight.page).text
    assert costs() == [3, 0, 2]
    shot = {"action": "fire_one_weapon", "choices": {"weapon": "Beams"}}
    fight.send("act", by=Api(gunner, "reach"), ship=fight.us, officer=fight.gunner, **shot)
    assert (costs(), fight.inside()["points"]) == ([5, 2, 4], 4)


def test_undo_is_the_gms_and_is_refused_if_they_have_not_seen_the_latest_step(fight, api, player_api):
    stamp = api.get(fight.path)["stamp"]
    fight.duty(fight.gunner)
    assert "moved on" in api.refused(f"{fight.path}/undo", stamp=stamp)
    assert "game master" in player_api.refused(f"{fight.path}/undo")


def test_an_open_question_is_stored_and_can_be_undone(fight, api, player_api):
    fight.send("end_turn", ship=fight.us)
    shot = {"ship": fight.them, "action": "fire_one_weapon", "choices": {"weapon": "Beams"}}
    fight.send("act", [4, 11, 11, 11, 5], **shot)
    question = player_api.get(fight.path)["question"]
    fight.send("answer", by=player_api, question=question["id"], choice="hit")
    assert fight.inside()["wounds"] == 2
    assert "already been answered" in fight.refused("answer", question=question["id"], choice="hit")
    assert api.post(f"{fight.path}/undo")["question"]["text"] == question["text"]


def test_a_repeated_request_rolls_and_pays_once(fight, api):
    body = {"command": {"do": "act", "ship": fight.us, "action": "plot_best_course"}}
    first, second = (
        api.send("post", f"{fight.path}/commands", body, **{"Idempotency-Key": "k"}) for _ in "12"
    )
    assert first.json()["lines"] == second.json()["lines"]
    assert fight.inside()["points"] == 2


def race_for_the_last_points(fight, player_api, gunner_api, monkeypatch, patience):
    """Whoever reads the pool first waits up to `patience` seconds for the other to have read it too."""
    fight.set(points=2)
    start, both_read = threading.Barrier(2), threading.Barrier(2)
    play = engine.play

    def play_together(*args):
        with suppress(threading.BrokenBarrierError):
            both_read.wait(patience)
        return play(*args)

    def spend(api, officer, action, choices):
        command = {"do": "act", "ship": fight.us, "officer": officer, "action": action, "choices": choices}
        start.wait()
        try:
            return api.send("post", f"{fight.path}/commands", {"command": command})
        finally:
            connection.close()

    monkeypatch.setattr(engine, "play", play_together)
    with ThreadPoolExecutor(2) as pool:
        sent = [
            pool.submit(spend, player_api, fight.captain, "analyze_foe", {}),
            pool.submit(spend, gunner_api, fight.gunner, "fire_one_weapon", {"weapon": "Beams"}),
        ]
    return sorted((each.result() for each in sent), key=lambda response: response.status_code)


def test_of_two_players_who_spend_the_last_points_at_once_one_is_told_why(
    transactional_db, fight, player_api, gunner_api, monkeypatch
):
    won, lost = race_for_the_last_points(fight, player_api, gunner_api, monkeypatch, patience=1)
    assert (won.status_code, lost.status_code, fight.inside()["points"]) == (200, 422, 0)
    assert "It needs 2 CP, and the pool has 0." in lost.json()["detail"]


def test_without_the_lock_both_would_spend_them(transactional_db, fight, player_api, gunner_api, monkeypatch):
    monkeypatch.setattr("campaigns.writing.locked", nullcontext)
    answers = race_for_the_last_points(fight, player_api, gunner_api, monkeypatch, patience=60)
    assert [each.status_code for each in answers] == [200, 200]


def test_an_unchanged_poll_is_one_query_and_no_content(fight, player_client, django_assert_num_queries):
    stamp = Engagement.objects.get().stamp
    with django_assert_num_queries(1):
        assert player_client.get(f"{fight.page}pulse/", {"stamp": stamp}).status_code == 204
    fight.duty(fight.gunner)
    assert "Do Your Duty" in player_client.get(f"{fight.page}pulse/", {"stamp": stamp}).text
    assert Client().get(f"{fight.page}pulse/", {"stamp": stamp}).status_code in (302, 404)


def test_the_page_makes_no_more_queries_as_the_combat_grows(
    fight, api, gm_client, django_assert_max_num_queries
):
    with django_assert_max_num_queries(8) as small:
        gm_client.get(fight.page)
    count = len(small)
    api.post(f"{fight.path}/ships", ships=[{"ship": api.commission(f"USS {n}")} for n in range(5)])
    with django_assert_max_num_queries(count):
        assert "USS 4" in gm_client.get(fight.page).text


@pytest.mark.parametrize(
    ("entrant", "message"),
    [
        ({"ship": 999999}, "no ship number"),
        ({"sheet": "Dreadnought"}, "no combat sheet called"),
        ({"sheet": "raider", "count": 24}, "at most 24 ships"),
        ({}, "give a fleet ship"),
    ],
)
def test_a_bad_entrant_adds_nothing(fight, api, entrant, message):
    assert message in api.refused(f"{fight.path}/ships", ships=[{"sheet": "Frigate"}, entrant])
    assert len(api.get(fight.path)["ships"]) == 2


def test_a_ship_is_in_one_open_combat_at_a_time_unless_her_joining_was_undone(fight, api, halcyon):
    assert "already in the open combat “Ambush”" in api.refused(
        "combats", title="B", ships=[{"ship": halcyon}]
    )
    for _ in range(3):
        api.post(f"{fight.path}/undo")
    assert "nothing to undo" in api.refused(f"{fight.path}/undo")
    assert api.post("combats", title="B", ships=[{"ship": halcyon}])["ships"][0]["name"] == "USS Halcyon"


def test_a_combat_at_its_limit_of_steps_can_still_be_closed(fight, api, monkeypatch):
    monkeypatch.setattr(playing, "MOST_STEPS", 3)
    assert "at most 3 steps" in fight.refused("end_turn", ship=fight.us)
    assert api.post(f"{fight.path}/close")["closed"]


def test_nothing_is_served_while_the_system_is_off(fight, api, gm_client, campaign):
    campaign.systems = []
    campaign.save()
    assert (api.send("get", fight.path).status_code, gm_client.get(fight.page).status_code) == (404, 404)
