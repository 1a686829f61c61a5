"""Every route, against every kind of caller."""

import re
from collections import defaultdict

import pytest
from django.urls import URLResolver, get_resolver

from campaigns.models import User
from sfcweb.api import api as ninja
from tests.routes.attempts import attempt
from tests.routes.calls import Call, Who, in_openapi
from tests.routes.scene import Person
from tests.routes.table import CALLS, OWN


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def test_every_route_and_every_method_of_the_api_is_in_the_table(scene):
    tried = defaultdict(set)
    for call in CALLS:
        tried[call.match(scene.values).route].add(call.method.lower())
    assert {route for route in routes() if not route.startswith("admin/")} - tried.keys() == set()
    methods = {in_openapi(route): seen for route, seen in tried.items()}
    paths = ninja.get_openapi_schema()["paths"]
    assert [(method, path) for path in paths for method in paths[path] if method not in methods[path]] == []


def may(call, kind, published):
    if call in OWN:
        return kind == "player"
    if call.who is Who.READER:
        # The API always wants a token.
        return kind in ("player", "gm") or (published and not (kind == "anonymous" and call.is_api))
    reach = {"anonymous": Who.ANYONE, "player": Who.PLAYER, "gm": Who.GM}
    return call.who <= reach.get(kind, Who.ACCOUNT) or (call.who, kind) == (Who.ADMIN, "admin")


@pytest.mark.parametrize(
    ("kinds", "published"),
    [
        (["gm"], False),
        (["player"], False),
        (["anonymous", "outsider", "rival gm", "admin"], False),
        (["anonymous", "outsider", "rival gm"], True),
    ],
)
def test_each_caller_may_do_just_what_the_table_says(scene, other_scene, kinds, published):
    scene.api.patch("", published=published)
    users = {
        "outsider": User.objects.create_user("outsider"),
        "admin": User.objects.create_superuser("admin"),
        "rival gm": other_scene.gm,
        "player": scene.player,
        "gm": scene.gm,
    }
    people, wrong = {kind: Person.of(users.get(kind)) for kind in kinds}, []
    for call in CALLS:
        ready = scene.ready(call)
        for kind, person in people.items():
            outcome = attempt(ready, person)
            rightful = outcome.status == call.status if call.status else outcome.succeeded
            if not (rightful if may(call, kind, published) else outcome.denied):
                wrong.append(f"{kind}: {call} gave {outcome}")
    assert not wrong, "\n".join(wrong)


def test_the_admin_console_is_closed_to_everyone_else(scene, other_scene):
    paths = {re.sub(r"\(\?P<\w+>.*?\)|<.*?>", "1", route).rstrip("$") for route in routes()}
    paths = sorted(path for path in paths if path.startswith("admin/") and "login" not in path)
    assert "admin/campaigns/faction/1/change/" in paths
    for user in (None, User.objects.create_user("outsider"), scene.player, other_scene.gm, scene.gm):
        person = Person.of(user)
        calls = [Call(method, f"/{path}", Who.ADMIN) for path in paths for method in ("GET", "POST")]
        opened = [str(call) for call in calls if not attempt(call, person).denied]
        assert opened == ["GET /admin/logout/", "POST /admin/logout/"], "These two only redirect."
