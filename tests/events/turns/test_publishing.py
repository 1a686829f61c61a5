import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from events.sharing.models import Post
from events.sharing.services import set_webhook
from ships.models import Officer, Record
from tests.support import record_in_the_way

SHOWN = (
    "ship",
    "date",
    "title",
    "story",
    "summary",
    "working",
    "dice",
    "crew_skill",
    "command_skill",
    "aboard",
)


def shown(entries):
    return sorted(([entry[name] for name in SHOWN] for entry in entries), key=lambda told: told[:2])


def test_two_rows_with_a_january_between_are_recorded_as_the_draft_showed(api, draft, ship):
    later = draft.add(ship, title="Ambush", level="extreme", date="2372-02-01", dice=[9, 7, 2])
    earlier = draft.add(ship, title="Storm", level="difficult", date="2371-12-01", dice=[9, 7])
    draft.edit(earlier, casualties=45, story="Deck *nine* is gone.")
    successor = {"name": "Rell", "rank": "CDR"}
    row = draft.edit(later, fate="killed", successor=successor)
    # 62 + 2 for the failure + 1 in January; (65 − 5 penalty + 65) ÷ 2 = 63, whose Extreme target is 16.
    assert (row["target"], row["entry"]["crew_skill"]) == (16, 68)
    assert not Officer.objects.filter(name="Rell").exists()

    before = [row["entry"] for row in draft.rows()]
    assert "Move the calendar" in api.refused(f"{draft.path}/publish")
    record = api.get(f"records/{draft.publish(move_calendar=True)}")
    assert (record["kind"], record["title"]) == ("turn", "Spring patrols")
    assert shown(record["entries"]) == shown(before)
    assert api.ship(ship)["commander"] == "Rell"
    assert api.post("verify")["differences"] == []


def test_dice_that_the_app_rolled_are_recorded_as_the_draft_showed(api, draft):
    ships = [api.commission(f"USS {n}") for n in range(10)]
    api.post(f"{draft.path}/rows", ships=ships * 3, level="extreme")
    api.post(f"{draft.path}/roll")
    before = draft.preview()["entries"]
    assert shown(api.get(f"records/{draft.publish()}")["entries"]) == shown(before)


def test_a_change_to_the_ledger_is_named_and_must_be_previewed(api, draft, ship):
    number = draft.add(ship, dice=[6, 3])
    stale = draft.preview()["seal"]
    api.post("shakedowns", ship=ship)
    assert "was 62 and is 63, so it now passes" in draft.row(number)["change"]
    assert "Row 1, USS Halcyon" in api.refused(f"{draft.path}/publish")
    assert "changed since that preview" in api.refused(f"{draft.path}/publish", previewed=stale)
    record = draft.publish(previewed=draft.preview()["seal"])
    assert api.get(f"records/{record}")["entries"][0]["success"]


def test_one_row_at_fault_stops_them_all_and_is_named(api, draft, ship):
    doomed = api.commission("USS Doomed")
    draft.add(ship, dice=[9, 7])
    number = draft.add(doomed)
    assert "Row 2, USS Doomed" in api.refused(f"{draft.path}/publish")
    draft.roll(number, 9, 7)
    api.post("events", ship=doomed, destroyed=True)
    refusal = api.send("post", f"{draft.path}/publish").json()
    assert (refusal["row"], "Already lost" in refusal["detail"]) == (2, True)
    assert api.skills(ship) == (62, 62)

    api.send("delete", f"{draft.path}/rows/{number}")
    assert api.get(f"records/{draft.publish()}")["ships"] == 1
    assert api.skills(ship) == (63, 63)


def test_a_row_that_would_make_a_recorded_entry_impossible_is_the_one_named(api, draft, ship):
    draft.add(ship, dice=[1, 2])
    draft.edit(draft.add(ship, date="2371-03-01", dice=[9, 7]), casualties=400)
    api.post("events", ship=ship, title="Mine", date="2371-04-01", casualties=100, dice=[1, 2])
    (obstacle,) = draft.preview()["obstacles"]
    assert (obstacle["row"], "“Mine” of 1 Apr 2371 would be impossible" in obstacle["detail"]) == (2, True)


def test_the_next_in_line_is_settled_when_the_aftermath_is_written(api, draft, ship):
    rell = Officer.new(Record.objects.get().campaign, ship, "Rell", 4, position=1)
    rell.save()
    number = draft.add(ship, dice=[9, 7])
    draft.edit(number, fate="killed", successor={})
    Officer.objects.filter(pk=rell.pk).update(position=None)
    draft.publish()
    assert api.ship(ship)["commander"] == "Rell"


def test_a_turn_is_published_once_and_is_then_closed(api, draft, ship):
    draft.add(ship, dice=[9, 7])
    first, again = (api.send("post", f"{draft.path}/publish", **{"Idempotency-Key": "k"}) for _ in range(2))
    assert first.json() == again.json()
    for path in ("publish", "roll", "rows/1/hand"):
        assert "is published" in api.refused(f"{draft.path}/{path}")
    assert api.send("delete", draft.path).status_code == 409
    assert api.skills(ship) == (63, 63)


def test_undo_brings_back_the_draft_with_its_dice(api, player_api, draft, ship):
    number = draft.add(ship, dice=[9, 7])
    record = draft.publish()
    api.post(f"records/{record}/amend", reason="A better name", title="Renamed")
    assert [turn["title"] for turn in player_api.get("turns")["items"]] == ["Renamed"]
    api.post(f"{draft.path}/undo")
    assert api.skills(ship) == (62, 62)
    assert player_api.get("turns")["count"] == 0
    assert draft.edit(number, level="difficult")["dice"] == [9, 7]
    draft.publish()
    assert api.skills(ship) == (64, 64)


def test_players_find_no_trace_of_a_draft_or_of_a_hidden_ship(api, player_api, player_client, draft, ship):
    draft.add(ship, dice=[1, 2])
    draft.edit(draft.add(api.commission("USS Shade", hidden=True), dice=[9, 7]), casualties=317)
    assert player_api.get("turns") == {"items": [], "count": 0}
    assert player_api.send("get", draft.path).status_code == 404
    assert player_client.get(draft.page).status_code == 404
    for path in (f"{draft.path}/rows", f"{draft.path}/rows/1", f"{draft.path}/preview", "event-table"):
        assert player_api.send("get", path).status_code == 403
    for page in ("", "turns/", "log/"):
        assert "Spring patrols" not in player_client.get(f"/c/reach/{page}").text

    draft.publish()
    assert player_api.get(draft.path)["rows"] == 1
    page = player_client.get(draft.page).text
    assert "USS Halcyon" in page
    assert "Shade" not in page
    assert "<span>Failed</span><b>0</b>" in page
    assert "<span>Casualties</span><b>0</b>" in page


def test_a_turn_of_hidden_ships_alone_stays_hidden(api, player_api, draft):
    draft.add(api.commission(hidden=True), dice=[1, 2])
    draft.publish()
    assert player_api.get("turns")["count"] == 0


@pytest.mark.parametrize(("how", "posts"), [({}, 1), ({"share": False}, 0)])
def test_publishing_queues_a_discord_post_unless_told_not_to(monkeypatch, viewer, draft, ship, how, posts):
    monkeypatch.setattr("campaigns.jobs.enqueue", lambda *job: None)
    set_webhook(viewer, "https://discord.com/api/webhooks/1/token")
    draft.add(ship, dice=[1, 2])
    assert Post.objects.filter(record=draft.publish(**how)).count() == posts


def test_queries_do_not_grow_with_the_rows(api, gm_client, new_draft):
    def queries(size):
        draft = new_draft(ships=[api.commission(f"USS {n}") for n in range(size)])
        api.patch(f"{draft.path}/rows", level="difficult")
        with CaptureQueriesContext(connection) as seen:
            api.post(f"{draft.path}/roll")
            gm_client.get(draft.page)
            gm_client.get(f"{draft.page}preview/")
            draft.publish()
            gm_client.get(draft.page)
        return len(seen)

    queries(1)
    assert queries(2) == queries(20)


def test_an_old_void_is_not_undone_while_the_turn_is_published_again(api, draft, ship):
    draft.add(ship, dice=[9, 7])
    first = draft.publish()
    void = api.void(first)
    api.void(draft.publish())
    third = draft.publish()
    for path in (f"records/{void}/void/preview", f"records/{void}/void"):
        assert record_in_the_way(api, path, reason="Back") == third
    assert api.skills(ship) == (63, 63)


def test_undoing_an_old_void_publishes_the_draft_as_that_record(api, draft, ship):
    draft.add(ship, dice=[9, 7])
    void = api.void(draft.publish())
    api.void(draft.publish())
    api.void(void)
    assert api.send("delete", draft.path).status_code == 409
    assert api.skills(ship) == (63, 63)
    api.post(f"{draft.path}/undo")
    assert api.skills(ship) == (62, 62)
