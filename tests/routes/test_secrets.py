"""Hidden ships, drafts and GM's notes leave no trace for those who may not see them."""

import io
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import User
from tabletop.thrust.models import Combatant
from tests.routes.attempts import attempt
from tests.routes.calls import Call, Who
from tests.routes.scene import DESIGN, TASKS, Person
from tests.routes.table import CALLS, OWN

READS = [call for call in CALLS if call.method == "GET" and call.who in (Who.READER, Who.PLAYER)]
SEARCHES = [
    Call("GET", f"{root}{path}?q=uss", Who.READER)
    for root, paths in (
        ("/c/{slug}/", ("ships/", "officers/", "log/", "events/who/", "checks/", "ships.csv")),
        ("/api/v1/campaigns/{slug}/", ("ships", "officers", "records")),
    )
    for path in paths
]
PER_REQUEST = re.compile(rb'(X-CSRFToken": "|name="(?:csrfmiddlewaretoken|key)" value=")[\w-]+')


@pytest.fixture(params=["player", "visitor"])
def reader(request, scene):
    scene.api.patch("", published=True)
    return Person.of(scene.player if request.param == "player" else User.objects.create_user("visitor"))


def text(outcome):
    if outcome.body.startswith(b"PK"):
        book = zipfile.ZipFile(io.BytesIO(outcome.body))
        return b"".join(book.read(name) for name in book.namelist() if name.startswith("xl/"))
    return PER_REQUEST.sub(rb"\1", outcome.body)


def readings(scene, person):
    return {str(call): text(attempt(scene.ready(call), person)) for call in READS + SEARCHES}


def add_secrets(scene):
    """Every secret has the word in it. Returns ids that stand in for the scene's own."""
    api, ids = scene.api, {}
    ids["force"] = api.post("task-forces", name="Cloaked force")["id"]
    about = {"registry": "CLOAKED-1", "ship_class": "Cloaked class", "story": "Cloaked story", "hidden": True}
    ship = ids["ship"] = api.commission("USS Cloaked", crew=95, command=95, task_force=ids["force"], **about)
    ids["captain"] = api.ship(ship)["commander_id"]
    ids["officer"] = api.post("officers", ship=ship, name="Uss Cloaked officer", rank="CDR")["id"]
    ids["event"] = api.post("events", ship=ship, title="Cloaked USS mission", casualties=9)["record"]
    ids["battle"] = api.post("battles", title="Cloaked battle", ships=[{"ship": ship}])["record"]
    ids["voided"] = api.post("battles", title="Cloaked mistake", ships=[{"ship": ship}])["record"]
    api.post(f"records/{ids['voided']}/void", reason="Cloaked reason")
    ids["published"] = api.post("turns", title="Cloaked turn", ships=[ship])["id"]
    api.post(f"turns/{ids['published']}/roll")
    ids["turn_record"] = api.post(f"turns/{ids['published']}/publish")["record"]
    sheet = f"officers/{ids['officer']}"
    api.patch(f"checks/starflight/{sheet}", scores={"astrogation": 40})
    task = {"title": "Cloaked task", "challenge": TASKS["starflight"]}
    ids["starflight"] = api.post(f"checks/starflight/{sheet}/tasks", **task)["id"]

    api.patch("", notes="Cloaked notes")
    api.patch(f"ships/{scene.ids['ship']}", notes="Cloaked notes")
    draft = api.post("turns", title="Cloaked draft", story="Cloaked story")["id"]
    api.post(f"turns/{draft}/rows", ships=[scene.ids["ship"]], title="Cloaked row")
    api.post(f"turns/{draft}/roll")
    api.post("battle-drafts", title="Cloaked draft", ships=[{"ship": scene.ids["ship"], "destroyed": True}])
    api.client.post(f"{api.root}/imports", {"file": SimpleUploadedFile("cloaked.csv", b"Name\nUSS Cloaked")})
    api.post("invitations", note="Cloaked invitation")
    return ids


def test_adding_secrets_changes_not_one_byte_that_a_reader_gets(scene, reader):
    before = readings(scene, reader)
    add_secrets(scene)
    after = readings(scene, reader)
    assert [call for call in before if before[call] != after[call]] == []


def test_a_hidden_thing_is_as_absent_as_one_that_never_was(scene, reader):
    secrets, wrong = add_secrets(scene), []
    for call in CALLS:
        for name in secrets.keys() & call.blanks() if call not in OWN else ():
            hidden, missing = (
                attempt(call.filled((scene.values | {name: value}).get), reader)
                for value in (secrets[name], 987_654_321)
            )
            if hidden.status != missing.status or hidden.wrote or b"cloaked" in text(hidden).lower():
                wrong.append(f"{call} with a hidden {name} gave {hidden}; with none, {missing.status}")
    assert not wrong, "\n".join(wrong)


def test_a_hidden_ship_is_not_named_where_she_fights_beside_others(scene, reader):
    api, ids = scene.api, scene.ids
    ship = add_secrets(scene)["ship"]
    row = {"ship": ship, "side": "Cloaked side", "casualties": 3}
    ids["battle"] = api.post("battles", ships=[row, {"ship": ids["consort"], "side": "Blue"}])["record"]
    ids["published"] = api.post("turns", ships=[ids["consort"]])["id"]
    api.post(f"turns/{ids['published']}/rows", ships=[ship], title="Cloaked row", date="2371-05-01")
    api.post(f"turns/{ids['published']}/roll")
    ids["turn_record"] = api.post(f"turns/{ids['published']}/publish")["record"]
    api.post(f"combats/{ids['combat']}/ships", ships=[{"ship": ship}])
    api.post(f"thrust/{ids['game']}/ships", ships=[{"side": 1, "ship": ship, **DESIGN}])
    key = Combatant.objects.get(ship=ship).key
    api.post(f"thrust/{ids['game']}/actions", action={"do": "mark_hull", "ship": key, "damage": 9})
    scene.values |= ids

    def naming(person):
        return [call for call, body in readings(scene, person).items() if b"cloaked" in body.lower()]

    assert naming(reader) == []
    assert len(naming(Person.of(scene.gm))) > 40
