import pytest


def bands(odds):
    return ", ".join(f"{band['outcome']} {band['first']}-{band['last']}" for band in odds["bands"])


@pytest.mark.parametrize(
    ("face", "outcome", "stage"),
    [
        (37, "minimal", "barely_done"),
        (54, "incomplete", "open"),
        (65, "beyond", "locked"),
        (77, "disaster", "disaster"),
    ],
)
def test_thrag_repairs_the_shuttle(fasa, face, outcome, stage):
    rolled = fasa.roll(fasa.set(), face)
    assert (rolled["result"]["outcome"], rolled["task"]["stage"]) == (outcome, stage)


def test_franklins_minimal_band_starts_at_his_gray_area(api, fasa):
    api.patch(fasa.sheet, characteristics={"intelligence": 50}, skills=[{"name": "Security", "rating": 80}])
    usual = api.post(f"{fasa.sheet}/odds", skill="security")["items"][0]
    assert (usual["gray"], usual["chance"]) == (65, 0.8)
    assert bands(usual) == "complete 1-32, moderate 33-64, minimal 65-80, beyond 81-95, disaster 96-100"


def test_the_first_rating_system_rolls_against_the_average(api, fasa):
    assert (
        bands(api.get(fasa.set(system="first"))["odds"][0]) == "success 1-50, minimal 51-61, failure 62-100"
    )


def test_the_sheet_gives_each_skills_group_and_time_and_keeps_what_an_edit_leaves_out(api, fasa):
    sheet = api.patch(fasa.sheet, skills=[{"name": "Law", "rating": 82}, {"name": "Dance", "rating": 9}])
    assert sheet["characteristics"] == {"intelligence": 76, "luck": 30}
    assert [(each["group"], each["time"]) for each in sheet["skills"]] == [
        ("0 Semi-skilled", None),
        ("V Expert", 0.6),
    ]
    edit = api.get(f"{fasa.sheet}/log")["items"][0]
    assert edit["lines"][0]["working"] == "Law 82, Dance 9, Shuttlecraft Repair removed"


def test_a_task_carries_its_bonus_and_time_through_a_lock_out(api, fasa):
    task = fasa.set(minutes=100)
    assert [way["bonus"] for way in fasa.roll(task, 54)["task"]["odds"]] == [5, 10, 15, 20, 20]
    locked = fasa.roll(task, 80, pace=2)
    assert (locked["result"]["roll"], locked["task"]["stage"]) == (65, "locked")
    assert "new information" in api.refused(f"{task}/attempts", dice=[1])
    api.post(f"{task}/information", note="The manual turns up")
    done = fasa.roll(task, 39)
    assert (done["result"]["outcome"], done["task"]["minutes"]) == ("moderate", 380)
    assert fasa.log(task)[1:] == [
        "Incomplete · 1 h 35 min",
        "Beyond them · 2× the time · 3 h 10 min",
        "New information",
        "Moderate success · 1 h 35 min",
    ]


def test_undo_takes_back_the_bonus_and_the_time(api, fasa):
    task = fasa.set(minutes=100)
    fresh = api.get(task)
    fasa.roll(task, 54)
    api.post(f"{task}/undo")
    assert api.get(task) == fresh


def test_rushing_is_a_modifier_that_the_gm_enters(fasa):
    assert fasa.roll(fasa.set(modifier=20), 45)["result"]["outcome"] == "beyond"


@pytest.mark.parametrize(("face", "lucky"), [(30, True), (31, False)])
def test_a_disaster_waits_for_the_gm_and_the_player_may_roll_luck_once(api, player_api, fasa, face, lucky):
    task = fasa.set()
    fasa.roll(task, 77)
    assert player_api.post(f"{task}/luck", dice=[face])["task"]["lucky"] is lucky
    assert "once" in player_api.refused(f"{task}/luck", dice=[1])
    assert [each["stage"] for each in api.get("checks/tasks", show="waiting")["items"]] == ["disaster"]


def test_the_complete_share_is_a_house_rule(api, fasa):
    api.send("put", "checks/fasa/rules", {"complete_percent": 10})
    assert bands(api.get(fasa.set())["odds"][0]).startswith("complete 1-4, moderate 5-34")


def test_a_task_whose_skill_has_left_the_sheet_says_so_until_the_edit_is_undone(api, gm_client, fasa):
    task = fasa.set()
    api.patch(fasa.sheet, skills=[])
    assert "no skill" in api.get(task)["why_no_odds"]
    assert "no skill" in gm_client.get(f"/c/reach/{task}/").text
    assert "no skill" in api.refused(f"{task}/attempts")
    api.post(f"{fasa.sheet}/undo")
    assert fasa.roll(task, 1)["task"]["stage"] == "done"
