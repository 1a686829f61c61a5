import pytest

from rulebook.refusal import Refusal
from sfcweb.demo import build_demo
from tabletop.checks.models import HouseRule, Sheet, SheetStep, Task, TaskStep
from tests.archives import archive_of, load
from tests.support import Api, signed_in


def told(api, *ignored):
    """Every task with its log and its sheet, less the ids."""

    def plain(row):
        return {name: value for name, value in row.items() if name not in ("id", "officer", "task", *ignored)}

    paths = [
        f"checks/{task['system']}/{path}"
        for task in api.get("checks/tasks")["items"]
        for path in (f"tasks/{task['id']}", f"officers/{task['officer']}")
    ]
    return [(plain(api.get(path)), list(map(plain, api.get(f"{path}/log")["items"]))) for path in paths]


@pytest.fixture
def played(api, starflight, fasa):
    api.send(
        "put", "checks/starflight/rules", {"points_per_modifier": 5, "names": {"stealth": 'R&D "Ōkami"'}}
    )
    api.send("put", "checks/fasa/rules", {"complete_percent": 0})
    starflight.roll(starflight.set("=1+1"), 99)
    mend = fasa.set("Libuše's shuttle", minutes=30)
    for face in (54, 99):
        fasa.roll(mend, face)
    api.post(f"{mend}/undo")


def test_sheets_tasks_logs_and_house_rules_come_back_and_can_be_undone(api, gm, campaign, played):
    copy = Api(gm, load(archive_of(campaign), gm).slug)
    assert len(told(copy)) == 4
    assert told(copy) == told(api)
    for each in (api, copy):
        for task in each.get("checks/tasks")["items"]:
            each.post(f"checks/{task['system']}/tasks/{task['id']}/undo")
    assert told(copy, "created") == told(api, "created")


@pytest.mark.parametrize(
    ("model", "damage"),
    [
        (HouseRule, {"rules": {"complete_percent": 500}}),
        (Sheet, {"state": {"scores": {"stealth": 101}}}),
        (Task, {"state": {"title": "No challenge"}}),
        (SheetStep, {"before": [1]}),
        (SheetStep, {"points": 1, "skill": "juggling"}),
        (TaskStep, {"lines": [{"text": "No dice"}]}),
        (TaskStep, {"result": {"face": 1}}),
    ],
)
def test_a_damaged_archive_is_refused(gm, campaign, played, model, damage):
    model.objects.update(**damage)
    with pytest.raises(Refusal, match="checks"):
        load(archive_of(campaign), gm)


def test_the_demo_has_a_finished_and_a_waiting_task_in_each_system(gm):
    build_demo(gm=gm, ships=6, years=3)
    tasks = Api(gm, "demo").get("checks/tasks")["items"]
    assert sorted((task["system"], task["stage"]) for task in tasks) == [
        (system, stage) for system in ("fasa", "starflight") for stage in ("done", "open")
    ]
    client = signed_in(gm)
    assert {
        client.get(f"/c/demo/checks/{each['system']}/tasks/{each['id']}/").status_code for each in tasks
    } == {200}
