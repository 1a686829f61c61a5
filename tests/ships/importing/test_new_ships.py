"""The campaign's date is 1 June 2371."""

import pytest

from campaigns.models import Faction
from ships.ledger.verify import verify
from ships.models import Record, Ship
from tests.importing import UNTIDY


def pick(ship, *names):
    return tuple(ship[name] for name in names)


def test_a_name_is_enough(importer, api):
    importer.bring("Name\nAlder\n")
    ship = importer.fleet()["Alder"]
    assert pick(ship, "commissioned", "complement", "rank", "status") == ("2371-06-01", 400, "CAPT", "active")
    (entry,) = api.ledger(ship["id"])
    assert (entry["kind"], [roll["purpose"] for roll in entry["dice"]]) == ("commission", ["crew", "command"])


def test_the_gms_defaults_fill_only_the_gaps(importer, campaign):
    campaign.ship_classes.create(name="Oak Leaf", complement=90)
    other = Faction.objects.create(name="Rim League")
    importer.bring(
        "Name,Class,Commissioned,Complement,Captain,Rank,Faction\n"
        'Alder\nBirch,oak_leaf\nCedar,Oak Leaf,2369,"1,012",Ada Voss,Lt. Cmdr.,STARFLEET\n',
        commissioned="2370-02-03",
        complement=55,
        captain="Vacancy",
        rank="CDR",
        faction=other.pk,
        shakedown=True,
    )
    names = ("commissioned", "complement", "commander", "rank", "faction", "shakedown")
    assert [pick(ship, *names) for ship in importer.fleet().values()] == [
        ("2370-02-03", 55, "Vacancy", "CDR", "Rim League", True),
        ("2370-02-03", 90, "Vacancy", "CDR", "Rim League", True),
        ("2369-01-01", 1012, "Ada Voss", "LCDR", "Starfleet", True),
    ]


def test_known_skills_wait_for_their_date_and_preview_the_januaries_since(importer, api):
    state = importer.upload(
        "Name,Commissioned,Crew skill,Command skill,Last computed\n"
        "Alder,2360,60,70,2366-01-01\nBirch,2360,60,94,\nCedar,2369-05-01,50,50,\n"
    )
    assert "2 rows, from row 3" in state["questions"]["computed"]
    assert "last computed" in api.refused(f"{importer.path}/post")
    assert importer.mend(skip_problems=True)["tally"]["skipped"] == 0
    assert importer.set(computed="2365-12-31")["tally"]["januaries"] == 6
    # Alder: 2368 and 2370. Birch: 2366 too. Cedar was not yet built on that date: 2371.
    assert [row["januaries"] for row in importer.rows()] == [2, 3, 1]
    importer.post()
    fleet = importer.fleet().values()
    assert [pick(ship, "crew_skill", "command_skill", "shakedown") for ship in fleet] == [
        (62, 72, True),
        (63, 95, True),
        (51, 51, True),
    ]
    ledger = api.ledger(importer.fleet()["Alder"]["id"])
    assert sorted(pick(entry, "date", "kind") for entry in ledger) == [
        ("2366-01-01", "opening"),
        ("2368-01-01", "january"),
        ("2370-01-01", "january"),
    ]


def test_the_one_missing_skill_is_rolled(importer, api):
    importer.bring("Name,Crew skill\nAlder,33\n", computed="2371-06-01")
    ship = importer.fleet()["Alder"]
    ((roll,),) = [entry["dice"] for entry in api.ledger(ship["id"])]
    assert pick(ship, "crew_skill", "command_skill") == (33, roll["base"] + sum(roll["faces"]))


def test_a_future_date_makes_a_ship_that_is_still_building(importer, api):
    rows = importer.rows("Name,Commissioned,Status,Crew skill\nAlder,2371-06-02,lost,60\nBirch,2371-06-01\n")
    assert "building, not lost" in rows[0]["notes"][0]
    importer.post()
    alder, birch = importer.fleet().values()
    assert pick(alder, "status", "commissioned", "crew_skill") == ("building", "2371-06-02", None)
    assert (api.ledger(alder["id"]), birch["status"]) == ([], "active")


def test_a_lost_ship_gains_januaries_only_until_a_known_date(importer, api, campaign):
    importer.bring(
        "Name,Commissioned,Status,Date lost,Crew skill,Computed\n"
        "Alder,2350,Lost\nBirch,2350,lost,,60,2351\n"
        "Cedar,2350,,March 2355,60,2351\nDamson,2350,destroyed,2355,60,2360\n"
    )
    api.post("calendar", date="2400-01-01")
    fleet = list(importer.fleet().values())
    assert {ship["status"] for ship in fleet} == {"lost"}
    assert [[entry["kind"] for entry in api.ledger(ship["id"])].count("january") for ship in fleet] == [
        0,
        0,
        2,
        0,
    ]
    assert [ship["crew_skill"] for ship in fleet[1:]] == [60, 62, 60]
    assert verify(campaign) == []


def test_a_rolled_ship_can_have_her_shakedown_and_be_lost(importer):
    importer.bring("Name,Commissioned,Status,Shakedown\nAlder,2350,lost,yes\nBirch,2350,in dock,yes\n")
    assert [pick(ship, "status", "shakedown") for ship in importer.fleet().values()] == [
        ("lost", True),
        ("docked", True),
    ]


def test_notes_become_the_story_and_a_gms_notes_stay_private(importer):
    importer.bring('Name,Notes,Notes (GM)\nAlder,"Two\r\nlines",A changeling\n')
    assert Ship.objects.values_list("story", "notes").get() == ("Two\nlines", "A changeling")


def test_columns_can_be_remapped_and_several_can_make_the_story(importer):
    state = importer.upload("Hull no.,Bateau,Yard,Class\n7,Alder,Io,Oak\n")
    assert (state["options"]["columns"], list(state["questions"])) == (
        ["registry", "", "", "ship_class"],
        ["columns"],
    )
    twice = importer.api.send("patch", importer.path, {"columns": ["name", "name", "", ""]})
    assert "only one column can be the Name" in twice.text
    importer.set(columns=["registry", "name", "story", "story"])
    importer.post()
    assert Ship.objects.values_list("name", "registry", "story").get() == (
        "Alder",
        "7",
        "Yard: Io\n\nClass: Oak",
    )


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"Name": "", "Class": "Oak"}, "has no name"),
        ({"Name": "x" * 101}, "longer than 100"),
        ({"Name": "a\0b"}, "null character"),
        ({"Name": "\x1b[32mAlder"}, "control character"),
        ({"Commissioned": "172395"}, "count of days"),
        ({"Name": "Total", "Crew skill": "184"}, "row of totals"),
        ({"Name": "#REF!"}, "spreadsheet's error"),
        ({"Crew skill": "96"}, "“96” is not between 1 and 95"),
        ({"Complement": "0"}, "not between 1 and"),
        ({"Complement": "9" * 5000}, "not between 1 and"),
        ({"Complement": "10", "Aboard": "11"}, "11 aboard is more than"),
        ({"Rank": "Bosun"}, "“Bosun” is not a rank"),
        ({"Status": "actve"}, "“actve” is not a status"),
        ({"Faction": "Nobody"}, "not a faction: Starfleet"),
        ({"Link": "javascript:alert(1)"}, "does not start with http"),
        ({"Status": "active", "Date lost": "2370"}, "has a date of loss"),
        ({"Commissioned": "2370", "Date lost": "2369"}, "before she was commissioned"),
        ({"Date lost": "2380"}, "after the campaign's date"),
        ({"Crew skill": "50", "Computed": "2380"}, "after the campaign's date"),
        ({"Crew skill": "50", "Computed": "2360", "Commissioned": "2361"}, "before she was commissioned"),
        ({"Ground unit": "yes", "Captain": "Ada Voss"}, "no commander"),
    ],
)
def test_a_rows_problem_names_its_cause(importer, cells, cause):
    cells = {"Name": "Alder"} | cells
    (found,) = importer.causes(f"{','.join(cells)}\n{','.join(cells.values())}\n")
    assert cause in found


def test_nothing_is_posted_until_every_problem_is_mended_or_skipped(importer, api):
    importer.upload("Name,Commissioned\nAlder,2360\nBirch,Jnue 2360\nCedar,soon\n")
    assert "2 rows have a problem to mend or skip. Row 3" in api.refused(f"{importer.path}/post")
    assert not Ship.objects.exists()
    assert importer.mend(mend={3: {"commissioned": "June 2360"}}, skip=[2, 4])["tally"]["skipped"] == 2
    importer.mend(keep=[2])
    assert "Row 9 is not" in api.send("patch", f"{importer.path}/rows", {"skip": [9]}).text
    importer.post()
    assert [pick(ship, "name", "commissioned") for ship in importer.fleet().values()] == [
        ("Alder", "2360-01-01"),
        ("Birch", "2360-06-01"),
    ]


def test_an_untidy_list_is_read_rightly_or_named(importer):
    rows = importer.rows(UNTIDY)
    assert [(row["row"], row["problems"][0]["cause"]) for row in rows if row["problems"]] == [
        (7, "Commissioned: “Agust 2364” is not a date: “Agust” is not a month.")
    ]
    importer.mend(skip_problems=True)
    importer.post()
    found = importer.api.get("ships", sort="registry")["items"]
    assert [pick(ship, "registry", "name", "ship_class", "commissioned", "status") for ship in found] == [
        ("NCC-41020", "Marigold", "marigold", "2364-06-01", "active"),
        ("NCC-41377", "Long Meadow", "Long Meadow", "2359-01-01", "active"),
        ("NCC-41378", "O'Dare", "Long Meadow", "2359-02-01", "lost"),
        ("NCC-41502", "Teasel", "teasel", "2364-03-01", "active"),
        ("NCC-41610", "Heron", "teasel", "2364-10-01", "lost"),
        ("NCC-41990", "Heron", "teasel", "2367-10-01", "active"),
        ("NCC-42200", "Larkspur", "teasel", "2373-04-01", "building"),
        ("NCC-42301", "Wayfarer", "teasel", None, "building"),
    ]


def test_one_void_takes_back_the_whole_import_and_can_itself_be_undone(importer, api, campaign):
    importer.upload(UNTIDY)
    importer.mend(skip_problems=True)
    record = importer.post()["record"]
    assert Record.objects.get().pk == record
    before = api.get("ships")
    void = api.void(record)
    assert api.get("ships")["count"] == 0
    assert importer.upload(UNTIDY)["tally"]["new"] == 8
    api.void(void)
    assert api.get("ships") == before
    assert importer.state()["tally"]["unchanged"] == 8
    assert verify(campaign) == []
