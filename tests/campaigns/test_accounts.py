"""What a site admin does to accounts through the API."""

import pytest
from django.test import Client

from campaigns.models import Role, User
from tests.support import Api


@pytest.fixture
def accounts(site_admin, api_at):
    return api_at(site_admin, "accounts")


def test_only_an_admin_manages_accounts(gm, player, api_at):
    attempts = [
        ("get", ""),
        ("patch", str(gm.pk), {"admin": True}),
        ("delete", str(player.pk)),
        ("post", f"{player.pk}/reset-link"),
    ]
    assert {api_at(gm, "accounts").send(*attempt).status_code for attempt in attempts} == {403}


def test_a_reset_link_is_for_an_active_account(accounts, player, player_api):
    link = accounts.post(f"{player.pk}/reset-link")["link"]
    assert 'name="new_password1"' in Client().get(link, follow=True).text
    accounts.patch(str(player.pk), active=False)
    assert "deactivated" in accounts.refused(f"{player.pk}/reset-link")
    assert Client().get(link, follow=True).status_code == 404
    assert player_api.send("get", "").status_code == 401


def test_an_admin_makes_another(accounts, player, player_client):
    made = accounts.patch(str(player.pk), admin=True)
    assert made == {"id": player.pk, "username": "player", "active": True, "admin": True}
    assert made in accounts.get("")["items"]
    assert player_client.get("/admin/campaigns/faction/").status_code == 200


def test_the_site_keeps_its_admin_and_a_campaign_its_gm(accounts, site_admin, gm):
    before = accounts.get("")
    for user, reason in ((site_admin, "your own account"), (gm, "last game master of “The Reach”")):
        assert reason in accounts.send("delete", str(user.pk)).json()["detail"]
        assert reason in accounts.send("patch", str(user.pk), {"active": False}).json()["detail"]
    assert accounts.send("patch", str(site_admin.pk), {"admin": False}).status_code == 422
    assert accounts.get("") == before


def test_old_entries_still_name_a_deleted_gm_and_a_dead_captain(accounts, api, member, gm_client):
    author = member("chronicler", Role.GM)
    theirs = Api(author, "reach")
    ship = theirs.commission("USS Halcyon")
    record = theirs.post("events", ship=ship, title="Ion storm", fate="killed", dice=[1, 2])["record"]
    before = api.ledger(ship)
    assert accounts.send("delete", str(author.pk)).status_code == 204
    assert not User.objects.filter(username="chronicler").exists()
    assert api.ledger(ship) == before
    page = gm_client.get(f"/c/reach/records/{record}/").text
    assert "chronicler" in page
    assert "Captain of USS Halcyon" in page
