import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign, Role
from events.battles import drafts
from ships.models import Officer, Record
from tests.support import Api, launch_fleet, signed_in


def start(api, *rows, **heading):
    return f"battle-drafts/{api.post('battle-drafts', ships=list(rows), **heading)['id']}"


def sync(client, draft, action="", since=None, **edits):
    """What the grid's page sends."""
    sent = {"action": action, "edits": json.dumps(edits)} | ({} if since is None else {"since": since})
    return client.post(f"/c/reach/battles/drafts/{draft.split('/')[1]}/sync/", sent)


def battles():
    return Record.objects.filter(kind="battle").count()


def test_survivors_gain_two_points_and_a_lost_ship_none(api, halcyon, kestrel):
    draft = start(api, {"ship": halcyon, "casualties": "17%"}, {"ship": kestrel, "destroyed": True})
    assert api.skills(halcyon) == (62, 62)
    record = api.post(f"{draft}/post")["record"]
    assert (api.skills(halcyon), api.ship(halcyon)["aboard"]) == ((64, 64), 367)
    assert (api.skills(kestrel), api.ship(kestrel)["status"]) == ((62, 62), "lost")
    report = api.get(f"battles/{record}")
    assert (report["engaged"], report["lost"], report["casualties"]) == (2, 1, 75)
    assert api.get("battle-drafts")["count"] == 0


def test_posting_twice_records_one_battle(api, halcyon):
    draft = start(api, {"ship": halcyon})
    assert api.post(f"{draft}/post") == api.post(f"{draft}/post")
    assert api.skills(halcyon) == (64, 64)
    assert "has been posted" in api.send("patch", draft, {"title": "Late"}).json()["detail"]


@pytest.mark.parametrize(
    ("cells", "commander", "command"),
    [
        ({"method": "grade"}, "Tovan Rell", 64 - 5),
        ({"successor": "lt. cdr. amara osei", "method": "By grade"}, "Amara Osei", 64 - 10),
        ({"successor": "Ines Okoro", "rank": "Lt.", "method": "grade"}, "Ines Okoro", 64 - 15),
        ({"successor": "Nobody", "dice": "not read"}, None, None),
    ],
)
def test_who_succeeds_a_fallen_captain(api, halcyon, cells, commander, command):
    api.post(f"{start(api, {'ship': halcyon, 'fate': 'killed', **cells})}/post")
    assert (api.ship(halcyon)["commander"], api.ship(halcyon)["command_skill"]) == (commander, command)


def test_a_typed_die_rolls_five_less_for_anyone_but_the_executive_officer(api):
    ships = [api.commission(name) for name in ("USS One", "USS Two")]
    new = {"fate": "killed", "successor": "Ines Okoro", "rank": "CDR", "dice": "7"}
    draft = start(api, {"ship": ships[0], **new}, {"ship": ships[1], "method": "executive", **new})
    api.post(f"{draft}/post")
    assert api.skills(ships[1])[1] - api.skills(ships[0])[1] == 5
    assert [
        (roll["faces"], roll["typed"])
        for roll in api.get(f"battles/{Record.objects.last().pk}")["sides"][0]["ships"][0]["entry"]["dice"]
    ] == [([7], True)]


def test_with_no_chain_of_command_the_chair_stays_empty(api, kestrel):
    api.post(f"{start(api, {'ship': kestrel, 'fate': 'incapacitated'})}/post")
    assert api.ship(kestrel)["commander"] is None


def test_a_captain_killed_previewed_and_then_spared_lives(api, gm_client, halcyon):
    draft = start(api, {"ship": halcyon})
    killed = {"ship": halcyon, "fate": "killed", "successor": "Ines Okoro", "rank": "CDR", "dice": "7"}
    assert "Ines Okoro</b>" in sync(gm_client, draft, "preview", ships=[killed]).text
    assert sync(gm_client, draft, "post", ships=[{"ship": halcyon, "fate": ""}]).status_code == 302
    assert (api.ship(halcyon)["commander"], api.skills(halcyon)) == ("Captain of USS Halcyon", (64, 64))
    assert not Officer.objects.filter(dead=True).exists()
    assert not Officer.objects.filter(name="Ines Okoro").exists()


@pytest.mark.parametrize(
    ("cells", "column", "cause"),
    [
        ({"casualties": "lots"}, "casualties", "“lots” is not a number of casualties"),
        ({"casualties": "101%"}, "casualties", "up to 100"),
        ({"casualties": "9999999"}, "casualties", "is not a number of casualties"),
        ({"casualties": "443"}, "ship", "only 442 are aboard"),
        ({"destroyed": "maybe"}, "destroyed", "“maybe” is not"),
        ({"fate": "<b>sad"}, "fate", "“<b>sad” is not"),
        ({"fate": "killed", "successor": "Tovan Rel"}, "rank", "not one of her officers"),
        ({"fate": "killed", "successor": "Ines", "rank": "Chief"}, "rank", "not a rank"),
        ({"fate": "killed", "dice": "six"}, "dice", "not a die face"),
    ],
)
def test_a_bad_cell_is_kept_as_typed_and_stops_the_post(api, gm_client, halcyon, cells, column, cause):
    draft = start(api, {"ship": halcyon, **cells})
    (row,) = api.get(draft)["ships"]
    assert row["cells"] == cells
    assert cause in row["problems"][column]
    assert api.refused(f"{draft}/post").startswith(f"USS Halcyon (NCC-61840, #{halcyon}): ")
    page = gm_client.get(f"/c/reach/battles/drafts/{draft.split('/')[1]}/").text
    assert 'class="marked"' in page
    assert "<b>sad" not in page


def test_what_only_the_ledger_refuses_marks_that_ships_row(api, gm_client, halcyon, kestrel):
    api.post("events", ship=kestrel, title="Survey")
    draft = start(api, {"ship": halcyon}, {"ship": kestrel, "destroyed": "x"}, date="2371-01-05")
    reply = sync(gm_client, draft, "preview").text
    assert f'data-row="{kestrel}" class="marked"' in reply
    assert f'data-row="{halcyon}"' not in reply
    assert "“Survey” of 1 Jun 2371 would be impossible" in reply


def test_a_back_dated_battle_is_posted_only_as_it_was_previewed(api, gm_client, halcyon):
    draft = start(api, {"ship": halcyon}, date="2371-01-05")
    assert "must be previewed" in api.refused(f"{draft}/post")
    (ship,) = api.post(f"{draft}/preview")["ships"]
    assert (ship["before"]["crew"], ship["after"]["crew"]) == (62, 64)
    held = sync(gm_client, draft, "post", ships=[{"ship": halcyon, "casualties": "5"}])
    assert "Check the figures" in held.text
    assert battles() == 0
    assert sync(gm_client, draft, "post").status_code == 302
    assert api.ship(halcyon, as_of="2371-01-05")["aboard"] == 437


def test_a_later_date_offers_to_move_the_calendar(api, gm_client, halcyon):
    draft = start(api, {"ship": halcyon}, date="2371-07-01")
    assert "Move the calendar to 1 Jul 2371 too" in sync(gm_client, draft, "post").text
    api.post(f"{draft}/post", move_calendar=True)
    assert str(Campaign.objects.get().date) == "2371-07-01"


def test_a_bad_date_or_link_is_kept_and_explained(api, halcyon):
    draft = start(api, {"ship": halcyon}, date="0023-01-01", link="javascript:alert(1)")
    assert api.get(draft)["date"] == "0023-01-01"
    reason = api.refused(f"{draft}/post")
    assert "The date" in reason
    assert "The link" in reason


def test_two_gms_keep_each_others_cells_and_see_them(api, gm_client, member, halcyon, kestrel):
    other, draft = signed_in(member("second", Role.GM)), start(api, {"ship": halcyon})
    sync(gm_client, draft, since=1, title="Tessik", ships=[{"ship": halcyon, "side": "Blue"}])
    reply = sync(other, draft, since=1, ships=[{"ship": halcyon, "casualties": "9"}, {"ship": kestrel}])
    assert 'value="Blue"' in reply.text
    saved = api.get(draft)
    assert saved["title"] == "Tessik"
    assert [row["cells"] for row in saved["ships"]] == [{"side": "Blue", "casualties": "9"}, {}]
    assert "Another GM has just changed" in sync(gm_client, draft, "post", since=2).text
    assert battles() == 0


def test_a_poll_is_empty_until_something_changes(api, gm_client, halcyon):
    address = f"/c/reach/battles/drafts/{start(api, {'ship': halcyon}).split('/')[1]}/sync/"
    assert gm_client.get(address, {"since": 1}).status_code == 204
    assert "USS Halcyon" in gm_client.get(address, {"since": 0}).text


def test_one_lost_ship_among_three_hundred_stops_them_all(api, viewer, gm_client):
    ships = launch_fleet(viewer, 300)
    api.post("status-changes", ship=ships[199], status="lost")
    gm_client.post("/c/reach/battles/drafts/", {"ships": ships})
    draft = f"battle-drafts/{api.get('battle-drafts')['items'][0]['id']}"
    cells = [{"ship": ship, "side": f"Side {n % 2}", "casualties": "10%"} for n, ship in enumerate(ships)]
    reply = sync(gm_client, draft, "post", ships=cells).text
    assert f"USS Ship 200 (NCC-200, #{ships[199]}): Already lost" in reply
    assert (reply.count('class="marked"'), battles()) == (1, 0)
    report = gm_client.get(sync(gm_client, draft, "post", remove=[ships[199]]).url).text
    assert f"<b>{299 * 44:,}</b>" in report
    assert [api.skills(ship) for ship in (ships[0], ships[199], ships[299])] == [(64, 64), (62, 62), (64, 64)]


def test_the_grid_takes_the_same_few_queries_at_any_size(api, viewer, gm_client):
    ships, counts = launch_fleet(viewer, 60), []
    for size in (2, 60):
        draft = start(api, *({"ship": ship, "fate": "killed"} for ship in ships[:size]))
        with CaptureQueriesContext(connection) as queries:
            gm_client.get(f"/c/reach/battles/drafts/{draft.split('/')[1]}/")
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 10


def test_adding_a_task_force_leaves_rows_already_there_alone(api, halcyon, kestrel):
    force = api.post("task-forces", name="Third Fleet")["id"]
    api.post("task-forces/assign", ships=[halcyon, kestrel], task_force=force)
    draft = start(api, {"ship": kestrel, "side": "Red"})
    rows = api.post(f"{draft}/ships", filter={"task_force": force}, side="Blue")["ships"]
    assert [(row["ship"], row["cells"]["side"]) for row in rows] == [(kestrel, "Red"), (halcyon, "Blue")]


def test_a_discarded_draft_is_gone(api, halcyon):
    draft = start(api, {"ship": halcyon})
    assert api.send("delete", draft).status_code == 204
    assert api.send("get", draft).status_code == 404


def test_players_see_nothing_of_a_draft(api, player_api, player_client, halcyon):
    draft = start(api, {"ship": halcyon}, title="Surprise attack")
    page = player_client.get("/c/reach/battles/").text
    assert "Surprise" not in page
    assert "Draft" not in page
    assert player_client.get(f"/c/reach/battles/drafts/{draft.split('/')[1]}/").status_code == 403
    assert sync(player_client, draft, "post").status_code == 403
    assert [player_api.send("get", path).status_code for path in (draft, "battle-drafts")] == [403, 403]


def test_another_campaigns_ships_and_drafts_are_refused(api, gm, halcyon):
    Campaign.objects.create(slug="far", name="Far", date="2371-06-01").memberships.create(user=gm, role="gm")
    far = Api(gm, "far")
    assert f"no ship number {halcyon}" in far.refused("battle-drafts", ships=[{"ship": halcyon}])
    assert far.get("battle-drafts")["count"] == 0
    assert far.send("get", start(api)).status_code == 404


def test_a_draft_has_a_stated_size(api, monkeypatch, halcyon, kestrel):
    monkeypatch.setattr(drafts, "MOST_SHIPS", 1)
    assert "at most 1 ships" in api.refused("battle-drafts", ships=[{"ship": halcyon}, {"ship": kestrel}])


@pytest.mark.parametrize("edits", ["{", '{"title": "\\u0000"}', '{"ships": [{"ship": 1e30}]}', '{"x": 1}'])
def test_malformed_edits_get_a_message(api, gm_client, edits):
    reply = gm_client.post(f"/c/reach/battles/drafts/{start(api).split('/')[1]}/sync/", {"edits": edits})
    assert reply.status_code == 409
    assert "could not be saved" in reply.text


def test_an_empty_draft_cannot_be_posted(api):
    assert api.refused(f"{start(api)}/post") == "Choose at least one ship."


def test_a_back_dated_battle_takes_the_next_in_line_on_its_own_date(api, halcyon, kestrel):
    rell = {"id": Officer.objects.get(name="Tovan Rell").pk}
    api.post("command-changes", ship=kestrel, kind="acting", officer=rell, date="2371-01-01")
    api.post("command-changes", ship=kestrel, kind="return", date="2371-03-01")
    draft = start(api, {"ship": halcyon, "fate": "killed"}, date="2371-02-01")
    api.post(f"{draft}/preview")
    api.post(f"{draft}/post")
    assert api.ship(halcyon)["commander"] == "Amara Osei"


def test_a_successor_who_has_moved_on_since_is_named_and_not_passed_over(api, halcyon, kestrel):
    api.post("transfers", officer=Officer.objects.get(name="Tovan Rell").pk, ship=kestrel)
    draft = start(api, {"ship": halcyon, "fate": "killed"}, date="2371-02-01")
    assert "Tovan Rell commands another ship" in api.refused(f"{draft}/preview")
