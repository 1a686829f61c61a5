import re
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tabletop.checks.wording import duration

HTMX = {"HX-Request": "true"}


def post(client, path, **data):
    return client.post(f"/c/reach/{path}/", data)


def test_saving_a_sheet_keeps_a_point_gained_while_the_form_was_open(gm_client, starflight):
    form = gm_client.get(f"/c/reach/{starflight.sheet}/edit/").text
    shown = dict(re.findall(r'name="initial-(\w+)" value="(\w*)"', form))
    assert (len(shown), shown["stealth"]) == (74, "40")
    starflight.roll(starflight.set(), 99)
    sent = shown | {f"initial-{name}": value for name, value in shown.items()}
    assert (
        post(gm_client, f"{starflight.sheet}/edit", **sent | {"targeting": "", "biology": "7"}).status_code
        == 302
    )
    assert [starflight.score(key) for key in ("stealth", "targeting", "biology")] == [41, 0, 7]


def test_skills_are_read_as_people_type_or_paste_them(api, gm_client, fasa):
    typed = "Law 40\r\n\r\nZero-G Operations:\t12\r\nWarp 9 Theory, 55%\r\nT'Pol's <b>art</b> = 0"
    post(gm_client, f"{fasa.sheet}/edit", luck="0", skills=typed)
    sheet = api.get(fasa.sheet)
    assert sheet["characteristics"] == {"luck": 0}
    assert {skill["name"]: skill["rating"] for skill in sheet["skills"]} == {
        "Law": 40,
        "Zero-G Operations": 12,
        "Warp 9 Theory": 55,
        "T'Pol's <b>art</b>": 0,
    }
    assert "<b>art" not in gm_client.get(f"/c/reach/{fasa.sheet}/").text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Law 40\nCooking", "Line 2, “Cooking”, needs a name and then a whole number"),
        ("Law 201", "from 0 to 200"),
        ("Law 4.5", "whole number"),
        ("Law 4\nlaw 5", "listed twice"),
        ("x" * 500 + " 4", "too long"),
        ("\n".join(f"S{n} 1" for n in range(151)), "at most 150 skills"),
    ],
    ids=range(6),
)
def test_a_bad_list_of_skills_names_its_fault_and_keeps_what_was_typed(gm_client, fasa, typed, message):
    response = post(gm_client, f"{fasa.sheet}/edit", skills=typed)
    assert (response.status_code, message in response.text, typed in response.text) == (422, True, True)


def test_every_name_in_the_catalogue_is_saved_where_it_was_typed(api, gm_client, starflight):
    sheet = api.patch(starflight.sheet, style="rpg")
    keys = [term["key"] for group in sheet["groups"] for term in (group, *group["skills"])]
    post(gm_client, "checks/starflight/rules", points_per_modifier=7, **{key: f"My {key}" for key in keys})
    terms = [term for group in api.get(starflight.sheet)["groups"] for term in (group, *group["skills"])]
    assert [(term["name"], term["stand_in"]) for term in terms] == [(f"My {key}", False) for key in keys]
    assert 'value="My stealth"' in gm_client.get("/c/reach/checks/starflight/rules/").text


def test_the_fasa_house_rule_has_a_form(api, gm_client, fasa):
    assert 'value="50"' in gm_client.get("/c/reach/checks/fasa/rules/").text
    post(gm_client, "checks/fasa/rules", complete_percent=0)
    assert api.get("checks/fasa/rules") == {"complete_percent": 0}


def test_a_preview_gives_the_odds_or_what_is_missing_and_sets_nothing(api, gm_client, starflight):
    asked = {"action": "preview", "skill": "stealth", "against": "dc"}
    assert "Still needed: DC" in post(gm_client, f"{starflight.sheet}/task", **asked).text
    assert "46%" in post(gm_client, f"{starflight.sheet}/task", **asked, dc=100).text
    assert api.get("checks/tasks")["count"] == 0


def test_the_odds_of_an_opposed_check_are_not_rounded(gm_client, starflight):
    # One point ahead, the officer loses only when the opponent's die is 2 or more higher: 4,851 rolls.
    assert "51.49%" in gm_client.get(f"/c/reach/{starflight.set(against='opponent', difficulty=45)}/").text


def test_the_form_to_change_a_task_starts_from_its_terms(gm_client, starflight, fasa):
    opposed = gm_client.get(f"/c/reach/{starflight.set(against='opponent', difficulty=37)}/edit/").text
    assert re.search(r'name="opponent"[^>]*value="37"', opposed)
    mend = gm_client.get(f"/c/reach/{fasa.set(skill='shuttlecraft  repair')}/edit/").text
    assert '"Shuttlecraft Repair" selected' in mend


@pytest.mark.parametrize(("system", "face"), [("starflight", 0), ("fasa", 100)])
def test_a_typed_00_is_read_as_each_game_reads_it(api, player_client, starflight, fasa, system, face):
    task = {"starflight": starflight, "fasa": fasa}[system].set()
    assert post(player_client, task, do="attempt", dice="00").status_code == 302
    assert api.get(f"{task}/log")["items"][0]["lines"][0]["dice"] == [face]


def test_a_refused_roll_keeps_what_was_typed(player_client, desk):
    response = post(player_client, desk.set(), do="attempt", dice="123")
    assert (response.status_code, "cannot show 123" in response.text, 'value="123"' in response.text) == (
        422,
        True,
        True,
    )


def test_a_form_sent_twice_rolls_once(player_client, desk):
    task = desk.set()
    assert [post(player_client, task, do="attempt", key="k").status_code for _ in range(2)] == [302, 302]
    assert len(desk.log(task)) == 2


def test_an_open_page_is_redrawn_only_when_something_has_changed(player_client, desk):
    task = desk.set()
    for path in ("checks", desk.sheet, task):
        (poll,) = re.findall(r'hx-get="([^"]*since=[\d-]+)"', player_client.get(f"/c/reach/{path}/").text)
        assert player_client.get(poll, headers=HTMX).status_code == 204
        desk.change(task, minutes=len(path))
        assert f"{len(path)} min" in player_client.get(poll, headers=HTMX).text


def test_a_blank_sheet_says_what_to_do_and_looking_saves_nothing(api, gm_client, officer):
    for system in ("starflight", "fasa"):
        sheet = f"checks/{system}/officers/{officer}"
        assert "Fill it in" in gm_client.get(f"/c/reach/{sheet}/").text
        assert "nothing to undo" in api.refused(f"{sheet}/undo")
    assert "No officer has a sheet yet" in gm_client.get("/c/reach/checks/").text


def test_the_overview_follows_whoever_is_looking_and_the_systems_in_play(
    api, campaign, client, gm_client, player_client, ship, systems, starflight, fasa
):
    starflight.set("Task A")
    fasa.set("Task B")
    other = api.post("officers", name="Abara", rank="LT", ship=ship)["id"]
    api.patch(f"checks/starflight/officers/{other}", scores={"stealth": 30})
    api.post(f"checks/starflight/officers/{other}/tasks", title="Task C", challenge=starflight.challenge)
    campaign.published = True
    campaign.save(update_fields=["published"])

    def listed(reader):
        page = reader.get("/c/reach/checks/").text
        return "".join(re.findall(r">Task (.)<", page)), re.findall(
            r'Starflight[^"]* sheet of [^"]* (\w+)"', page
        )

    assert listed(player_client) == ("BAC", ["Thrag", "Abara"])
    assert listed(gm_client) == listed(client) == ("CBA", ["Abara", "Thrag"])
    systems("starflight")
    assert listed(player_client)[0] == "AC"
    api.patch(f"ships/{ship}", hidden=True)
    assert (listed(gm_client), listed(client)) == (("CA", ["Abara", "Thrag"]), ("", []))


def test_query_counts_do_not_grow(api, gm_client, player_client, ship, starflight, fasa):
    tasks = [starflight.set(), fasa.set(system="first")]

    def counts():
        found = []
        for path in ("checks", starflight.sheet, fasa.sheet, *tasks):
            for client in (gm_client, player_client):
                with CaptureQueriesContext(connection) as queries:
                    assert client.get(f"/c/reach/{path}/").status_code == 200
                found.append(len(queries))
        return found

    few = counts()
    for number in range(8):
        other = api.post("officers", name=f"Officer {number}", rank="LT", ship=ship)["id"]
        api.post(f"checks/starflight/officers/{other}/tasks", challenge=starflight.challenge)
        starflight.roll(starflight.set(), 99)
        fasa.set()
        starflight.roll(tasks[0], 1)
        fasa.roll(tasks[1], 100)
    assert counts() == few
    assert max(few) <= 10


@pytest.mark.parametrize(
    ("minutes", "text"),
    [(Decimal("85.50"), "1 h 25.5 min"), (600, "10 h"), (20_000_000, "13,888 d 21 h 20 min")],
)
def test_times_are_exact(minutes, text):
    assert duration(minutes) == text


def test_taking_50_ignores_dice_left_in_the_hidden_box(player_client, starflight):
    task = starflight.set(difficulty=96)
    assert post(player_client, task, do="attempt", method="take_50", dice="3").status_code == 302
    assert starflight.log(task)[-1].startswith("Success")


def test_a_page_gains_its_dice_box_when_the_officer_gains_a_player(api, player_client, starflight):
    api.patch(f"officers/{starflight.officer}", player=None)
    page = player_client.get(f"/c/reach/{starflight.set()}/").text
    assert "so the GM rolls" in page
    api.patch(f"officers/{starflight.officer}", player="player")
    (poll,) = re.findall(r'hx-get="([^"]*since=[\d-]+)"', page)
    assert "Make the check" in player_client.get(poll, headers=HTMX).text
