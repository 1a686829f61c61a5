"""One awkward value at a time, in each field of each account and campaign request."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.models import Faction
from tests.campaigns.test_factions import COMMAND, CREW, admin_form

TEXTS = ["", "\0", "a\0b", "9" * 30, "9" * 5000, "-1", "²", "ß" * 100, "0000-01-01", "10000-01-01"]
VALUES = [*TEXTS, "\ud800", None, True, 1.5, 2**63, -1, [], [None], ["\ud800"], {}, {"\ud800": 1}]
HUGE = 10**30
PASSWORDS = {"new_password1": "another good password", "new_password2": "another good password"}

CALLS = [
    ("post", "campaigns", {"name": "New", "date": "2371-01-01"}),
    (
        "patch",
        "campaigns/reach",
        {"name": "N", "notes": "", "systems": [], "penalties": [], "published": True},
    ),
    ("post", "campaigns/reach/invitations", {"role": "player", "note": "", "days": 1, "places": 1}),
    ("patch", "campaigns/reach/members/{player}", {"role": "player"}),
    ("put", "campaigns/reach/members/{player}/ships", {"ships": []}),
    ("post", "account/tokens", {"name": ""}),
    ("post", "account/campaigns", {"secret": "none"}),
    ("put", "account/password", {"old": "a long test password", "new": "a long test password"}),
    ("patch", "accounts/{player}", {"active": True, "admin": False}),
    ("patch", "factions/{faction}", {"name": "Gorn", "crew": [], "copy_from": None}),
]
FORMS = [
    ("/campaigns/new/", {"name": "New", "date": "2371-01-01", "key": ""}),
    ("/accounts/", {"name": "", "key": ""}),
    ("/accounts/login/", {"username": "gm", "password": "wrong", "next": "/"}),
    ("/accounts/password/", {"old_password": "wrong", **PASSWORDS}),
    (
        "/c/reach/settings/",
        {"name": "N", "acting_method": "roll", "systems": "fasa", "percent": 5, "penalty": 5},
    ),
    ("/c/reach/notes/", {"notes": "", "seen": ""}),
    ("/c/reach/members/", {"role": "player", "note": "", "places": 1, "days": 1, "key": ""}),
    ("/c/reach/members/{player}/role/", {"role": "player"}),
    ("/c/reach/members/{player}/ships/", {"ships": ""}),
]


@pytest.fixture
def ids(gm, player):
    gm.is_staff = gm.is_superuser = True
    gm.save()
    return {"player": player.pk, "faction": Faction.objects.create(name="Gorn").pk}


@pytest.mark.parametrize(("method", "path", "body"), CALLS, ids=[path for _, path, _ in CALLS])
def test_no_value_breaks_an_endpoint(api, ids, method, path, body):
    for name in body:
        for value in VALUES:
            sent = json.dumps(body | {name: value})
            response = api.client.generic(method, f"/api/v1/{path.format(**ids)}", sent, "application/json")
            assert response.status_code in (200, 204) or response.json()["detail"], (name, value)
            assert response.status_code < 500, (name, value)


@pytest.mark.parametrize(("path", "form"), FORMS, ids=[path for path, _ in FORMS])
def test_no_value_breaks_a_form(gm_client, ids, path, form):
    for name in form:
        for value in TEXTS:
            assert gm_client.post(path.format(**ids), form | {name: value}).status_code < 500, (name, value)


@pytest.mark.parametrize("value", ["a\0b", "9" * 30, "-1"])
def test_the_console_refuses_an_impossible_faction(console, value):
    era = dict.fromkeys(CREW[0], value)
    response = console.post("/admin/campaigns/faction/add/", admin_form(value, [era], copy_tables_from=value))
    assert "Please correct the errors" in response.text


def test_an_id_too_large_for_the_database_is_not_found(api, gm_client, ids):
    pages = ["members/{}/ships", "members/{}/remove", "invitations/{}/revoke"]
    calls = [
        "campaigns/reach/members",
        "campaigns/reach/invitations",
        "account/tokens",
        "accounts",
        "factions",
    ]
    responses = [
        *(gm_client.post(f"/c/reach/{page.format(HUGE)}/") for page in pages),
        *(api.client.delete(f"/api/v1/{call}/{HUGE}") for call in calls),
        *(gm_client.get(path) for path in ("/join/%00/", "/setup/%00/", f"/accounts/reset/{HUGE}/a-b/")),
    ]
    assert {response.status_code for response in responses} == {404}


years = st.none() | st.integers(2000, 2004)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(spans=st.lists(st.tuples(years, years), min_size=1, max_size=3))
def test_a_table_is_kept_only_if_every_year_is_in_one_era(api, ids, spans):
    def holds(span, year):
        return (span[0] or 0) <= year < (span[1] or 9999)

    span_of_years = range(1999, 2006)
    sound = all(sum(holds(span, year) for span in spans) == 1 for year in span_of_years) and all(
        any(holds(span, year) for year in span_of_years) for span in spans
    )
    table = [COMMAND[0] | {"start": start, "end": end} for start, end in spans]
    response = api.client.patch(f"/api/v1/factions/{ids['faction']}", {"command": table}, "application/json")
    assert response.status_code == (200 if sound else 422)
