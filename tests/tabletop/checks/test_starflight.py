import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


def groups(desk):
    return {each["name"]: (each["score"], each["modifier"]) for each in desk.api.get(desk.sheet)["groups"]}


def test_discipline_scores_and_modifiers_are_derived_in_either_style(api, starflight):
    sheet = api.patch(
        starflight.sheet, scores={"leadership": 45, "survival": 20, "strategy": 14, "dodge": 12}
    )
    assert sum(len(group["skills"]) for group in sheet["groups"]) == 57
    assert (groups(starflight)["Command"], groups(starflight)["Navigation"]) == ((79, 7), (65, 6))

    sheet = api.patch(starflight.sheet, style="rpg")
    assert sum(len(group["skills"]) for group in sheet["groups"]) == 73
    found = groups(starflight)
    assert [found[name] for name in ("Command", "Charm", "Acumen", "Finesse")] == [
        (14, 1),
        (45, 4),
        (20, 2),
        (12, 1),
    ]
    assert api.patch(starflight.sheet, scores={"dodge": 13})["style"] == "rpg"


def test_the_odds_of_each_method_come_before_the_roll_and_set_nothing(api, starflight):
    odds = api.post(f"{starflight.sheet}/odds", skill="stealth", difficulty=100, minutes=3)["items"]
    assert odds == [
        {"method": "roll", "chance": 0.46, "gain_chance": 0.36, "minutes": 3},
        {"method": "take_50", "chance": 0, "gain_chance": 0, "minutes": 3},
        {"method": "take_99", "chance": 1, "gain_chance": 0, "minutes": 60},
    ]
    assert api.get("checks/tasks")["count"] == 0
    assert api.get(starflight.set(minutes=3))["odds"] == odds


def test_an_even_opposed_check_is_won_on_a_tie_and_cannot_take_99(api, starflight):
    task = starflight.set(against="opponent", difficulty=46)
    assert {way["method"]: way["chance"] for way in api.get(task)["odds"]} == {"roll": 0.505, "take_50": 0.51}
    assert "opposed" in api.refused(f"{task}/attempts", method="take_99")
    assert starflight.roll(task, 30, 30)["result"]["success"]


def test_a_player_cannot_type_the_opponents_die(player_api, starflight):
    task = starflight.set(against="opponent", difficulty=46)
    assert "only your own" in player_api.refused(f"{task}/attempts", dice=[50, 0])
    assert "only your own" in player_api.refused(f"{task}/attempts", method="take_50", dice=[0])
    assert player_api.post(f"{task}/attempts", dice=[50])["result"]["opponent_face"] in range(100)


def test_a_failure_is_retried_in_better_circumstances_and_the_time_adds_up(starflight):
    task = starflight.set(minutes=3)
    assert starflight.roll(task, method="take_50")["task"]["stage"] == "open"
    starflight.change(task, minutes=3, circumstance=-10)
    done = starflight.roll(task, method="take_99")["task"]
    assert (done["stage"], done["minutes"], starflight.score()) == ("done", 63, 40)
    assert starflight.log(task) == [
        "Task set",
        "Failure · took 50 · 3 min",
        "Task changed",
        "Success · took 99 · 1 h",
    ]


def test_a_single_attempt_stays_failed_until_the_gm_allows_another(api, starflight):
    task = starflight.set(retries=False)
    assert starflight.roll(task, 53)["task"]["stage"] == "failed"
    assert "only one attempt" in api.refused(f"{task}/attempts", dice=[54])
    starflight.change(task, retries=True)
    assert starflight.roll(task, 54)["task"]["stage"] == "done"


def test_an_impossible_task_fails_with_no_penalty(starflight):
    task = starflight.set(against="impossible", difficulty=None)
    starflight.roll(task, 99)
    assert (starflight.log(task)[-1], starflight.score()) == ("Failure · no penalty", 40)


def test_a_point_is_logged_and_counts_at_once_and_undo_takes_it_back(api, starflight):
    task = starflight.set()
    starflight.roll(task, 64)
    gain = api.get(f"{starflight.sheet}/log")["items"][0]
    assert (gain["skill"], gain["points"], gain["lines"][0]["working"]) == ("stealth", 1, "Stealth 40 → 41")
    assert api.get(starflight.set())["odds"][0]["chance"] == 0.47

    assert api.post(f"{task}/undo")["task"]["stage"] == "open"
    assert starflight.score() == 40
    assert starflight.log(starflight.sheet) == ["Sheet edited", "Experience gained", "Experience taken back"]
    assert starflight.log(task) == ["Task set", "[Success]"]


def test_the_gm_may_withhold_a_point_before_or_after_the_roll(api, starflight):
    before, after = starflight.set(experience=False), starflight.set()
    starflight.roll(before, 99)
    assert "no point" in api.refused(f"{before}/withhold")
    starflight.roll(after, 99)
    assert (api.post(f"{after}/withhold")["task"]["stage"], starflight.score()) == ("done", 40)
    api.post(f"{after}/undo")
    assert starflight.score() == 41


def test_no_skill_passes_100(api, starflight):
    api.patch(starflight.sheet, scores={"stealth": 99})
    assert [starflight.roll(starflight.set(), 99)["result"]["gain"] for _ in range(2)] == [1, 0]
    assert starflight.score() == 100


def test_undoing_an_edit_keeps_the_experience_gained_since(api, starflight):
    api.patch(starflight.sheet, scores={"stealth": 60})
    starflight.roll(starflight.set(), 99)
    api.post(f"{starflight.sheet}/undo")
    assert starflight.score() == 41


def test_undoing_an_edit_does_not_bring_back_a_point_that_was_undone_since(api, starflight):
    task = starflight.set()
    starflight.roll(task, 99)
    api.patch(starflight.sheet, scores={"stealth": 0})
    api.post(f"{task}/undo")
    assert starflight.score() == 0
    api.post(f"{starflight.sheet}/undo")
    assert starflight.score() == 40


def test_house_rules_rename_skills_and_change_the_modifier_but_no_recorded_figure(api, starflight):
    task = starflight.set()
    starflight.roll(task, 10)
    rules = {"points_per_modifier": 5, "names": {"stealth": "Sneaking"}}
    api.send("put", "checks/starflight/rules", rules)
    assert api.get("checks/starflight/rules") == rules
    starflight.roll(task, 10)
    assert [step["lines"][0]["working"] for step in api.get(f"{task}/log")["items"][:2]] == [
        "10 + 40 Sneaking + 13 Navigation = 63 against DC 100",
        "10 + 40 Stealth + 6 Navigation = 56 against DC 100",
    ]


@pytest.mark.parametrize("skill", ["dodge", "juggling", "a\0b"])
def test_a_skill_that_is_not_on_the_sheet_is_refused(api, starflight, skill):
    challenge = {"skill": skill, "difficulty": 50}
    assert "no skill" in api.refused(f"{starflight.sheet}/tasks", challenge=challenge)


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from([0, 99, "undo", "withhold"])), max_size=10))
def test_a_score_is_always_the_sheets_plus_the_points_that_stand(api, starflight, moves):
    api.patch(starflight.sheet, scores={"stealth": 40})
    tasks = [starflight.set() for _ in range(3)]
    for index, move in moves:
        path, body = (move, {}) if isinstance(move, str) else ("attempts", {"dice": [move]})
        assert api.send("post", f"{tasks[index]}/{path}", body).status_code in (200, 422)
    assert starflight.score() == 40 + sum(api.get(task)["gained"] for task in tasks)
