"""Rows that are ships in the fleet already."""

import csv
import io

import pytest

from campaigns.models import Campaign, Faction, Role
from ships.ledger.verify import verify
from ships.models import Entry, Record, Ship
from tests.importing import Importer
from tests.support import Api

HEADER = "Name,Registry,Class,Commissioned,Complement,Crew skill,Command skill,Computed,Captain,Rank,Status\n"
ALDER = "Alder,NCC-1,Oak,2360,400,60,70,2367,Ada Voss,CDR,active\n"
FLEET = HEADER + ALDER + "Birch,NCC-2,Oak,2361\nCedar,,,2380\n"
IDS = ("id", "commander_id", "task_force_id")


def differences(row):
    return [(each["field"], each["before"], each["after"]) for each in row["differences"]]


def verdicts(importer, data, **options):
    return [row["verdict"] for row in importer.rows(data, **options)]


def export(api, form="csv", **view):
    return api.send("get", f"ships.{form}", view).getvalue()


def edited(api, **cells):
    rows = list(csv.DictReader(io.StringIO(export(api).decode("utf-8-sig"), newline="")))
    writer = csv.DictWriter(text := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows([rows[0] | {name.replace("_", " "): value for name, value in cells.items()}, *rows[1:]])
    return text.getvalue()


def figures(api):
    ships = api.get("ships", limit=1000)["items"]
    texts = {pk: rest for pk, *rest in Ship.objects.values_list("pk", "story", "notes", "link")}
    return [
        ({name: value for name, value in ship.items() if name not in IDS}, texts[ship["id"]])
        for ship in ships
    ]


@pytest.fixture
def elsewhere(gm, campaign):
    """An importer for a new campaign with the same date."""

    def found(slug):
        campaign.refresh_from_db()
        Campaign.objects.create(slug=slug, name=slug, date=campaign.date).memberships.create(
            user=gm, role=Role.GM
        )
        return Importer(Api(gm, slug))

    return found


def test_the_same_file_again_adds_nothing_whatever_has_happened_since(importer, api):
    importer.bring(FLEET)
    alder, birch, _ = (ship["id"] for ship in importer.fleet().values())
    api.post(
        "battles",
        title="Ambush",
        ships=[{"ship": alder, "destroyed": True}, {"ship": birch, "casualties": 9}],
    )
    api.patch(f"ships/{birch}", name="Silver Birch")
    api.post("calendar", date="2390-01-01")
    before, records = figures(api), Record.objects.count()
    again = importer.bring(FLEET)
    assert (again["tally"]["unchanged"], again["record"]) == (3, None)
    assert (figures(api), Record.objects.count()) == (before, records)


def test_an_edited_file_previews_its_differences_and_one_void_takes_them_back(importer, api, campaign):
    importer.bring(FLEET)
    before = figures(api)
    changed = (
        FLEET.replace(ALDER, "ALDER,ncc 1,Elm,2360,380,65,70,2367,Ada Voss,Captain,in dock\n") + "Damson\n"
    )
    rows = importer.rows(changed)
    assert [row["verdict"] for row in rows] == ["changed", "unchanged", "unchanged", "new"]
    assert differences(rows[0]) == [
        ("ship_class", "Oak", "Elm"),
        ("rank", "Cdr.", "Capt."),
        ("crew_skill", "60", "65"),
        ("complement", "400", "380"),
        ("status", "active", "docked"),
    ]
    record = importer.post()["record"]
    alder = importer.fleet()["Alder"]
    # 65 in 2367, and the Januaries of 2368 and 2370.
    assert [
        alder[name] for name in ("ship_class", "rank", "crew_skill", "command_skill", "aboard", "status")
    ] == [
        "Elm",
        "CAPT",
        67,
        72,
        380,
        "docked",
    ]
    assert set(verdicts(importer, changed)) == {"unchanged"}
    api.void(record)
    assert figures(api) == before
    assert verdicts(importer, changed)[0] == "changed"
    assert verify(campaign) == []


def test_a_void_keeps_details_that_were_edited_after_the_import(importer, api):
    ship = api.commission("Alder", ship_class="Oak", story="First")
    record = importer.bring("Name,Class,Notes,Task force\nAlder,Elm,Second,Picket\n")["record"]
    api.patch(f"ships/{ship}", story="Third")
    void = api.void(record)
    details = Ship.objects.values_list("ship_class", "story", "task_force__name")
    assert details.get() == ("Oak", "Third", None)
    api.void(void)
    assert details.get() == ("Elm", "Third", "Picket")


def test_a_building_ship_is_commissioned_by_a_later_file(importer, api):
    importer.bring("Name,Status,Captain,Complement\nAlder,building,Cdr. Ada Voss,90\n")
    record = importer.bring("Name,Status,Commissioned\nAlder,active,2370\n")["record"]
    ship = importer.fleet()["Alder"]
    assert [ship[name] for name in ("status", "commissioned", "complement", "commander", "rank")] == [
        "active",
        "2370-01-01",
        90,
        "Ada Voss",
        "CDR",
    ]
    api.void(record)
    assert [importer.fleet()["Alder"][name] for name in ("status", "commissioned")] == ["building", None]


def test_a_change_that_the_ledger_would_refuse_is_a_rows_problem(importer, api):
    ship = api.commission("Alder")
    api.post("shakedowns", ship=ship, date="2371-01-01")
    entries = Entry.objects.count()
    (cause,) = importer.causes("Name,Date lost\nAlder,2370-12-01\n")
    assert "“Shakedown” of 1 Jan 2371 would be impossible" in cause
    assert "before her ledger begins" in importer.causes("Name,Crew skill,Computed\nAlder,5,2360\n")[0]
    assert Entry.objects.count() == entries


def test_namesakes_are_told_apart_or_asked_about(importer, api):
    first, second = (api.commission("Heron", registry=registry) for registry in ("NCC-1", "NCC-2"))
    rows = importer.rows("Name,Registry\nHeron,NCC-2\nHeron,NCC-3\nHeron,NCC-3\n")
    assert [(row["verdict"], row["ship"]) for row in rows] == [
        ("unchanged", second),
        ("new", None),
        ("problem", None),
    ]
    assert "Row 3 has the same name and registry" in rows[2]["problems"][0]["cause"]
    assert f"could be Heron (NCC-1, #{first}) or Heron (NCC-2" in importer.causes("Name\nHeron\n")[0]
    importer.mend(mend={2: {"id": str(second)}})
    assert importer.rows()[0]["ship"] == second


def test_an_id_renames_a_ship_only_if_it_is_known_to_be_this_campaigns(importer, api):
    ship = api.commission("Alder", registry="NCC-1")
    stranger = f"Id,Name,Registry\n{ship},Birch,NCC-2\n"
    assert verdicts(importer, stranger) == ["new"]
    assert verdicts(importer, stranger, own_ids=True) == ["changed"]
    assert verdicts(importer, f"Id,Name,Registry\n{ship},Birch,NCC-1\n") == ["changed"]
    assert verdicts(importer, edited(api, Name="Birch", Registry="", Campaign_key="sfc-0")) == ["new"]
    importer.bring(edited(api, Name="Birch", Registry=""))
    assert [api.ship(ship)[name] for name in ("name", "registry")] == ["Birch", ""]
    assert api.get("ships", q="birch")["count"] == 1


def test_an_id_from_another_campaign_touches_nothing_there(importer, api, elsewhere):
    ship = api.commission("Alder")
    elsewhere("other").bring(f"Id,Name\n{ship},Birch\n", own_ids=True)
    assert api.ship(ship)["name"] == "Alder"


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (
            {"Commander": "Ila Renn", "Chair": "acting"},
            {"commander": "Ila Renn", "acting": True, "command_skill": 62},
        ),
        ({"Chair": "vacant", "Commander": "", "Command_skill": ""}, {"commander": None}),
        ({"Shakedown": "yes"}, {"shakedown": True, "crew_skill": 62, "command_skill": 62}),
        ({"Aboard": "0", "Command_skill": "1"}, {"aboard": 0, "command_skill": 1}),
        ({"Status": "lost", "Hidden": "yes"}, {"status": "lost", "hidden": True}),
        ({"Faction": "Rim League"}, {"faction": "Rim League"}),
    ],
)
def test_an_edited_export_is_applied_once(importer, api, campaign, cells, expected):
    Faction.objects.create(name="Rim League")
    ship = api.commission("Alder")
    data = edited(api, **cells)
    importer.bring(data)
    assert {name: api.ship(ship)[name] for name in expected} == expected
    assert verdicts(importer, data) == ["unchanged"]
    assert verify(campaign) == []


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_awkward_text_survives_three_round_trips(api, elsewhere, form):
    names = [
        "T'Pol",
        "Libuše",
        'R&D "Ōkami"',
        "=1+1",
        "'Quoted'",
        "-",
        "@a_b",
        "Total",
        "007",
        "#N/A",
        "<i>a,  b;",
    ]
    for name in names:
        captain = {"name": f"Commander {name}", "rank": "LT", "skill": 50}
        api.commission(
            name, registry=name, ship_class=name, story=f"{name}\n\n*{name}*", notes=name, captain=captain
        )
    first = figures(api)
    for trip in range(3):
        importer = elsewhere(f"trip{trip}")
        importer.bring(export(api, form))
        api = importer.api
        assert figures(api) == first
    assert sorted(importer.fleet()) == sorted(names)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_lost_ships_acting_captains_and_zeros_survive_a_round_trip(importer, api, campaign, elsewhere, form):
    force, faction = campaign.task_forces.create(name="Picket"), Faction.objects.create(name="Rim League")
    lost, acting, empty, vacant = (
        api.commission(name, date="2361-03-04") for name in ("Lost", "Acting", "Empty", "Vacant")
    )
    api.post(
        "battles",
        title="Ambush",
        date="2366-01-01",
        ships=[{"ship": lost, "destroyed": True}, {"ship": empty, "casualties": 442}],
    )
    api.post("command-changes", ship=acting, kind="acting", officer={"name": "Ila Renn", "rank": "LCDR"})
    api.post("command-changes", ship=vacant, kind="leave", fate="killed")
    api.commission("Marines", ground=True, hidden=True, task_force=force.pk, faction=faction.pk)
    api.commission("Docked", status="docked", crew=95, command=1, aboard=300, link="https://example.org/a")
    api.post("ships", name="Slip", building=True, complement=9)
    for crew in (40, 50):
        api.commission("Twin", crew=crew)
    data, before = export(api, form), figures(api)

    assert importer.bring(data)["tally"]["unchanged"] == 9
    other = elsewhere("other")
    other.bring(data)
    assert figures(other.api) == figures(api) == before
    assert other.bring(data)["tally"]["unchanged"] == 9
    for each in (api, other.api):
        each.post("calendar", date="2380-01-01")
    assert figures(other.api) == figures(api) != before


def test_an_old_export_does_not_undo_later_play(importer, api):
    ship = api.commission("Alder", date="2360-01-01")
    data = export(api)
    api.post(
        "battles",
        title="Ambush",
        date="2375-01-01",
        move_calendar=True,
        ships=[{"ship": ship, "casualties": 9}],
    )
    assert verdicts(importer, data) == verdicts(importer, export(api, as_of="2365-01-01")) == ["unchanged"]
