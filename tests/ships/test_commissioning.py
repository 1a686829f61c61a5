import pytest

from campaigns.models import Faction
from ships.models import Ship

CREW = {
    1999: (50, 6),
    2069: (50, 12),
    2132: (50, 12),
    2133: (50, 20),
    2161: (50, 30),
    2274: (50, 35),
    2375: (55, 30),
}
COMMAND = {
    2068: [(0, 40), (40, 10), (45, 10), (50, 10)],
    2069: [(0, 40), (40, 12), (45, 12), (45, 20)],
    2095: [(40, 6), (45, 12), (45, 12), (45, 20)],
    2133: [(40, 12), (50, 10), (50, 10), (50, 30)],
    2161: [(40, 20), (50, 20), (50, 30), (55, 30)],
    2274: [(50, 20), (50, 30), (50, 40), (60, 30)],
    2375: [(50, 20), (55, 30), (55, 40), (65, 30)],
}
COLUMNS = {"ENS": 0, "LTJG": 0, "LT": 0, "LCDR": 1, "CDR": 2, "CAPT": 3, "ADM": 3}


def new_ship(year, dice, rank="CAPT", **more):
    body = {"name": "USS Tern", "commissioned": f"{year}-01-01", "complement": 100, "move_calendar": True}
    return {**body, "captain": {"name": "Rell", "rank": rank}, "dice": dice, **more}


def rolled(api, **body):
    first = api.ledger(api.post("ships", **body)["id"])[0]
    return first["crew_skill"], first["command_skill"]


@pytest.mark.parametrize("year", CREW)
def test_crew_rolls_by_era_and_a_boundary_year_belongs_to_the_later(api, year):
    base, sides = CREW[year]
    assert rolled(api, **new_ship(year, [sides, 1]))[0] == base + sides
    assert f"d{sides} cannot show" in api.refused("ships", **new_ship(year, [sides + 1, 1]))


@pytest.mark.parametrize("year", COMMAND)
def test_command_rolls_by_era_and_rank(api, year):
    for rank, column in COLUMNS.items():
        base, sides = COMMAND[year][column]
        assert rolled(api, **new_ship(year, [1, sides], rank))[1] == base + sides
        assert f"d{sides} cannot show" in api.refused("ships", **new_ship(year, [1, sides + 1], rank))


@pytest.mark.parametrize(
    ("dice", "cause"), [([10], "unfinished"), ([10, 10, 10], "to spare"), ([0, 1], "cannot show")]
)
def test_bad_dice_leave_no_ship_behind(api, dice, cause):
    assert cause in api.refused("ships", **new_ship(2370, dice))
    assert not Ship.objects.exists()


def test_a_faction_borrows_starfleet_s_tables_until_it_has_its_own(api, gm_client):
    veyl = Faction.objects.create(name="Veyl")
    assert rolled(api, **new_ship(2370, [35, 30], faction=veyl.pk)) == (85, 90)
    form = {
        "name": "Tern",
        "faction": veyl.pk,
        "commissioned": "2370-01-01",
        "complement": 9,
        "start": "rolled",
    }
    assert (
        "Veyl has no table of its own"
        in gm_client.post("/c/reach/ships/new/", form | {"action": "preview"}).text
    )
    veyl.crew_eras.create(name="Always", roll="90 + 2d6")
    assert rolled(api, **new_ship(2370, [6, 6, 30], faction=veyl.pk)) == (95, 90)


def test_an_opening_balance_gains_only_the_januaries_after_it_was_computed(api):
    ship = api.commission(crew=70, command=60, commissioned="2360-07-01", computed="2366-01-01")
    assert [entry["date"] for entry in api.ledger(ship)] == ["2366-01-01", "2368-01-01", "2370-01-01"]
    assert api.skills(ship) == (72, 62)
    assert "Not yet in service" in api.refused("shakedowns", ship=ship, date="2365-12-31")


def test_entered_skills_need_the_date_on_which_they_were_computed(api):
    assert "last computed" in api.refused("ships", name="USS Tern", complement=100, crew_skill=70)


def test_an_opening_balance_has_had_its_shakedown_by_default(api):
    ship = api.post("ships", name="USS Tern", complement=100, crew_skill=70, computed="2371-01-01")["id"]
    assert "only one shakedown" in api.refused("shakedowns", ship=ship)


def test_a_building_ship_has_no_ledger_until_she_is_commissioned(api):
    ship = api.post("ships", name="USS Daybreak", complement=100, building=True, commissioned="2380-01-01")
    assert (ship["status"], ship["crew_skill"], ship["record"]) == ("building", None, None)
    assert "Not yet in service" in api.refused("events", ship=ship["id"])
    captain = {"name": "Osei", "rank": "CAPT"}
    record = api.post("commissionings", ship=ship["id"], complement=100, captain=captain, dice=[5, 7])[
        "record"
    ]
    assert api.skills(ship["id"]) == (55, 67)
    api.void(record)
    assert api.ship(ship["id"])["status"] == "building"


def test_a_later_date_is_refused_unless_the_calendar_moves_too(api, campaign):
    assert "after the campaign's date" in api.refused("ships", **new_ship(2380, [], move_calendar=False))
    api.post("ships", **new_ship(2380, []))
    campaign.refresh_from_db()
    assert campaign.date.isoformat() == "2380-01-01"


def test_a_ground_unit_has_one_skill_and_no_commander(api):
    unit = api.post("ships", name="4th Rangers", ground=True, complement=600, dice=[20])
    assert (unit["crew_skill"], unit["command_skill"], unit["ship_skill"]) == (70, None, 70)
    api.post("events", ship=unit["id"], level="extreme", dice=[9, 8])
    assert api.skills(unit["id"]) == (73, None)
    assert "no commander" in api.refused(
        "command-changes", ship=unit["id"], kind="assigned", officer={"name": "A", "rank": "LT"}
    )


def test_recommissioning_starts_afresh(api):
    ship = api.commission(crew=90, command=90, date="2360-01-01")
    api.post("shakedowns", ship=ship, date="2360-02-01")
    again = {"ship": ship, "complement": 200, "captain": {"name": "Holt", "rank": "CAPT"}, "dice": [1, 1]}
    assert "Only a decommissioned" in api.refused("recommissionings", **again)
    api.post("status-changes", ship=ship, status="decommissioned", date="2363-01-01")
    api.post("recommissionings", **again, date="2367-05-01")
    api.post("shakedowns", ship=ship, date="2367-06-01")
    januaries = [entry["date"][:4] for entry in api.ledger(ship) if entry["kind"] == "january"]
    assert januaries == ["2362", "2369", "2371"]
    assert api.skills(ship) == (54, 64)


def test_a_change_of_faction_keeps_the_skills_and_changes_the_tables(api):
    veyl = Faction.objects.create(name="Veyl")
    veyl.crew_eras.create(name="Always", roll="10 + 1d6")
    ship = api.commission(crew=70)
    api.post("faction-changes", ship=ship, faction=veyl.pk)
    assert (api.ship(ship)["faction"], api.ship(ship)["crew_skill"]) == ("Veyl", 70)
    assert api.ship(ship, as_of="2371-01-01")["faction"] == "Starfleet"
    api.post("battles", ships=[{"ship": ship, "casualties": 442}])
    api.post("replacements", ship=ship, dice=[6])
    assert api.ship(ship)["crew_skill"] == 16


def test_details_are_edited_without_touching_the_standing(api, player):
    ship = api.commission(registry="NCC-1", notes="Secret")
    edited = api.patch(f"ships/{ship}", name="USS Ember", players=["player"])
    assert (edited["name"], edited["registry"], edited["notes"], edited["crew_skill"]) == (
        "USS Ember",
        "NCC-1",
        "Secret",
        62,
    )
    assert [found["id"] for found in api.get("ships", q="ember")["items"]] == [ship]
    assert api.send("patch", f"ships/{ship}", {"players": ["stranger"]}).status_code == 422


def test_a_building_ship_is_commissioned_as_she_was_listed(api):
    gorn = Faction.objects.create(name="Gorn").pk
    listed = {"complement": 100, "building": True, "faction": gorn}
    unit = api.post("ships", name="Third Rifles", ground=True, **listed)["id"]
    ship = api.post("ships", name="Sslith", captain={"name": "Ress", "rank": "CAPT"}, **listed)["id"]
    api.post("commissionings", ship=unit)
    api.post("commissionings", ship=ship, dice=[5, 7])
    shown = [api.ship(each) for each in (unit, ship)]
    assert [(each["faction"], each["ground"], each["aboard"], each["commander"]) for each in shown] == [
        ("Gorn", True, 100, None),
        ("Gorn", False, 100, "Ress"),
    ]
    assert api.skills(ship) == (55, 67)
