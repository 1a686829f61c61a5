"""What holds in both systems: roles, secrets, the log and bad input."""

import datetime
import re

import pytest
from django.test import Client

from campaigns.models import Campaign, Role
from ships.models import Officer
from tests.support import Api, signed_in


def test_a_player_rolls_for_their_own_officer_and_no_other(player_api, member, desk):
    task = desk.set()
    other = Api(member("other"), "reach")
    assert other.get(task)["odds"]
    assert other.send("post", f"{task}/attempts").status_code == 403
    step = player_api.post(f"{task}/attempts", dice=[50])["step"]
    assert (step["author"], step["typed"], step["lines"][0]["dice"]) == ("player", True, [50])


def test_the_app_rolls_when_no_dice_are_typed(desk):
    rolled = desk.roll(desk.set())
    assert (rolled["step"]["typed"], rolled["step"]["lines"][0]["dice"]) == (
        False,
        [rolled["result"]["face"]],
    )


def test_everything_but_rolling_is_the_gms(player_api, player_client, desk):
    task, brief = desk.set(), {"challenge": desk.challenge}
    desk.roll(task, 50)
    own = "withhold" if "starflight" in task else "information"
    calls = [
        ("patch", desk.sheet, {}),
        ("put", f"{desk.root}/rules", {}),
        ("put", task, brief),
        ("post", f"{desk.sheet}/tasks", brief),
        *(
            ("post", path, {})
            for path in (f"{desk.sheet}/undo", f"{task}/undo", f"{task}/close", f"{task}/{own}")
        ),
    ]
    assert {player_api.send(*call).status_code for call in calls} == {403}
    pages = (f"{desk.sheet}/edit", f"{desk.sheet}/task", f"{task}/edit", f"{desk.root}/rules")
    assert {player_client.get(f"/c/reach/{page}/").status_code for page in pages} == {403}
    assert player_client.post(f"/c/reach/{task}/", {"do": "undo"}).status_code == 403


def test_a_visitor_to_a_published_campaign_reads_but_sees_no_usernames(campaign, player_api, desk):
    task = desk.set("Fix it")
    player_api.post(f"{task}/attempts", dice=[50])
    Campaign.objects.update(published=True)
    for path in ("checks", desk.sheet, task):
        page = Client().get(f"/c/reach/{path}/").text
        assert ("Fix it" in page, "· player" in page, "· gm" in page) == (True, False, False)
    campaign.memberships.filter(user__username="player").delete()
    assert {step["author"] for step in player_api.get(f"{task}/log")["items"]} == {""}
    assert player_api.send("post", f"{task}/attempts").status_code == 403


def test_an_officer_of_a_hidden_ship_leaves_no_trace(api, member, ship, desk):
    outsider = member("other")
    other, browser = Api(outsider, "reach"), signed_in(outsider)
    task = desk.set("Secret mission")
    assert "Secret mission" in browser.get("/c/reach/checks/").text
    api.patch(f"ships/{ship}", hidden=True)
    desk.roll(task, 50)

    assert (
        other.get("checks/tasks")
        == other.get("checks/tasks", officer=desk.officer)
        == {"items": [], "count": 0}
    )
    for query in ("", "?q=thr", f"?officer={desk.officer}"):
        page = browser.get(f"/c/reach/checks/{query}").text
        assert ("Thrag" in page, "Secret" in page) == (False, False)
    assert browser.get("/c/reach/checks/?since=0", headers={"HX-Request": "true"}).status_code == 204
    for path in (desk.sheet, task):
        assert browser.get(f"/c/reach/{path}/").status_code == 404
        assert {other.send("get", each).status_code for each in (path, f"{path}/log")} == {404}
    assert other.send("post", f"{task}/attempts").status_code == 404
    assert other.send("post", f"{desk.sheet}/odds", desk.challenge).status_code == 404

    api.patch(f"ships/{ship}", players=["other"])
    assert other.get(task)["title"] == "Secret mission"


def test_ids_from_another_campaign_or_system_are_refused(api, gm, desk):
    task = desk.set()
    far = Campaign.objects.create(
        slug="far", name="Far", date=datetime.date(2371, 1, 1), systems=["starflight", "fasa"]
    )
    far.memberships.create(user=gm, role=Role.GM)
    elsewhere = Api(gm, "far")
    assert {elsewhere.send("get", path).status_code for path in (desk.sheet, task)} == {404}
    assert elsewhere.send("post", f"{task}/attempts").status_code == 404
    assert elsewhere.get("checks/tasks", officer=desk.officer)["count"] == 0
    other = "fasa" if "starflight" in task else "starflight"
    assert api.send("get", task.replace(desk.root, f"checks/{other}")).status_code == 404


def test_a_system_shows_only_while_it_is_switched_on(api, gm_client, systems, starflight, fasa):
    stealth = starflight.set("Sneak")
    fasa.set("Mend")

    def seen():
        pages = "".join(
            gm_client.get(f"/c/reach/{path}/").text for path in (f"officers/{fasa.officer}", "checks")
        )
        return [word for word in (">Checks<", "Starflight", "Sneak", "FASA", "Mend") if word in pages]

    assert seen() == [">Checks<", "Starflight", "Sneak", "FASA", "Mend"]
    systems("fasa")
    assert seen() == [">Checks<", "FASA", "Mend"]
    for path in (stealth, starflight.sheet, "checks/starflight/rules"):
        assert gm_client.get(f"/c/reach/{path}/").status_code == api.send("get", path).status_code == 404
    systems()
    assert (seen(), api.send("get", "checks/tasks").status_code) == ([], 404)
    systems("starflight")
    assert api.get(stealth)["title"] == "Sneak"


def test_a_repeated_request_rolls_once(api, desk):
    task = desk.set()
    first, second = (
        api.send("post", f"{task}/attempts", {}, **{"Idempotency-Key": "k"}).json() for _ in range(2)
    )
    assert (first, len(desk.log(task))) == (second, 2)
    assert api.send("post", f"{task}/attempts", {"dice": [1]}, **{"Idempotency-Key": "k"}).status_code == 409


def test_undo_goes_back_step_by_step_and_an_old_page_cannot_undo_a_newer_step(api, desk):
    task = desk.set()
    first = desk.roll(task, 50)["step"]["id"]
    assert api.post(f"{task}/close")["task"]["stage"] == "closed"
    assert "closed" in api.refused(f"{task}/attempts")
    assert "no longer the last" in api.refused(f"{task}/undo", step=first)
    assert api.post(f"{task}/undo")["task"]["stage"] == "open"
    api.post(f"{task}/undo", step=first)
    assert "nothing to undo" in api.refused(f"{task}/undo")


def test_a_task_keeps_its_skill_once_attempted(api, starflight):
    task = starflight.set()
    assert starflight.change(task, skill="targeting").status_code == 200
    starflight.roll(task, 0)
    assert "keeps its skill" in starflight.change(task, skill="stealth").json()["detail"]


def test_the_dead_are_set_no_tasks_and_roll_none(api, ship, desk):
    task = desk.set()
    Officer.objects.filter(pk=desk.officer).update(dead=True, last_ship=ship)
    assert api.refused(f"{task}/attempts") == "Thrag is dead."
    assert api.refused(f"{desk.sheet}/tasks", challenge=desk.challenge) == "Thrag is dead."


def test_waiting_tasks_come_first_and_a_players_own_before_others(api, player_api, ship, starflight):
    starflight.set("Mine")
    unplayed = api.post("officers", name="Franklin", rank="ENS", ship=ship)["id"]
    api.post(f"checks/starflight/officers/{unplayed}/tasks", title="Theirs", challenge=starflight.challenge)
    starflight.roll(starflight.set("Finished"), 99)
    assert [task["title"] for task in player_api.get("checks/tasks")["items"]] == [
        "Mine",
        "Theirs",
        "Finished",
    ]
    assert [task["title"] for task in api.get("checks/tasks")["items"]] == ["Theirs", "Mine", "Finished"]


@pytest.mark.parametrize("dice", [[101], [-1], [50, 50], [10**30]])
def test_impossible_or_spare_dice_are_refused_and_log_nothing(api, desk, dice):
    task = desk.set()
    assert api.refused(f"{task}/attempts", dice=dice)
    assert desk.log(task) == ["Task set"]


def test_the_apis_schema_gives_each_system_its_own_shapes(gm_client):
    shapes = gm_client.get("/api/v1/openapi.json").json()["components"]["schemas"]

    def field(shape, name):
        return shapes[re.search(r"schemas/(\w+)", str(shapes[shape]["properties"][name]))[1]]

    assert "difficulty" in field("StarflightBrief", "challenge")["properties"]
    assert field("FasaChallenge", "system")["enum"] == ["first", "second"]
    assert "disaster" in field("FasaResult", "outcome")["enum"]
    assert "rating" in field("FasaEdit", "skills")["properties"]


def test_no_input_gives_a_server_error(api, gm_client, desk):
    task = desk.set()
    for bad in ("a\0b", "\ud800", 10**40, -(10**40), 1.5, [], {"\0": 1}, {"\ud800": "\0"}, "x" * 5000):
        calls = [
            *(
                ("post", f"{desk.sheet}/tasks", {"challenge": desk.challenge | {name: bad}})
                for name in ("skill", "minutes")
            ),
            ("put", task, {"title": bad, "challenge": bad}),
            *(("post", f"{task}/attempts", {name: bad, "dice": [101]}) for name in ("pace", "method")),
            ("post", f"{task}/undo", {"step": bad}),
            *(
                ("patch", desk.sheet, {name: bad, "style": "?"})
                for name in ("scores", "skills", "characteristics")
            ),
            ("patch", desk.sheet, {"skills": [{"name": bad, "rating": bad}]}),
            ("put", f"{desk.root}/rules", {"names": {"stealth": bad}}),
        ]
        assert {api.send(*call).status_code for call in calls} == {422}, ascii(bad)
    for path in (f"{desk.root}/tasks/{10**30}", f"{desk.root}/officers/{10**30}"):
        assert api.send("get", path).status_code == gm_client.get(f"/c/reach/{path}/").status_code == 404
    for query in (f"officer={10**30}", "q=%00", "show=x", "page=99999999999"):
        assert gm_client.get(f"/c/reach/checks/?{query}").status_code in (200, 409)
