from datetime import date, timedelta

import pytest

from ships.models import Officer
from tests.support import record_in_the_way
from tests.tabletop.bridge.bridge_table import FIGURES, put


@pytest.fixture
def mauled(fight):
    """Crew Lost has struck: 45 of 442 fell, 22 of them for good. She has two Wounds and a damaged drive."""
    fight.send("inflict", ship=fight.us, kind="crew_lost")
    fight.end_round()
    fight.end_round()
    fight.send("inflict", ship=fight.us, kind="impulse")
    fight.set(wounds=1, patched=1)
    return fight


def battles(api, ship):
    return [entry for entry in api.ledger(ship) if entry["kind"] == "battle"]


def test_the_preview_posts_nothing_and_closing_posts_one_fleet_battle(mauled, api, halcyon):
    after = api.post(f"{mauled.path}/close/preview")["ships"][0]["after"]
    assert ((after["crew"], after["command"], after["aboard"]), battles(api, halcyon)) == ((64, 64, 420), [])
    assert api.post(f"{mauled.path}/close")["record"]
    assert (api.skills(halcyon), api.ship(halcyon)["aboard"]) == ((64, 64), 420)
    assert "closed" in api.refused(f"{mauled.path}/close")
    assert "closed" in mauled.refused("end_turn", ship=mauled.us)
    assert len(battles(api, halcyon)) == 1


def test_a_combat_can_be_closed_with_nothing_posted_or_kept(mauled, api, halcyon):
    assert api.post(f"{mauled.path}/close", post=False, keep_damage=False)["record"] is None
    assert (api.skills(halcyon), api.get(f"ships/{halcyon}/combat-sheet")["damage"]["wounds"]) == (
        (62, 62),
        0,
    )


def test_a_fallen_captain_is_succeeded_by_the_next_in_line_who_lives(fight, api, halcyon):
    second = api.post("officers", name="Amara Osei", rank="LCDR", ship=halcyon)["id"]
    for officer in (fight.captain, fight.gunner):
        fight.set(officer=officer, dead=True)
    api.post(f"{fight.path}/close")
    assert (api.ship(halcyon)["commander_id"], api.ship(halcyon)["acting"]) == (second, True)
    again = api.post("combats", title="Again", ships=[{"ship": halcyon}])["ships"][0]["interior"]
    assert [(each["name"], each["stations"]) for each in again["officers"]] == [
        ("Lt. Cdr. Amara Osei", ["command"])
    ]


def test_a_destroyed_ship_is_lost_and_survivors_on_either_side_gain(fight, api, halcyon):
    rival = api.commission("VCS Talon")
    api.post(f"{fight.path}/ships", ships=[{"ship": rival}])
    fight.set(wounds=8, dice=[2, 1, 6, 1])
    api.post(f"{fight.path}/close")
    assert (api.ship(halcyon)["status"], api.skills(halcyon)[0], api.skills(rival)) == (
        "lost",
        62,
        (64, 64),
    )


def test_closing_is_refused_if_the_combat_moved_on_after_the_preview_or_a_question_is_open(fight, api):
    stamp = api.get(fight.path)["stamp"]
    fight.send("inflict", ship=fight.us, kind="system")
    assert "moved on" in api.refused(f"{fight.path}/close", stamp=stamp)
    assert "question" in api.refused(f"{fight.path}/close")


def test_if_the_ledger_refuses_the_combat_stays_open(mauled, api, halcyon):
    assert "calendar" in api.refused(f"{mauled.path}/close", date="2399-01-01")
    assert not api.get(mauled.path)["closed"]
    assert api.get(f"ships/{halcyon}/combat-sheet")["damage"]["wounds"] == 0


def test_a_combat_reopens_only_once_its_battle_is_voided(fight, api):
    record = api.post(f"{fight.path}/close")["record"]
    assert "Void its Fleet Battle" in api.refused(f"{fight.path}/reopen")
    api.void(record)
    assert not api.post(f"{fight.path}/reopen")["closed"]


def test_reopening_takes_back_the_damage_and_deaths_that_closing_recorded(mauled, api, halcyon):
    mate = next(each["id"] for each in api.get("officers")["items"] if each["name"] == "Tovan Rell")

    def recorded():
        return (
            api.get(f"ships/{halcyon}/combat-sheet")["damage"]["wounds"],
            api.get(f"officers/{mate}/combat-sheet")["fallen"],
            Officer.objects.get(pk=mate).position,
        )

    place = recorded()[2]
    mauled.set(officer=mauled.gunner, dead=True)
    record = api.post(f"{mauled.path}/close")["record"]
    assert recorded() == (2, True, None)
    api.void(record)
    api.post(f"{mauled.path}/reopen")
    assert (recorded(), place is None) == ((0, False, place), False)


def test_reopening_leaves_damage_that_has_changed_since(mauled, api, halcyon):
    sheet = f"ships/{halcyon}/combat-sheet"
    api.post(f"{mauled.path}/close", post=False)
    api.post(f"{sheet}/repairs", dice=[6, 1])
    api.post(f"{mauled.path}/reopen")
    assert api.get(sheet)["damage"]["wounds"] == 1


def test_damage_stays_on_the_sheet_until_it_is_repaired_or_cleared(mauled, api, halcyon):
    sheet = f"ships/{halcyon}/combat-sheet"
    assert "open combat" in api.refused(f"{sheet}/repairs")
    api.post(f"{mauled.path}/close")
    assert [api.post(f"{sheet}/repairs", dice=dice)["damage"]["wounds"] for dice in ([5], [6, 1])] == [2, 1]
    again = api.post("combats", title="Again", ships=[{"ship": halcyon}])
    assert (again["ships"][0]["interior"]["wounds"], again["ships"][0]["interior"]["speed"]) == (1, 2)
    api.post(f"combats/{again['id']}/close", post=False)
    api.send("delete", f"{sheet}/damage")
    assert api.get(sheet)["damage"] == {"wounds": 0, "energy_lost": 0, "life_support_lost": 0, "crises": []}


def test_a_ship_uses_her_own_sheet_then_her_classs_then_the_preset(api, halcyon):
    path = f"ships/{halcyon}/combat-sheet"
    assert put(api, path, {"sheet": FIGURES | {"speed": 9}})["sheet"]["speed"] == 9
    assert put(api, path, {"sheet": None})["source"] == "heavy Cruiser"
    api.send("delete", f"combat-sheets/{api.get('combat-sheets')['items'][0]['id']}")
    assert api.get(path)["source"] == "Cruiser"


def test_a_void_stands_once_the_combat_has_been_reopened(fight, api):
    void = api.void(api.post(f"{fight.path}/close")["record"])
    undo = f"records/{void}/void"
    api.post(f"{fight.path}/reopen")
    assert "reopened" in api.refused(undo, reason="Back")
    api.post(f"{fight.path}/close", post=False)
    assert "reopened" in api.refused(undo, reason="Back")
    api.post(f"{fight.path}/reopen")
    second = api.post(f"{fight.path}/close")["record"]
    assert record_in_the_way(api, undo, reason="Back") == second
    api.void(api.void(second))


def relieve(api, ship, officer):
    """Gives the officer command a month on. Returns the date before that."""
    before = api.get("")["date"]
    later = str(date.fromisoformat(before) + timedelta(30))
    api.post("calendar", date=later)
    api.post("command-changes", ship=ship, kind="assigned", officer=officer)
    return before


def test_a_back_dated_closing_uses_that_days_commander_and_chain(fight, api, halcyon):
    captain = api.ship(halcyon)["commander_id"]
    mate = Officer.objects.get(name="Tovan Rell").pk
    fight.set(officer=fight.captain, dead=True)
    day = relieve(api, halcyon, {"name": "Ilsa Varn", "rank": "CAPT"})
    relieve(api, halcyon, {"id": mate})
    api.post(f"{fight.path}/close", date=day)
    assert Officer.objects.get(pk=captain).dead
    assert api.ship(halcyon, as_of=day)["commander_id"] == mate


def test_a_back_dated_closing_refuses_the_death_of_a_later_commander(fight, api, halcyon):
    fight.set(officer=fight.gunner, dead=True)
    day = relieve(api, halcyon, {"id": Officer.objects.get(name="Tovan Rell").pk})
    assert "took command after" in api.refused(f"{fight.path}/close", date=day)
