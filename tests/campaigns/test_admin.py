import pytest
from django.contrib import admin

from campaigns.models import Role, User
from ships.models import Entry, Record, Ship
from tests.support import Api

USERS = "/admin/campaigns/user"


def page_of(row):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}"


@pytest.mark.parametrize("model", [Ship, Record, Entry])
def test_the_ledger_is_read_only(console, api, model):
    api.commission()
    before, page = list(model.objects.values()), page_of(model.objects.get())
    listing = page.rpartition("/")[0]
    assert console.get(f"{page}/change/").status_code == 200
    for address in (f"{page}/change/", f"{page}/delete/", f"{listing}/add/"):
        assert console.post(address, {"name": "Other", "post": "yes"}).status_code == 403
    console.post(
        f"{listing}/", {"action": "delete_selected", "_selected_action": before[0]["id"], "post": "yes"}
    )
    assert list(model.objects.values()) == before


def test_an_admin_is_not_a_gm(console, api, campaign):
    api.patch("", notes="The admiral is a spy")
    api.commission(notes="The captain is a spy")
    for model in admin.site._registry:
        page = page_of(model.objects.first())
        for response in (console.get(f"{page}/change/"), console.get(f"{page.rpartition('/')[0]}/?q=a")):
            assert response.status_code == 200
            assert "is a spy" not in response.text
    for probe in ("ships/ship/?notes", "ships/ship/?campaign__notes", "campaigns/campaign/?notes"):
        assert console.get(f"/admin/{probe}__contains=spy").status_code == 400
    assert console.get("/c/reach/").status_code == 404


def test_a_gm_is_not_an_admin(gm_client):
    assert gm_client.get("/admin/campaigns/faction/").url.startswith("/admin/login/")


def test_the_last_gms_account_can_be_neither_deleted_nor_deactivated(console, gm):
    assert "last game master" in console.post(f"{USERS}/{gm.pk}/delete/", {"post": "yes"}).text
    assert "last game master" in console.post(f"{USERS}/{gm.pk}/change/", {"username": "gm"}).text
    console.post(f"{USERS}/", {"action": "delete_selected", "_selected_action": gm.pk, "post": "yes"})
    assert User.objects.get(pk=gm.pk).is_active


def test_history_outlives_the_account_of_the_gm_who_wrote_it(console, campaign, member, player):
    author = member("chronicler", Role.GM)
    theirs = Api(author, "reach")
    ship = theirs.commission(players=["chronicler"])
    record = theirs.send("post", "shakedowns", {"ship": ship}, **{"Idempotency-Key": "k"}).json()["record"]
    theirs.post("invitations")
    before = theirs.ledger(ship)
    console.post(f"{page_of(campaign)}/change/", {"new_game_master": player.pk})
    console.post(f"{USERS}/{author.pk}/delete/", {"post": "yes"})
    assert not User.objects.filter(pk=author.pk).exists()
    heir = Api(player, "reach")
    assert heir.ledger(ship) == before
    assert heir.get(f"records/{record}")["author"] == "chronicler"


def test_a_deactivated_account_is_shut_out(console, player, player_client, player_api):
    console.post(f"{USERS}/{player.pk}/change/", {"username": "player"})
    assert player_client.get("/c/reach/").status_code == 404
    assert player_api.send("get", "").status_code == 401


def test_an_admin_can_make_another_but_cannot_stand_down(console, site_admin, player, player_client):
    console.post(f"{USERS}/{site_admin.pk}/change/", {"username": "admin"})
    assert "your own account" in console.post(f"{USERS}/{site_admin.pk}/delete/", {"post": "yes"}).text
    console.post(
        f"{USERS}/{player.pk}/change/", {"username": "player", "is_active": "on", "is_superuser": "on"}
    )
    assert [each.get(f"{USERS}/").status_code for each in (console, player_client)] == [200, 200]


def test_an_admin_adds_an_account_unless_only_its_case_is_new(console, gm):
    form = {
        "password1": "a long test password",
        "password2": "a long test password",
        "usable_password": "true",
    }
    assert console.post(f"{USERS}/add/", form | {"username": "GM"}).status_code == 200
    assert console.post(f"{USERS}/add/", form | {"username": "helm"}).status_code == 302
    assert (
        "is taken" in console.post(f"{USERS}/{gm.pk}/change/", {"username": "Helm", "is_active": "on"}).text
    )


def test_an_admin_revokes_an_accounts_tokens(console, gm, api, player_api):
    console.post(f"{USERS}/", {"action": "revoke_tokens", "_selected_action": gm.pk})
    assert [each.send("get", "").status_code for each in (api, player_api)] == [401, 200]
