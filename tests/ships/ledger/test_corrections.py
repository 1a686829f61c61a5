import pytest

from campaigns.models import Faction
from ships.models import Entry, Officer, Record, Ship

RELL = {"name": "Tovan Rell", "rank": "CDR", "executive": True}


def amend(api, record, **body):
    return api.post(f"records/{record}/amend", reason="A mistake", **body)["record"]


def figures(api, *ships):
    return [api.ship(ship) for ship in ships]


def test_voiding_a_battle_brings_everything_back_and_can_itself_be_undone(api):
    ships = hurt, orphaned, lost = [api.commission(date="2360-01-01") for _ in range(3)]
    before = figures(api, *ships)
    rows = [{"ship": hurt, "casualties": 75}, {"ship": orphaned, "fate": "killed", "successor": RELL}]
    battle = api.post("battles", date="2363-01-01", ships=[*rows, {"ship": lost, "destroyed": True}])[
        "record"
    ]
    after = figures(api, *ships)
    void = api.void(battle)
    assert figures(api, *ships) == before != after
    assert [entry["kind"] for entry in api.ledger(lost) if entry["voided"]] == ["battle"]
    assert "already voided" in api.refused(f"records/{battle}/void", reason="Again")
    undo = api.void(void)
    assert figures(api, *ships) == after
    api.void(undo)
    assert figures(api, *ships) == before


def test_a_void_logs_each_ship_s_figures_before_and_after(api):
    ship = api.commission()
    battle = api.post("battles", ships=[{"ship": ship, "casualties": 2}])["record"]
    (forecast,) = api.post(f"records/{battle}/void/preview")["ships"]
    assert api.skills(ship) == (64, 64)
    shift = Record.objects.get(pk=api.void(battle)).shifts.get()
    assert (shift.before, shift.after) == (forecast["before"], forecast["after"])
    assert [(side["crew"], side["aboard"]) for side in (shift.before, shift.after)] == [(64, 440), (62, 442)]


def test_a_ship_whose_commissioning_is_voided_appears_only_in_the_log(api):
    ship = api.commission()
    api.void(api.ledger(ship)[0]["record"])
    assert api.get("ships")["count"] == api.get("officers")["count"] == 0
    assert [record["state"] for record in api.get("records")["items"]] == ["live", "voided"]


def test_a_back_dated_roll_uses_that_day_s_skill_and_later_entries_replay(api):
    ship = api.commission(crew=90, command=60, date="2366-01-01")
    api.post("battles", date="2369-01-01", ships=[{"ship": ship, "casualties": 221}])
    api.post("replacements", date="2369-06-01", ship=ship, skill=55)
    assert api.skills(ship) == (76, 64)
    assert api.post("events", ship=ship, date="2367-01-01", level="extreme", dice=[9, 0, 2])["target"] == 19
    # 93, January 94, capped at 95, 48 + 28 = 76, January 77.
    assert api.skills(ship) == (77, 66)


def test_a_correction_follows_a_captain_to_another_ship(api):
    first, second = api.commission(command=70), api.commission("USS Ember")
    api.post("transfers", officer=api.ship(first)["commander_id"], ship=second, carry=True, date="2371-01-01")
    battle = {"date": "2370-09-01", "ships": [{"ship": first}]}
    assert {
        each["ship"]: each["after"]["command"] for each in api.post("battles/preview", **battle)["ships"]
    } == {first: None, second: 72}
    record = api.post("battles", **battle)["record"]
    assert api.skills(second)[1] == 72
    api.void(record)
    assert api.skills(second)[1] == 70


def test_a_test_that_would_now_differ_is_flagged_and_stands_until_amended(api):
    ship = api.commission()
    shakedown = api.post("shakedowns", ship=ship)["record"]
    event = api.post("events", ship=ship, dice=[6, 3])["record"]
    (doubt,) = api.post(f"records/{shakedown}/void/preview")["doubts"]
    assert (doubt["record"], doubt["target"], doubt["target_now"]) == (event, 63, 62)
    api.void(shakedown)
    assert (api.ledger(ship)[-1]["success"], api.skills(ship)) == (True, (62, 62))
    assert api.get("ships", needs="review")["count"] == 1
    amend(api, event, ships=[{"ship": ship}])
    assert (api.ledger(ship)[-1]["success"], api.skills(ship)) == (False, (63, 63))
    assert api.get("ships", needs="review")["count"] == 0


def test_a_change_that_makes_later_history_impossible_names_the_entry_in_the_way(api):
    ship = api.commission()
    battle = api.post("battles", date="2370-07-01", ships=[{"ship": ship, "casualties": 75}])["record"]
    drafted = api.post("replacements", ship=ship, date="2370-08-01", title="Starbase 33")["record"]
    entries = Entry.objects.count()
    for path, body in (
        (f"records/{battle}/void", {"reason": "No"}),
        ("status-changes", {"ship": ship, "status": "lost", "date": "2370-07-15"}),
    ):
        refusal = api.send("post", path, body).json()
        assert refusal["record"] == drafted
        assert "USS Halcyon" in refusal["detail"]
        assert "“Starbase 33” of 1 Aug 2370 would be impossible" in refusal["detail"]
    assert (Entry.objects.count(), Record.objects.filter(state="live").count()) == (entries, 3)


def test_an_amendment_keeps_its_dice_and_its_place(api):
    ship = api.commission()
    first = api.post("events", ship=ship, level="extreme", modifier=-99, casualties=57)
    api.post("shakedowns", ship=ship)
    amended = amend(api, first["record"], ships=[{"ship": ship, "casualties": 75}])
    _, event, shakedown = api.ledger(ship)
    assert (event["record"], event["dice"], event["aboard"], shakedown["kind"]) == (
        amended,
        first["entry"]["dice"],
        367,
        "shakedown",
    )
    assert "amended since" in api.refused(f"records/{first['record']}/amend", reason="Stale")
    api.void(amended)
    assert api.ship(ship)["aboard"] == 385


def test_voiding_the_original_strikes_out_every_version(api):
    ship = api.commission()
    battle = api.post("battles", ships=[{"ship": ship}])["record"]
    amend(api, battle, ships=[{"ship": ship, "casualties": 9}])
    void = api.void(battle)
    assert (api.skills(ship), api.ship(ship)["aboard"]) == ((62, 62), 442)
    api.void(void)
    assert api.ship(ship)["aboard"] == 433


def test_amending_back_and_forth_is_never_a_second_chance(api):
    ship = api.commission()
    first = api.post("events", ship=ship, level="extreme", dice=[5, 0])
    record = first["record"]
    for _ in range(8):
        record = amend(api, record, ships=[{"ship": ship, "level": "routine"}])
        record = amend(api, record, ships=[{"ship": ship, "level": "extreme"}])
        assert api.ledger(ship)[-1]["dice"] == first["entry"]["dice"]


def test_a_ship_left_out_of_a_war_game_can_change_its_tier(api):
    first, second = api.commission(), api.commission()
    game = api.post("wargames", ships=[first], untracked=5, dice=[40])["record"]
    amend(api, game, ships=[{"ship": second}], dice=[2, 50, 1])
    assert (api.skills(first), api.skills(second)) == ((63, 62), (62, 63))


def test_a_wrong_date_is_amended_across_a_january(api):
    ship = api.commission(date="2368-01-01")
    event = api.post("events", ship=ship, date="2370-01-02", dice=[6, 3])
    assert event["success"]
    amend(api, event["record"], date="2369-12-31")
    assert [(entry["kind"], entry["success"]) for entry in api.ledger(ship)[1:]] == [
        ("event", False),
        ("january", None),
    ]


def test_editing_a_table_changes_no_figure_even_through_an_amendment(api, campaign):
    ship = api.post("ships", name="USS Tern", complement=100, dice=[20, 20])
    api.post("battles", ships=[{"ship": ship["id"], "casualties": 50}])
    event = api.post("events", ship=ship["id"], dice=[0, 1])
    Faction.objects.get().crew_eras.update(roll="1d6")
    campaign.penalties = []
    campaign.save()
    amend(api, ship["record"], ships=[{"ship": ship["id"]}], title="Renamed")
    amend(api, event["record"], ships=[{"ship": ship["id"], "casualties": 1}])
    assert (api.skills(ship["id"]), api.ledger(ship["id"])[-1]["target"]) == ((72, 82), 67)


@pytest.mark.parametrize("path", ["events", "battles"])
def test_a_preview_leaves_nothing_behind(api, campaign, path):
    row = {"ship": api.commission(), "fate": "killed", "successor": RELL}
    counts = [model.objects.count() for model in (Entry, Record, Officer, Ship)]
    api.post(
        f"{path}/preview",
        date="2400-01-01",
        move_calendar=True,
        **(row if path == "events" else {"ships": [row]}),
    )
    campaign.refresh_from_db()
    assert [model.objects.count() for model in (Entry, Record, Officer, Ship)] == counts
    assert campaign.date.year == 2371


def test_an_amendment_clears_what_it_contradicts(api):
    ship = api.commission()
    event = api.post("events", ship=ship, casualty_percent=17, fate="killed", successor=RELL)
    amend(api, event["record"], ships=[{"ship": ship, "casualties": 42, "fate": None}])
    assert (api.ship(ship)["aboard"], api.ship(ship)["commander"]) == (400, "Captain of USS Halcyon")


def test_a_war_game_s_untracked_ships_are_amended_for_every_ship(api):
    first, second = api.commission(), api.commission()
    game = api.post("wargames", ships=[first, second], untracked=5, dice=[40, 1, 40, 2])["record"]
    amend(api, game, ships=[{"ship": first, "untracked": 4}])
    assert (api.skills(first), api.skills(second)) == ((62, 62), (62, 62))
