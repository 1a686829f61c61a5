import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.tokens import default_token_generator
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.accounts import reset_link
from campaigns.models import ApiToken
from tests.support import signed_in

PASSWORD = "a long test password"
NEW = {"new_password1": "another good password", "new_password2": "another good password"}


def sign_in(username, password=PASSWORD, path="/accounts/login/", **extra):
    return Client().post(path, {"username": username, "password": password}, **extra).status_code


def fail(times, username="gm", **extra):
    return [sign_in(username, "wrong", **extra) for _ in range(times)]


def bearer(secret):
    return Client().get("/api/v1/account", headers={"Authorization": f"Bearer {secret}"}).status_code


@pytest.mark.parametrize("typed", ["Ōkami", "ōkami ", "ŌKAMI"])
def test_a_username_signs_in_however_a_phone_types_it(member, typed):
    member("ōkami")
    assert sign_in(typed) == 302


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_ten_failures_lock_a_username_for_fifteen_minutes(site_admin, path):
    assert fail(5, "admin", path=path) + fail(5, "ADMIN", path=path) == [200] * 9 + [429]
    assert sign_in("admin", path=path) == 429
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=15, seconds=1))
    assert sign_in("admin", path=path) == 302


def test_a_lock_spares_other_users_and_other_addresses(gm, player):
    fail(10)
    assert sign_in("player") == 302
    assert sign_in("gm", REMOTE_ADDR="192.0.2.7") == 302
    assert sign_in("gm", HTTP_X_FORWARDED_FOR="192.0.2.7") == 429


def test_behind_a_proxy_a_lock_follows_the_address_that_the_proxy_saw(gm, settings):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    fail(10, HTTP_X_FORWARDED_FOR="192.0.2.1")
    assert sign_in("gm", HTTP_X_FORWARDED_FOR="192.0.2.99, 192.0.2.1") == 429
    assert sign_in("gm", HTTP_X_FORWARDED_FOR="192.0.2.2") == 302
    assert sign_in("gm", HTTP_X_FORWARDED_FOR="unknown") == 302


def test_a_failed_sign_in_stores_no_password_or_link(gm, client):
    client.post(
        "/accounts/login/?next=/join/hush/", {"username": "gm", "password": "hush", "next": "/join/hush/"}
    )
    assert "hush" not in str(AccessAttempt.objects.values().get())


@pytest.mark.parametrize("username", ["a\0b", "x" * 5000, "", "ﷺ" * 150], ids=range(4))
def test_an_impossible_username_is_only_refused(db, username):
    assert sign_in(username) == 200


def test_a_username_that_grows_when_folded_is_still_counted(db):
    assert fail(10, "ß" * 150)[-1] == 429
    assert len(AccessAttempt.objects.get().username) <= AccessAttempt.username.field.max_length


def test_ordinary_pages_do_not_consult_the_limit(gm_client):
    with CaptureQueriesContext(connection) as queries:
        assert gm_client.get("/c/reach/ships/").status_code == 200
    assert not [query for query in queries if "axes_" in query["sql"]]


def test_changing_a_password_needs_the_old_one_and_signs_out_other_devices(gm, gm_client):
    other = signed_in(gm)
    assert gm_client.post("/accounts/password/", NEW | {"old_password": "wrong"}).status_code == 422
    gm_client.post("/accounts/password/", NEW | {"old_password": PASSWORD})
    assert [each.get("/accounts/").status_code for each in (gm_client, other)] == [200, 302]
    assert sign_in("gm", NEW["new_password1"]) == 302


def test_a_password_is_changed_through_the_api(gm, gm_client, api_at):
    def change(old, new):
        return api_at(gm, "account").send("put", "password", {"old": old, "new": new})

    assert "not your present password" in change("wrong", "another good password").json()["detail"]
    assert "too common" in change(PASSWORD, "password").json()["detail"]
    assert change(PASSWORD, "another good password").status_code == 204
    assert [sign_in("gm"), sign_in("gm", "another good password")] == [200, 302]
    assert gm_client.get("/accounts/").status_code == 302


def test_guesses_at_the_old_password_count_as_failed_sign_ins(gm, gm_client, api_at):
    account = api_at(gm, "account")
    for _ in range(5):
        gm_client.post("/accounts/password/", NEW | {"old_password": "a guess"})
        account.send("put", "password", {"old": "a guess", "new": "another good password"})
    locked = account.send("put", "password", {"old": PASSWORD, "new": "another good password"})
    assert locked.status_code == 429
    assert "Too many failed" in locked.json()["detail"]
    assert not re.search("a guess|good password", str(list(AccessAttempt.objects.values())))


def test_an_admins_reset_link_works_once_and_lifts_a_lock(console, gm, api):
    fail(10)
    action = {"action": "issue_reset_link", "_selected_action": [gm.pk]}
    page = console.post("/admin/campaigns/user/", action, follow=True).text
    link, visitor = re.search(r"<code>(.+?)</code>", page)[1], Client()
    assert visitor.post(visitor.get(link).url, NEW).url == "/"
    assert visitor.get("/c/reach/members/").status_code == 200
    assert Client().get(link).status_code == 404
    assert [sign_in("gm"), sign_in("gm", NEW["new_password1"])] == [200, 302]
    assert api.send("get", "").status_code == 401


@pytest.mark.parametrize(("hours", "status"), [(47, 302), (49, 404)])
def test_a_reset_link_lasts_two_days(site_admin, gm, client, monkeypatch, hours, status):
    link, later = reset_link(site_admin, gm.pk), default_token_generator._now() + timedelta(hours=hours)
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert client.get(link).status_code == status


def test_a_token_is_shown_once_and_works_until_it_is_revoked(gm_client, player_client):
    form = {"name": "Bot", "key": "k"}
    secret, again = (re.search(r"sfc_\w+", gm_client.post("/accounts/", form).text)[0] for _ in range(2))
    (stored,) = ApiToken.objects.values()
    assert secret == again
    assert secret not in str(stored) + gm_client.get("/accounts/").text
    assert player_client.post(f"/accounts/tokens/{stored['id']}/revoke/").status_code == 404
    assert bearer(secret) == 200
    gm_client.post(f"/accounts/tokens/{stored['id']}/revoke/")
    assert gm_client.post("/accounts/", form).status_code == 409
    assert bearer(secret) == 401


def test_tokens_through_the_api(gm, api_at):
    account = api_at(gm, "account")
    made = account.post("tokens", name="Bot")
    assert bearer(made["token"]) == 200
    assert account.send("delete", f"tokens/{made['id']}").status_code == 204
    assert bearer(made["token"]) == 401
    assert [each["name"] for each in account.get("tokens")["items"]] == [""]


def test_guesses_in_the_admin_console_count_too(console):
    guesses = [console.post("/admin/password_change/", NEW | {"old_password": "a guess"}) for _ in range(10)]
    assert guesses[-1].status_code == sign_in("admin") == 429


def test_an_expired_session_and_a_disabled_account_are_signed_out(gm, gm_client, player_client):
    assert [each.get("/c/reach/").status_code for each in (gm_client, player_client)] == [200, 200]
    stored = Session.objects.filter(pk=player_client.session.session_key)
    stored.update(expire_date=timezone.now() - timedelta(seconds=1))
    gm.is_active = False
    gm.save()
    assert all("/login/" in each.get("/accounts/").url for each in (gm_client, player_client))
