import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.access import Viewer
from campaigns.models import Role
from events.battles.report import battle_report
from ships.ledger import amending, write


@pytest.fixture
def fought(api):
    ships = {
        "halcyon": api.commission("USS Halcyon", chain=[{"name": "Tovan Rell", "rank": "CDR"}]),
        "kestrel": api.commission("USS Kestrel"),
        "shade": api.commission("IKS Shade", hidden=True),
    }
    fallen = {"fate": "killed", "successor": {"method": "grade"}}
    orders = [
        {"ship": ships["shade"], "side": "Raiders", "casualties": 313, "destroyed": True, "fate": "killed"},
        {"ship": ships["halcyon"], "side": "Starfleet", "casualty_percent": 17, **fallen},
        {"ship": ships["kestrel"], "side": "STARFLEET", "casualties": 400, "destroyed": True},
    ]
    return api.post("battles", title="Battle of Tessik", story="A *long* day.", ships=orders)["record"], ships


def test_a_report_totals_each_side_however_its_name_was_capitalised(viewer, fought):
    report = battle_report(viewer, fought[0])
    sides = [(side.name, len(side.ships), len(side.lost), side.casualties) for side in report.sides]
    assert sides == [("Raiders", 1, 1, 313), ("Starfleet", 2, 1, 75 + 400)]
    assert [(each.fallen, each.fate, each.successor) for each in report.total.fallen] == [
        ("Captain of IKS Shade", "killed", ""),
        ("Captain of USS Halcyon", "killed", "Cdr. Tovan Rell"),
    ]


def test_a_hidden_ship_leaves_no_trace_in_a_players_report(campaign, player, player_client, fought):
    report = battle_report(Viewer(campaign, player, Role.PLAYER), fought[0])
    assert (len(report.total.ships), len(report.total.lost), report.total.casualties) == (2, 1, 475)
    page = player_client.get(f"/c/reach/battles/{fought[0]}/").text
    assert "USS Halcyon" in page
    assert "<em>long</em>" in page
    for trace in ("Shade", "Raiders", ">313<", ">788<", "2 sides", "Undo", "Amend"):
        assert trace not in page


def test_a_battle_of_hidden_ships_does_not_exist_for_a_player(api, player_client, gm_client):
    record = api.post("battles", ships=[{"ship": api.commission(hidden=True)}])["record"]
    assert player_client.get(f"/c/reach/battles/{record}/").status_code == 404
    assert gm_client.get(f"/c/reach/battles/{record}/").status_code == 200


def test_a_report_follows_amendments_and_voids(api, viewer, gm_client, fought):
    record, ships = fought
    posting = amending.reopen(viewer.campaign.records.get(pk=record), "She made it")
    amending.patch(posting, [amending.ShipChanges(ship=ships["kestrel"], casualties=10, destroyed=False)])
    write.post(viewer, posting)
    report = battle_report(viewer, record)
    assert [each.ship.pk for each in report.total.lost] == [ships["shade"]]
    assert report.total.casualties == 313 + 75 + 10
    api.void(record)
    assert "This battle was voided" in gm_client.get(f"/c/reach/battles/{record}/").text


def test_only_a_battle_has_a_report(api, gm_client):
    record = api.post("shakedowns", ship=api.commission())["record"]
    assert gm_client.get(f"/c/reach/battles/{record}/").status_code == 404


def test_the_log_and_the_record_lead_to_the_report(gm_client, fought):
    for page in ("log/", f"records/{fought[0]}/"):
        assert f'href="/c/reach/battles/{fought[0]}/"' in gm_client.get(f"/c/reach/{page}").text


def test_a_report_takes_few_queries(gm_client, fought):
    with CaptureQueriesContext(connection) as queries:
        gm_client.get(f"/c/reach/battles/{fought[0]}/")
    assert len(queries) <= 10
