"""The published schema is true, and nothing that Schemathesis makes from it causes a server error."""

import json
from collections import Counter, defaultdict
from urllib.parse import urlencode

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from ninja.openapi.schema import OpenAPISchema

from sfcweb.api import api as ninja
from tests.routes.attempts import ROUNDS
from tests.routes.calls import in_openapi, undone
from tests.routes.scene import Person
from tests.routes.table import CALLS


def test_no_two_shapes_share_a_name(monkeypatch):
    """The schema would silently describe both as whichever came last."""
    shapes = defaultdict(set)

    def note(schema, definitions):
        for name, shape in definitions.items():
            shapes[name].add(json.dumps(shape.get("enum") or sorted(shape.get("properties", ()))))

    monkeypatch.setattr(OpenAPISchema, "add_schema_definitions", note)
    ninja.get_openapi_schema()
    assert len(shapes) > 100
    assert {name: found for name, found in shapes.items() if len(found) > 1} == {}


def send(client, case):
    address = f"{case.formatted_path}?{urlencode(case.query or {}, doseq=True)}"
    if case.media_type != "application/json":
        return client.generic(case.method, address)
    body = case.body if isinstance(case.body, bytes) else json.dumps(case.body, default=repr)
    return client.generic(case.method, address, body, content_type=case.media_type)


@pytest.mark.parametrize("mode", ["positive", "negative"])
def test_schemathesis_finds_no_server_error(scene, mode):
    import schemathesis

    scene.gm.is_superuser = True
    scene.gm.save()
    client, wrong, statuses = Person.of(scene.gm).api, [], Counter()
    client.raise_request_exception = False
    matches = ((call.method, call.match(scene.values)) for call in CALLS if call.is_api)
    real_paths = {(method, in_openapi(match.route)): match.kwargs for method, match in matches}
    schema = schemathesis.openapi.from_dict(client.get("/api/v1/openapi.json").json())

    def check(case):
        with undone():
            response = send(client, case)
        statuses[response.status_code // 100] += 1
        if response.status_code >= 500:
            wrong.append(
                f"{case.method} {case.path} {case.query!a} {case.body!a:.400}: {response.exc_info[1]!r}"
            )

    runs = settings(max_examples=4 * ROUNDS, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    for operation in (each.ok() for each in schema.get_all_operations()):
        if operation.body or operation.query:
            # Real ids in the path, or nearly every case would end at a 404.
            path = real_paths[operation.method.upper(), operation.path]
            cases = operation.as_strategy(schemathesis.GenerationMode(mode), path_parameters=path)
            runs(given(cases)(lambda case: check(case)))()
    assert not wrong, "\n".join(wrong)
    assert statuses[2 if mode == "positive" else 4] > 100, statuses
