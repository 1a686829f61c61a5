from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from campaigns import setup
from campaigns.models import Campaign, User

pytestmark = pytest.mark.django_db
ACCOUNT = {"username": "admin", "password1": "a long test password", "password2": "a long test password"}


def test_the_link_makes_one_admin_and_signs_them_in(client):
    link = setup.first_admin_link()
    assert client.post(link, ACCOUNT).url == "/"
    assert client.get("/admin/").status_code == 200
    assert setup.first_admin_link() is None
    assert Client().post(link, ACCOUNT | {"username": "second"}).status_code == 404
    assert User.objects.count() == 1


def test_the_first_admin_runs_only_the_campaigns_without_a_gm(client, gm):
    Campaign.objects.create(slug="demo", name="Demo", date="2372-01-01")
    client.post(setup.first_admin_link(), ACCOUNT)
    memberships = User.objects.get(username="admin").memberships
    assert list(memberships.values_list("campaign__slug", "role")) == [("demo", "gm")]


def test_a_wrong_or_expired_link_makes_nobody(client, monkeypatch):
    link = setup.first_admin_link()
    assert client.post(f"{link[:-2]}/", ACCOUNT).status_code == 404
    monkeypatch.setattr(setup, "LIFETIME", timedelta(seconds=-1))
    assert client.post(link, ACCOUNT).status_code == 404
    assert not User.objects.exists()


def test_a_weak_password_does_not_spend_the_link(client):
    link = setup.first_admin_link()
    response = client.post(link, ACCOUNT | {"password1": "password", "password2": "password"})
    assert "too common" in response.text
    assert client.get(link).status_code == 200


def test_the_token_command_prints_a_token_that_works(client, gm):
    printed = StringIO()
    call_command("token", "GM", stdout=printed)
    headers = {"Authorization": f"Bearer {printed.getvalue().strip()}"}
    assert client.get("/api/v1/campaigns/reach/ships", headers=headers).status_code == 200
    with pytest.raises(CommandError, match="no account"):
        call_command("token", "nobody")
