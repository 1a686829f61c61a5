import random
from collections import Counter

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.models import Campaign, Role
from events.turns import services, table
from events.turns.models import Turn
from rulebook.refusal import Refusal
from tests.support import Api


def set_table(api, *lines):
    assert api.send("put", "event-table", {"items": lines}).status_code == 200


def test_a_turn_started_from_ships_has_a_routine_row_for_each(api, viewer, ship):
    other = api.commission("USS Other", crew=40, command=50)
    turn = services.start_turn(viewer, ships=[other, ship])
    rows = api.get(f"turns/{turn}/rows")["items"]
    assert [(row["ship"], row["level"], row["target"]) for row in rows] == [
        (other, "routine", 45),
        (ship, "routine", 62),
    ]


def test_a_ship_of_another_campaign_is_refused_in_every_field(api, gm, viewer, ship, draft):
    elsewhere = Campaign.objects.create(slug="far", name="Far", date=viewer.campaign.date)
    elsewhere.memberships.create(user=gm, role=Role.GM)
    stranger = Api(gm, "far").commission()
    assert "no ship number" in api.refused("turns", ships=[ship, stranger])
    assert "no ship number" in api.refused(f"{draft.path}/rows", ships=[stranger])
    assert "no ship number" in draft.refused_edit(draft.add(ship), ship=stranger)
    assert Api(gm, "far").send("get", draft.path).status_code == 404
    assert Turn.objects.count() == 1


def test_an_unrolled_row_shows_its_target_and_chance(draft, ship):
    row = draft.row(draft.add(ship, level="difficult", icon=2, modifier=12))
    assert (row["target"], row["roll"]) == (31 + 19 + 12, None)
    assert row["chance"] == pytest.approx(0.627424, abs=1e-6)


def test_a_draw_takes_only_active_ships_that_can_take_a_test_and_are_not_in_the_turn(api, draft, ship):
    free = {api.commission(f"USS Free {n}") for n in range(2)}
    api.commission("USS Docked", status="docked")
    api.commission("USS Missing", status="missing")
    api.commission("First Marines", ground=True)
    for name, aftermath in (("Empty", {"casualty_percent": 100}), ("Headless", {"fate": "killed"})):
        api.post("events", ship=api.commission(name), **aftermath)
    api.post("events", ship=api.commission("USS Lost"), destroyed=True)
    draft.add(ship)
    set_table(api, {"title": "Ion storm", "level": "extreme", "modifier": -3})

    assert "2 ships can be drawn" in api.refused(f"{draft.path}/draw", count=3)
    api.post(f"{draft.path}/draw", count=2)
    drawn = draft.rows()[1:]
    assert {row["ship"] for row in drawn} == free
    assert {(row["title"], row["target"], row["drawn"]) for row in drawn} == {("Ion storm", 12, True)}
    assert api.post(f"{draft.path}/draw", count=1, ground=True) == {"rows": 1}


def test_a_draw_obeys_the_roster_filter_and_the_date(api, draft, ship):
    scout = api.commission("USS Scout")
    api.commission("USS Young Scout", date="2371-05-01")
    api.post("event-table/starter")
    asked = {"among": {"q": "scout"}, "date": "2371-04-01"}
    assert "1 ship can" in api.refused(f"{draft.path}/draw", count=2, **asked)
    api.post(f"{draft.path}/draw", count=1, **asked)
    assert [(row["ship"], row["date"]) for row in draft.rows()] == [(scout, "2371-04-01")]


def test_events_are_drawn_by_weight(api, viewer):
    set_table(api, {"title": "Often", "weight": 3}, {"title": "Seldom"}, {"title": "Never", "weight": 0})
    drawn = Counter(event.title for event in table.draw_events(viewer, 4000, random.Random(1)))
    assert set(drawn) == {"Often", "Seldom"}
    assert 2900 < drawn["Often"] < 3100


def test_an_empty_table_is_named_and_the_starter_never_overwrites(api, draft, ship):
    assert "starter table" in api.refused(f"{draft.path}/draw", count=1)
    set_table(api, {"title": "Mine"})
    assert [line["title"] for line in api.post("event-table/starter")["items"]] == ["Mine"]


def test_changing_many_rows_keeps_other_fields_and_spares_rolled_rows(api, draft, ship):
    draft.add(ship, dice=[1, 2], title="Done")
    draft.add(ship, title="Survey", modifier=4)
    assert api.patch(f"{draft.path}/rows", level="difficult") == {"rows": 1}
    assert [(row["title"], row["target"]) for row in draft.rows()] == [("Done", 62), ("Survey", 35)]


def test_a_repeated_request_adds_its_rows_once(api, draft, ship):
    for _ in range(2):
        response = api.send("post", f"{draft.path}/rows", {"ships": [ship]}, **{"Idempotency-Key": "k"})
        assert response.json() == {"rows": 1}
    assert len(draft.rows()) == 1


def test_a_turn_has_a_stated_size(viewer, ship):
    with pytest.raises(Refusal, match="at most 10,000 rows"):
        services.start_turn(viewer, ships=[ship] * 10_001)


def test_only_a_gm_starts_a_turn(campaign, player):
    with pytest.raises(PermissionDenied):
        services.start_turn(Viewer(campaign, player, Role.PLAYER))
