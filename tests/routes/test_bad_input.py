"""No field of any form, address or endpoint can cause a server error, or turn into markup."""

import random
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.db.models import Value
from django.db.models.functions import Concat

from tests.routes.attempts import ROUNDS, attempt
from tests.routes.scene import Person
from tests.routes.table import CALLS, OWN

MARKUP = "<x-typed onclick=1>\"'"
TEXTS = [
    *(
        "",
        " ",
        "\0",
        "a\nb",
        "0",
        "-1",
        "1.5",
        "1e9",
        "NaN",
        "²",
        "٣",
        "9" * 30,
        "9" * 5000,
        str(2**31),
        "new",
    ),
    *("0000-01-01", "1900-01-01", "3999-12-31", "9999-12-31", "2371-02-30", "100%", "{}", "[]", "null"),
    *("%s %(x)s", "{{ 1 }}", "=1+1", "x" * 300, "İß" * 50, "🖖" * 100, "1 2 3 4 5 6 7 8", MARKUP, MARKUP),
]
VALUES = [*TEXTS, None, True, -1, 0, 2**31, 2**63, 1e308, [], [[]], [None], {}, {"id": 0}, "\ud800"]
TYPED = ("name", "title", "registry", "ship_class", "story", "notes", "note", "reason", "author", "username")
PARAMETERS = ("q", "page", "sort", "as_of", "ship", "since", "show", "kind", "entry", "status", "format")


def spoiled(part, chance):
    """The body with one value replaced, at any depth."""
    if isinstance(part, dict) and part and chance.random() < 0.9:
        name = chance.choice(sorted(part))
        return part | {name: spoiled(part[name], chance)}
    if isinstance(part, list) and part and chance.random() < 0.8:
        return [spoiled(part[0], chance), *part[1:]]
    return chance.choice(VALUES)


def variants(call, chance):
    if call.method == "GET":
        for _ in range(3):
            query = urlencode({chance.choice(PARAMETERS): chance.choice(TEXTS)})
            yield replace(call, path=f"{call.path}{'&' if '?' in call.path else '?'}{query}")
    elif any(isinstance(each, bytes) for each in call.body.values()):
        yield replace(call, body={"file": chance.randbytes(chance.randrange(200))})
    elif call.is_api:
        for _ in range(4 if call.body else 0):
            name = chance.choice(sorted(call.body))
            yield replace(call, body=call.body | {name: spoiled(call.body[name], chance)})
    else:
        names = sorted(call.body.keys() - {"csrfmiddlewaretoken"})
        for name in chance.sample(names, min(6, len(names))):
            yield replace(call, body=call.body | {name: chance.choice(TEXTS)})


@pytest.mark.parametrize("api", [False, True], ids=["pages", "api"])
def test_a_good_request_with_one_bad_value_gets_a_message(scene, api):
    gm, player, wrong = Person.of(scene.gm), Person.of(scene.player), []
    for call in (each for each in CALLS if each.is_api == api):
        ready, chance = scene.ready(call), random.Random(str(call))
        for _ in range(ROUNDS):
            for bad in variants(ready, chance):
                try:
                    outcome = attempt(bad, player if call in OWN else gm)
                except Exception as error:
                    wrong.append(f"{ascii(bad)[:600]} raised {error!r:.200}")
                    continue
                if outcome.wrote or outcome.status >= 500 or (outcome.html and b"<x-typed" in outcome.body):
                    wrong.append(f"{ascii(bad)[:600]} gave {outcome}")
    assert not wrong, "\n".join(wrong)


def test_names_and_titles_stay_text_on_every_page(scene):
    """Written straight to the database, so that no form's limits come into it."""
    for model in apps.get_models():
        for field in model._meta.fields:
            if (
                field.name in TYPED
                and not field.is_relation
                and model._meta.app_label not in ("auth", "admin", "axes")
            ):
                model.objects.update(**{field.name: Concat(field.name, Value(MARKUP), output_field=field)})
    gm = Person.of(scene.gm)
    pages = [attempt(scene.ready(call), gm) for call in CALLS if call.method == "GET" and not call.is_api]
    assert [page for page in pages if page.html and b"<x-typed" in page.body] == []
    assert sum(b"&lt;x-typed" in page.body for page in pages) > 80
