"""Factions and their tables, through the admin console and the API, and on the rules page."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from campaigns.models import Faction

ADMIN = "/admin/campaigns/faction"
CREW = [
    {"name": "Early", "start": None, "end": 2300, "roll": "11 + 1d2"},
    {"name": "Late", "start": 2300, "end": None, "roll": "12 + 1d3"},
]
COMMAND = [
    {"name": "Old", "start": None, "end": 2200,
     "lt": "21 + 1d4", "lcdr": "22 + 1d5", "cdr": "23 + 1d6", "capt": "24 + 1d7"},
    {"name": "New", "start": 2200, "end": None,
     "lt": "31 + 1d8", "lcdr": "32 + 1d9", "cdr": "33 + 2d4", "capt": "34 + 1d11"},
]  # fmt: skip


@pytest.fixture
def factions(site_admin, api_at):
    return api_at(site_admin, "factions")


@pytest.fixture
def starfleet(db):
    return Faction.objects.get(standard=True)


def admin_form(name, crew=(), command=(), **more):
    form = {"name": name, **more}
    for table, rows in (("crew_eras", crew), ("command_eras", command)):
        form[f"{table}-TOTAL_FORMS"] = len(rows)
        form[f"{table}-INITIAL_FORMS"] = sum("id" in row for row in rows)
        for n, row in enumerate(rows):
            form |= {f"{table}-{n}-{column}": value for column, value in row.items() if value is not None}
    return form


def stored_rows(faction):
    return list(faction.crew_eras.values()), list(faction.command_eras.values())


def tables(factions, faction):
    found = factions.get(str(faction))
    return found["crew"], found["command"]


def words(response):
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


def test_every_cell_is_where_it_was_put(console, factions):
    assert console.post(f"{ADMIN}/add/", admin_form("Gorn", CREW, COMMAND)).status_code == 302
    gorn = Faction.objects.get(name="Gorn").pk
    assert tables(factions, gorn) == (CREW, COMMAND)
    page = console.get(f"{ADMIN}/{gorn}/change/").text
    shown = dict(re.findall(r'name="(\w+_eras-\d-\w+)" value="(.*?)"', page))
    typed = {
        name: str(value) for name, value in admin_form("", CREW, COMMAND).items() if re.search(r"-\d-", name)
    }
    assert typed.items() <= shown.items()
    assert "New from 2200 31 + 1d8 32 + 1d9 33 + 2d4 34 + 1d11" in words(console.get("/rules/"))


def test_a_ship_rolls_on_her_factions_table(factions, api):
    gorn = factions.post("", name="Gorn", crew=CREW, command=COMMAND)["id"]
    ship = api.post("ships", name="Claw", complement=90, faction=gorn, dice=[3, 11])
    assert (ship["crew_skill"], ship["command_skill"]) == (12 + 3, 34 + 11)


@pytest.mark.parametrize("typed", ["50+1d30", " 50 + D30 ", "1d30 + 50"])
def test_a_roll_is_tidied(console, factions, typed):
    row = {"name": "Always", "roll": typed}
    console.post(f"{ADMIN}/add/", admin_form("Gorn", [row]))
    assert Faction.objects.get(name="Gorn").crew_eras.get().roll == "50 + 1d30"
    assert factions.post("", name="Tholian", crew=[row])["crew"][0]["roll"] == "50 + 1d30"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"start": 2301}, "gap from 2300 to 2301"),
        ({"start": 2299}, "overlap"),
        ({"end": 2400}, "gap from 2400 on"),
        ({"roll": "lots"}, "is not a roll"),
        ({"roll": ""}, "is required|is not a roll"),
        ({"end": 30_000}, "3999"),
    ],
)
def test_a_faulty_table_is_refused_whole(console, factions, change, reason):
    crew = [CREW[0], CREW[1] | change]
    assert re.search(reason, console.post(f"{ADMIN}/add/", admin_form("Gorn", crew)).text)
    assert re.search(reason, factions.refused("", name="Gorn", crew=crew))
    assert Faction.objects.count() == 1


def test_a_name_cannot_be_used_twice(factions):
    assert "already a faction" in factions.refused("", name="STARFLEET")


def test_starfleet_can_be_neither_emptied_nor_deleted(console, factions, starfleet):
    before, (crew, command) = tables(factions, starfleet.pk), stored_rows(starfleet)
    emptied = admin_form("Starfleet", [row | {"DELETE": "on"} for row in crew], command)
    assert "cannot be emptied" in console.post(f"{ADMIN}/{starfleet.pk}/change/", emptied).text
    assert "cannot be deleted" in console.post(f"{ADMIN}/{starfleet.pk}/delete/", {"post": "yes"}).text
    console.post(f"{ADMIN}/", {"action": "delete_selected", "_selected_action": starfleet.pk, "post": "yes"})
    assert factions.send("patch", str(starfleet.pk), {"command": []}).status_code == 422
    assert factions.send("delete", str(starfleet.pk)).status_code == 422
    assert tables(factions, starfleet.pk) == before


def test_a_page_opened_before_another_edit_cannot_make_an_overlap(console, factions):
    gorn = factions.post("", name="Gorn", crew=CREW)["id"]
    assert "overlap" in console.post(f"{ADMIN}/{gorn}/change/", admin_form("Gorn", CREW)).text


def test_only_a_faction_that_no_ship_ever_served_can_be_deleted(console, factions, api):
    used, unused = (factions.post("", name=name, crew=CREW)["id"] for name in ("Gorn", "Tholian"))
    api.void(api.post("ships", name="Claw", complement=90, faction=used)["record"])
    assert "or once did" in console.post(f"{ADMIN}/{used}/delete/", {"post": "yes"}).text
    assert factions.send("delete", str(used)).status_code == 422
    console.post(f"{ADMIN}/{unused}/delete/", {"post": "yes"})
    assert [each["name"] for each in factions.get("")["items"]] == ["Starfleet", "Gorn"]


def test_copying_takes_the_tables_in_force(console, factions, starfleet):
    gorn = factions.post("", name="Gorn", crew=CREW)["id"]
    expected = (CREW, tables(factions, starfleet.pk)[1])
    console.post(f"{ADMIN}/add/", admin_form("Tholian", command=COMMAND, copy_tables_from=gorn))
    assert tables(factions, Faction.objects.get(name="Tholian").pk) == expected
    factions.patch(str(starfleet.pk), copy_from=gorn)
    assert tables(factions, starfleet.pk) == expected
    assert tables(factions, gorn) == (CREW, [])


def test_editing_a_faction_in_use_changes_no_recorded_figure(factions, api, starfleet):
    ship = api.post("ships", name="USS Halcyon", complement=442, commissioned="2371-01-01", dice=[20, 10])[
        "id"
    ]
    api.post("events", ship=ship, title="Survey", dice=[1, 2])
    before = api.ledger(ship)
    factions.patch(str(starfleet.pk), name="Star Fleet", crew=CREW, command=COMMAND)
    assert api.ledger(ship) == before
    api.post("shakedowns", ship=ship, date="2371-02-01")  # Back-dated, so that she is replayed.
    assert api.skills(ship) == (50 + 20 + 1, 60 + 10 + 1)


def test_a_gm_reads_factions_but_cannot_change_them(gm, api_at, starfleet):
    theirs = api_at(gm, "factions")
    assert [len(table) for table in tables(theirs, starfleet.pk)] == [6, 7]
    attempts = [("post", "", {"name": "Gorn"}), ("patch", str(starfleet.pk)), ("delete", str(starfleet.pk))]
    assert {theirs.send(*attempt).status_code for attempt in attempts} == {403}


@pytest.mark.parametrize(
    "row",
    [
        "Modern UFP Star Fleet 2274–2374 50 + 1d35",
        "Challenging Skill less 25% 46",
        "Extreme Skill less 75% 15 15.5%",
        "Target +10 +19 +27 +37 +47",
        "Challenging both +1 Crew +2, Command +1",
        "13–25 75% +1 at random",
        "25% or more −10",
        "83% of 78 is 65, and 17% of 69 is 12, so Crew becomes 77",
    ],
)
def test_anyone_can_read_the_rules(db, client, row):
    assert row in words(client.get("/rules/"))


def test_the_rules_say_who_borrows_starfleets_tables_in_no_more_queries(factions, client):
    with CaptureQueriesContext(connection) as alone:
        client.get("/rules/")
    expected = len(alone)
    factions.post("", name="Gorn", crew=CREW)
    factions.post("", name="Tholian")
    with CaptureQueriesContext(connection) as queries:
        page = words(client.get("/rules/"))
    assert "Gorn has no Command table of its own, and uses Starfleet's" in page
    assert "Tholian has no tables of its own" in page
    assert len(queries) == expected


def test_a_campaigns_rules_mark_what_its_gm_has_set(api, player_client):
    assert "set by the GM" not in player_client.get("/c/reach/rules/").text
    api.patch("", penalties=[{"percent": 40, "penalty": 9}], carry_skill=True)
    page = words(player_client.get("/c/reach/rules/"))
    assert "Crew Penalty House rule, set by the GM Complement missing Crew skill 40% or more −9" in page
    assert "Transfers House rule, set by the GM A captain who transfers keeps their skill" in page
