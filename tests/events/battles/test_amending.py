import pytest

from ships.models import Entry, Officer, Record
from tests.support import launch_fleet, record_in_the_way


def amend(api, record):
    return f"battle-drafts/{api.post(f'battles/{record}/amend')['id']}"


def finish(api, draft, *rows, **edits):
    api.patch(draft, ships=list(rows), reason="Misread the log", **edits)
    api.post(f"{draft}/preview")
    return api.post(f"{draft}/post")["record"]


def cells(api, draft):
    return {row["ship"]: row["cells"] for row in api.get(draft)["ships"]}


@pytest.fixture
def battle(api, halcyon, kestrel):
    fallen = {"ship": halcyon, "side": "Blue", "casualties": 400, "fate": "killed", "successor": {}}
    ships = [fallen, {"ship": kestrel, "casualty_percent": 17, "destroyed": True}]
    return api.post("battles", title="Tessik", story="A long day.", date="2371-03-01", ships=ships)["record"]


def test_the_grid_opens_with_what_was_posted_and_finds_no_fault_in_it(
    api, gm_client, battle, halcyon, kestrel
):
    page = gm_client.post(f"/c/reach/battles/{battle}/amend/", follow=True).text
    assert "442 aboard · Captain of USS Halcyon" in page
    assert 'class="marked"' not in page
    assert ">changed<" not in page
    assert cells(api, amend(api, battle)) == {
        halcyon: {
            "side": "Blue",
            "casualties": "400",
            "fate": "killed",
            "successor": "Tovan Rell",
            "method": "executive",
        },
        kestrel: {"destroyed": "yes", "casualties": "17%"},
    }
    assert api.get("battle-drafts")["count"] == 1


def test_a_ship_left_out_is_added_and_the_others_keep_their_dice(api, battle, halcyon):
    late, before = api.commission("USS Late"), api.skills(halcyon)
    dice = Entry.objects.get(record=battle, ship=halcyon).dice
    record = finish(api, amend(api, battle), {"ship": late, "casualties": "2"})
    assert (api.skills(late), api.ship(late, as_of="2371-03-01")["aboard"]) == ((64, 64), 440)
    assert (api.skills(halcyon), Entry.objects.get(record=record, ship=halcyon).dice) == (before, dice)
    report = api.get(f"battles/{battle}")
    assert (report["record"], report["engaged"], report["story"]) == (record, 3, "A long day.")
    assert Record.objects.get(pk=record).reason == "Misread the log"
    api.void(record)
    assert api.skills(late) == (62, 62)


def test_a_changed_count_keeps_the_successor_and_the_roll(api, battle, halcyon, kestrel):
    before, officers = api.skills(halcyon), Officer.objects.count()
    finish(api, amend(api, battle), {"ship": halcyon, "casualties": "40"}, {"ship": kestrel, "destroyed": ""})
    found = api.ship(halcyon)
    assert (found["aboard"], found["commander"], api.skills(halcyon)) == (402, "Tovan Rell", before)
    assert (api.ship(kestrel)["status"], api.skills(kestrel)) == ("active", (64, 64))
    assert Officer.objects.count() == officers


@pytest.mark.parametrize(
    ("change", "commander", "command"),
    [
        ({"fate": ""}, "Captain of USS Halcyon", 64),
        ({"method": "grade"}, "Tovan Rell", 64 - 5),
        ({"successor": "", "method": "grade"}, "Tovan Rell", 64 - 5),
        ({"successor": "Amara Osei", "method": "grade"}, "Amara Osei", 64 - 10),
        ({"successor": "Nobody"}, None, None),
    ],
)
def test_the_captains_fate_is_amended(api, battle, halcyon, change, commander, command):
    finish(api, amend(api, battle), {"ship": halcyon, **change})
    assert (api.ship(halcyon)["commander"], api.skills(halcyon)[1]) == (commander, command)


def test_a_ship_is_taken_out_and_the_date_moved(api, battle, halcyon, kestrel):
    finish(api, amend(api, battle), remove=[kestrel], date="2371-04-01")
    assert (api.ship(kestrel)["status"], api.ship(kestrel)["aboard"]) == ("active", 442)
    assert [api.ship(halcyon, as_of=day)["aboard"] for day in ("2371-03-31", "2371-04-01")] == [442, 42]


def test_the_preview_lists_first_the_ships_that_change(api, battle, halcyon, kestrel):
    draft = amend(api, battle)
    api.patch(draft, ships=[{"ship": kestrel, "destroyed": "no"}])
    assert [each["ship"] for each in api.post(f"{draft}/preview")["ships"]] == [kestrel, halcyon]


def test_an_emptied_date_is_the_battles_own(api, battle):
    assert api.get(f"battles/{finish(api, amend(api, battle), date='')}")["date"] == "2371-03-01"


def test_an_amendment_needs_a_preview_and_a_reason(api, halcyon):
    draft = amend(api, api.post("battles", ships=[{"ship": halcyon}])["record"])
    api.patch(draft, ships=[{"ship": halcyon, "casualties": "9"}])
    assert "must be previewed" in api.refused(f"{draft}/post")
    api.post(f"{draft}/preview")
    assert "Give a reason" in api.refused(f"{draft}/post")
    assert api.ship(halcyon)["aboard"] == 442
    api.patch(draft, reason="Miscounted")
    api.post(f"{draft}/post")
    assert api.ship(halcyon)["aboard"] == 433


def test_a_change_that_undoes_later_history_names_the_entry(api, battle, halcyon):
    api.post("replacements", ship=halcyon, count=400)
    draft = amend(api, battle)
    api.patch(draft, ships=[{"ship": halcyon, "casualties": "40"}])
    assert "of 1 Jun 2371 would be impossible" in api.refused(f"{draft}/preview")


def test_a_draft_never_overwrites_a_later_amendment(api, battle, halcyon):
    draft = amend(api, battle)
    api.post(f"records/{battle}/amend", reason="Fewer", ships=[{"ship": halcyon, "casualties": 4}])
    assert "amended or voided since" in api.refused(f"{draft}/preview")
    assert cells(api, amend(api, battle))[halcyon]["casualties"] == "4"


def test_a_story_is_not_part_of_an_amendment(api, battle):
    assert (
        api.send("patch", amend(api, battle), {"story": "New"}).json()["detail"]
        == "An amendment has no story."
    )


def test_a_voided_battle_reopens_as_a_new_draft_with_its_typed_dice(api, halcyon):
    fallen = {"ship": halcyon, "casualty_percent": 17, "fate": "killed", "successor": {}}
    record = api.post("battles", ships=[fallen], dice=[7], title="Tessik")["record"]
    posted = api.ship(halcyon)
    assert "Only a voided" in api.refused(f"battles/{record}/reopen")
    api.void(record)
    assert "is voided" in api.refused(f"battles/{record}/amend")
    draft = api.post(f"battles/{record}/reopen")
    assert (draft["title"], draft["ships"][0]["cells"]["dice"]) == ("Tessik", "7")
    assert api.post(f"battle-drafts/{draft['id']}/post")["record"] != record
    assert api.ship(halcyon) == posted


def test_only_a_gm_amends_and_only_a_battle(api, player_api, player_client, battle, halcyon):
    assert player_api.send("post", f"battles/{battle}/amend").status_code == 403
    assert player_client.post(f"/c/reach/battles/{battle}/amend/").status_code == 403
    assert "Amend" not in player_client.get(f"/c/reach/battles/{battle}/").text
    shakedown = api.post("shakedowns", ship=halcyon)["record"]
    assert api.send("post", f"battles/{shakedown}/amend").status_code == 404


def test_a_thousand_ships_are_posted_from_the_roster_and_amended(api, viewer, gm_client):
    *ships, late = launch_fleet(viewer, 1001)
    grid = gm_client.post("/c/reach/battles/drafts/", {"ships": ships}).url
    record = gm_client.post(f"{grid}sync/", {"action": "post"}).url.split("/")[-2]
    finish(api, amend(api, record), {"ship": late}, {"ship": ships[500], "destroyed": True})
    assert [api.skills(ship)[0] for ship in (ships[0], ships[500], ships[999], late)] == [64, 62, 64, 64]


def test_a_reopened_battle_and_its_original_never_both_count(api, halcyon):
    first = api.post("battles", ships=[{"ship": halcyon}])["record"]
    posted = api.ship(halcyon)
    void = api.void(first)
    one, other = (f"battle-drafts/{api.post(f'battles/{first}/reopen')['id']}/post" for _ in range(2))
    second = api.post(one)["record"]
    assert record_in_the_way(api, f"records/{void}/void", reason="Back") == second
    assert record_in_the_way(api, other) == second
    api.void(second)
    api.void(void)
    assert record_in_the_way(api, other) == first
    assert api.ship(halcyon) == posted
