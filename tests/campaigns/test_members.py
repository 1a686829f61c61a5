import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns import limits
from campaigns.models import Campaign, Invitation, Role, User
from ships.models import Officer
from tests.support import Api, signed_in

INVITE = {"role": "player", "places": 1, "days": 7, "key": "k"}


def new_account(username):
    return {"username": username, "password1": "a long test password", "password2": "a long test password"}


def roles(api):
    return {each["username"]: each["role"] for each in api.get("members")["items"]}


@pytest.mark.parametrize("role", ["gm", "player"])
def test_a_link_makes_an_account_with_its_role_once(api, client, role):
    link = api.post("invitations", role=role)["link"]
    assert client.get(link).status_code == 200
    assert client.post(link, new_account("newcomer"), follow=True).status_code == 200
    assert Client().post(link, new_account("second")).status_code == 404
    assert roles(api) == {"gm": "gm", "newcomer": role}
    assert not User.objects.filter(username="second").exists()
    assert client.get(link).status_code == 302


def test_an_existing_account_joins_only_by_pressing_the_button(api):
    client, link = signed_in(User.objects.create_user("visitor")), api.post("invitations")["link"]
    assert "Join as visitor" in client.get(link).text
    assert "visitor" not in roles(api)
    assert [client.post(link).url for _ in range(2)] == ["/c/reach/"] * 2
    assert roles(api)["visitor"] == "player"


def test_a_link_for_several_counts_its_places(api, api_at):
    secret = api.post("invitations", places=2)["secret"]
    users = [api_at(User.objects.create_user(f"user{n}"), "account") for n in range(3)]
    sent = [each.send("post", "campaigns", {"secret": secret}).status_code for each in users]
    assert sent == [200, 200, 404]
    assert api.get("invitations")["count"] == 0


def test_a_link_promotes_but_never_demotes(api, gm_client, player_client):
    gm_client.post(api.post("invitations", role="player")["link"])
    player_client.post(api.post("invitations", role="gm")["link"])
    assert roles(api) == {"gm": "gm", "player": "gm"}
    assert [each["role"] for each in api.get("invitations")["items"]] == ["player"]


def test_an_expired_or_revoked_link_lets_nobody_in(api, client, monkeypatch):
    short, revoked, long = (api.post("invitations", days=days) for days in (1, 7, 7))
    api.send("delete", f"invitations/{revoked['id']}")
    later = timezone.now() + timedelta(hours=25)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert [client.get(each["link"]).status_code for each in (short, revoked, long)] == [404, 404, 200]


def test_a_former_gms_links_stop_working(api, member, client):
    other = member("other", Role.GM)
    link = Api(other, "reach").post("invitations", role="gm")["link"]
    api.patch(f"members/{other.pk}", role="player")
    assert client.get(link).status_code == 404


def test_a_link_is_shown_once_and_not_stored(gm_client):
    pages = [gm_client.post("/c/reach/members/", INVITE).text for _ in range(2)]
    first, second = (re.search(r"/join/(\w+)/", page)[1] for page in pages)
    assert first == second
    (stored,) = Invitation.objects.values()
    assert first not in str(stored) + gm_client.get("/c/reach/members/").text
    assert gm_client.post("/c/reach/members/", INVITE | {"role": "gm"}).status_code == 409


def test_a_link_uses_the_sites_public_address(api, settings):
    settings.SITE_URL = "https://fleet.example.org"
    assert api.post("invitations")["link"].startswith("https://fleet.example.org/join/")


def test_open_invitations_are_limited(api, monkeypatch):
    monkeypatch.setattr(limits, "INVITATIONS", 1)
    api.post("invitations")
    assert "at most 1" in api.refused("invitations")
    assert Invitation.objects.count() == 1


@pytest.mark.parametrize(("taken", "typed"), [("helm", "Helm"), ("Ōkami", "ōKAMI")])
def test_a_username_that_differs_only_in_case_is_taken(api, client, member, taken, typed):
    member(taken)
    response = client.post(api.post("invitations")["link"], new_account(typed))
    assert "That username is taken" in response.text
    assert api.get("invitations")["count"] == 1


def test_the_last_gm_can_neither_leave_nor_stand_down(api, gm, player, member):
    User.objects.filter(pk=member("dormant", Role.GM).pk).update(is_active=False)
    for method, body in (("delete", None), ("patch", {"role": "player"})):
        assert "last game master" in api.send(method, f"members/{gm.pk}", body).json()["detail"]
    api.patch(f"members/{player.pk}", role="gm")
    assert api.send("delete", f"members/{gm.pk}").status_code == 204


def test_the_last_gm_is_told_before_trying_to_leave(gm, gm_client):
    page = gm_client.get(f"/c/reach/members/{gm.pk}/remove/").text
    assert "last game master" in page
    assert " disabled>Leave" in page
    assert gm_client.post(f"/c/reach/members/{gm.pk}/remove/", {"key": "k"}).status_code == 422


def test_removing_a_member_unassigns_their_ships_and_officers_here_only(api, gm, player, gm_client):
    elsewhere = Api(gm, Api(gm, "").post("", name="Elsewhere", date="2371-06-01")["slug"])
    Campaign.objects.get(slug="elsewhere").memberships.create(user=player, role=Role.PLAYER)
    _, kept = (each.commission(players=["player"]) for each in (api, elsewhere))
    Officer.objects.update(player=player)
    for _ in range(2):
        assert (
            gm_client.post(f"/c/reach/members/{player.pk}/remove/", {"key": "k"}).url == "/c/reach/members/"
        )
    assert [ship.pk for ship in player.ships.all()] == [kept]
    assert [officer.ship_id for officer in player.officers.all()] == [kept]
    assert signed_in(player).get("/c/reach/").status_code == 404


def test_a_player_can_leave_and_can_manage_nobody(api, player_api, player, member):
    other = member("other")
    attempts = [
        ("get", "members", None),
        ("get", "invitations", None),
        ("post", "invitations", {}),
        ("delete", f"invitations/{api.post('invitations')['id']}", None),
        ("patch", f"members/{player.pk}", {"role": "gm"}),
        ("delete", f"members/{other.pk}", None),
        ("put", f"members/{player.pk}/ships", {"ships": []}),
        ("patch", "", {"published": True}),
    ]
    assert {player_api.send(*attempt).status_code for attempt in attempts} == {403}
    assert player_api.send("delete", f"members/{player.pk}").status_code == 204


def test_a_gm_sees_and_assigns_a_players_ships(api, gm_client, player, player_api):
    first, second = api.commission("USS First", players=["player"]), api.commission("USS Second", hidden=True)
    assert "USS First" in gm_client.get("/c/reach/members/").text
    assert f'value="{first}" checked' in gm_client.get(f"/c/reach/members/{player.pk}/ships/").text
    gm_client.post(f"/c/reach/members/{player.pk}/ships/", {"ships": [second]})
    assert api.get(f"members/{player.pk}/ships") == {"ships": [second]}
    assert player_api.ship(second)["name"] == "USS Second"


def test_ids_from_another_campaign_are_refused(api, player):
    stranger = User.objects.create_user("stranger")
    theirs = Api(stranger, Api(stranger, "").post("", name="Theirs", date="2371-06-01")["slug"])
    attempts = [
        ("put", f"members/{player.pk}/ships", {"ships": [theirs.commission()]}),
        ("put", f"members/{stranger.pk}/ships", {"ships": [api.commission()]}),
        ("patch", f"members/{stranger.pk}", {"role": "player"}),
        ("delete", f"invitations/{theirs.post('invitations')['id']}", None),
    ]
    assert [api.send(*attempt).status_code for attempt in attempts] == [422, 404, 404, 404]


def test_the_members_page_takes_no_more_queries_as_it_grows(api, gm_client, member):
    counts = []
    for size in (1, 5):
        for n in range(size):
            api.commission(players=[member(f"player{size}{n}").username])
            api.post("invitations")
        with CaptureQueriesContext(connection) as queries:
            gm_client.get("/c/reach/members/")
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 10
