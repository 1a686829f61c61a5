"""Every page, form and endpoint, from the table that the access tests walk. All of it is rolled back."""

from functools import partial
from typing import Any

from benchmarks.fleet import Fleet
from benchmarks.reads import AS_OF, PAGE
from benchmarks.timer import Timer
from campaigns.models import User
from tests.routes.calls import Who, undone
from tests.routes.scene import Person, Scene
from tests.routes.table import CALLS, OWN

RUNS = 5
DOWNLOADS = (".csv", ".xlsx", "/archive", "openapi.json", "markup/digest/?since")
WHOLE_FLEET = ("/archive", "/verify", "ships.csv", "ships.xlsx", "markup/ships", "markup/digest")
"""Above 10,000 ships these are timed as commands, or are refused for their size."""


def send(call: Any, person: Any, run: int) -> Any:
    with undone(person):
        response = call.send(person)
        if response.streaming:
            response.streaming_content = [response.getvalue()]
    return response


def target_of(call: Any) -> float | None:
    """Pages have one. A document of the whole fleet is not a page."""
    document = any(each in call.path for each in DOWNLOADS) or call.path.endswith("markup/ships/")
    if call.method != "GET" or call.is_api or document:
        return None
    return AS_OF if "as_of" in call.path else PAGE


def measure(timer: Timer, fleet: Fleet) -> None:
    with undone():
        gm = User.objects.get(username="gm")
        scene = Scene(fleet.campaign, gm)
        desk, phone = Person.of(gm), Person.of(scene.player)
        for call in CALLS:
            if fleet.size > 10_000 and any(part in call.path for part in WHOLE_FLEET):
                continue
            people = {"": phone if call in OWN or call.who is Who.PLAYER else desk}
            if target_of(call) and call.who is Who.READER:
                people[", player"] = phone
            for who, person in people.items():
                if timer.wants(name := f"{call}{who}"):
                    request = partial(send, scene.ready(call), person)
                    timer.time(name, target_of(call), request, runs=RUNS, status=call.status)
