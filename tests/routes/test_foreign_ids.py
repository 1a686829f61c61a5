"""An id from another campaign is as good as one that does not exist, in every field."""

import itertools
import re

from campaigns.models import Role
from sfcweb.api import api as ninja
from tests.routes.attempts import attempt
from tests.routes.calls import in_openapi
from tests.routes.scene import Person
from tests.routes.table import CALLS, OWN

NOTHING = 987_654_321
ANYONES = ("faction", "copy_from")
"""Factions belong to the site."""


def with_one_swapped(scene, call, place, value):
    places = itertools.count()
    return scene.ready(call, lambda name: value if next(places) == place else scene.values[name])


def test_each_id_is_refused_when_it_is_another_campaigns(scene, other_scene):
    # Even for someone who may see both.
    other_scene.campaign.memberships.create(user=scene.gm, role=Role.GM)
    gm, player, wrong, tried = Person.of(scene.gm), Person.of(scene.player), [], 0
    for call in CALLS:
        for place, name in enumerate(call.blanks()):
            if name not in scene.ids:
                continue
            foreign, missing = (
                attempt(with_one_swapped(scene, call, place, value), player if call in OWN else gm)
                for value in (other_scene.ids[name], NOTHING)
            )
            tried += 1
            # A filter that matches nothing gives an empty list.
            filtered = call.method == "GET" and f"={{{name}}}" in call.path
            alike = foreign.status == missing.status
            if filtered and foreign.succeeded:
                alike &= foreign.body.count(b"USS") == missing.body.count(b"USS")
            if foreign.wrote or not alike or (foreign.succeeded and not filtered):
                wrong.append(f"{call} with a foreign {name} gave {foreign}; with none, {missing.status}")
    assert not wrong, "\n".join(wrong)
    assert tried > len(CALLS) / 2


def id_fields(schema, components, path=()):
    if "$ref" in schema:
        schema = components[schema["$ref"].rsplit("/", 1)[1]]
    if schema.get("maximum", 0) > 2**62:
        yield path
    for option in [*schema.get("anyOf", []), *schema.get("oneOf", []), *filter(None, [schema.get("items")])]:
        yield from id_fields(option, components, path)
    for name, inner in schema.get("properties", {}).items():
        yield from id_fields(inner, components, (*path, name))


def blank_fields(part, path=()):
    if isinstance(part, dict):
        for name, value in part.items():
            yield from blank_fields(value, (*path, name))
    elif isinstance(part, list):
        for value in part:
            yield from blank_fields(value, path)
    elif isinstance(part, str) and part.startswith("{"):
        yield path


def test_the_table_fills_every_field_of_the_api_that_takes_an_id(scene):
    filled = set()
    for call in CALLS:
        route, query = in_openapi(call.match(scene.values).route), call.path.partition("?")[2]
        fields = [*blank_fields(call.body), *((name,) for name in re.findall(r"(\w+)=", query))]
        filled |= {(call.method.lower(), route, field) for field in fields}
    spec, wanted = ninja.get_openapi_schema(), set()
    for route, methods in spec["paths"].items():
        for method, operation in methods.items():
            asked = {
                each["name"]: each["schema"] for each in operation["parameters"] if each["in"] == "query"
            }
            bodies = [each["schema"] for each in operation.get("requestBody", {}).get("content", {}).values()]
            fields = id_fields({"properties": asked, "anyOf": bodies}, spec["components"]["schemas"])
            wanted |= {(method, route, field) for field in fields if field[-1] not in ANYONES}
    assert len(wanted) > 50
    assert not wanted - filled, wanted - filled
