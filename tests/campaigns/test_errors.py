import re

import pytest
from django.db import DatabaseError
from django.test import Client

HTMX = {"HX-Request": "true"}


def test_a_visitor_to_a_private_campaign_signs_in_and_comes_back(player, client):
    page = client.get("/c/reach/ships/?sort=name")
    assert page.status_code == 404
    assert "The Reach" not in page.text
    form = {"username": "player", "password": "a long test password"}
    form["next"] = re.search(r'name="next" value="(.*?)"', page.text)[1]
    assert (
        client.post(re.search(r'<form.* action="(.*?)"', page.text)[1], form).url
        == "/c/reach/ships/?sort=name"
    )


def test_a_private_campaign_looks_like_one_that_does_not_exist(campaign, client):
    private, absent = (
        re.sub(r"\w{64}|reach|other", "", client.get(f"/c/{slug}/").text) for slug in ("reach", "other")
    )
    assert private == absent


def test_htmx_is_told_that_the_sign_in_has_expired(campaign, client):
    response = client.post("/c/reach/calendar/", headers=HTMX)
    assert response["Content-Type"].startswith("text/plain")
    assert "sign-in has expired" in response.text


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/c/reach/members/", 403, "Only a game master"),
        ("/c/reach/members/999/remove/", 403, "Only a game master"),
        ("/c/reach/ships/999/", 404, "no such ship"),
        ("/nowhere/", 404, "nothing at this address"),
    ],
)
def test_a_failure_is_a_page_or_plain_text(player_client, path, status, words):
    page, text = player_client.get(path), player_client.get(path, headers=HTMX)
    assert page.status_code == text.status_code == status
    assert words in page.text
    assert "css/base.css" in page.text
    assert words in text.text
    assert "<" not in text.text


def test_an_unknown_api_address_answers_in_json(client):
    assert "nothing at this address" in client.get("/api/v1/nowhere").json()["detail"]


def test_the_api_says_why_something_is_not_found(gm, api_at):
    assert "has expired" in api_at(gm, "account").refused("campaigns", secret="stale")


def test_a_form_without_its_token_changes_nothing(gm, api):
    client = Client(enforce_csrf_checks=True)
    client.force_login(gm)
    response = client.post("/c/reach/settings/", {"name": "Other", "acting_method": "roll"})
    assert response.status_code == 403
    assert "out of date" in response.text
    assert api.get("")["name"] == "The Reach"


def test_a_bad_request_names_its_cause(gm_client, settings):
    unknown = gm_client.get("/", headers={"Host": "elsewhere.example"})
    huge = gm_client.post("/c/reach/notes/", {"notes": "x" * settings.DATA_UPLOAD_MAX_MEMORY_SIZE})
    assert unknown.status_code == huge.status_code == 400
    assert "ALLOWED_HOSTS" in unknown.text
    assert " MB" in huge.text


def test_the_server_error_page_needs_no_database(gm_client, monkeypatch):
    def broken(*args, **options):
        raise DatabaseError("private detail")

    gm_client.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr("django.db.backends.utils.CursorWrapper.execute", broken)
        response = gm_client.get("/c/reach/")
    assert response.status_code == 500
    assert "The server failed" in response.text
    assert "private detail" not in response.text
