"""The writes that have targets. Each is committed."""

import datetime
import itertools
import secrets
from typing import Any

from benchmarks.fleet import API, PAGES, Fleet
from benchmarks.reads import HTMX, PAGE
from benchmarks.timer import Timer
from tabletop.bridge.models import Engagement

ACTION, BULK, BULK_RUNS = 0.75, 15.0, 5


def submit(fleet: Fleet, path: str, **fields: Any) -> Any:
    return fleet.gm.post(PAGES + path, fields | {"key": secrets.token_hex(8)}, headers=HTMX)


def measure(timer: Timer, fleet: Fleet) -> None:
    timer.time(
        "Resolve an Event, with the result",
        ACTION,
        lambda ship: submit(fleet, f"ships/{ship}/event/", level="difficult", title="Patrol"),
        fleet.ship,
    )
    timer.time("Resolve an Event by API", ACTION, lambda ship: fleet.send("events", ship=ship), fleet.ship)
    _bridge_action(timer, fleet)
    _in_bulk(timer, fleet)
    _large_pages(timer, fleet)
    _void_the_oldest(timer, fleet)
    _calendar(timer, fleet)


def _bridge_action(timer: Timer, fleet: Fleet) -> None:
    combat = Engagement.objects.filter(campaign=fleet.campaign).earliest("pk")
    path, undos = f"combats/{combat.pk}", itertools.chain([False], itertools.repeat(True))

    while asked := fleet.api.get(API + path).json()["question"]:
        fleet.send(
            f"{path}/commands", command={"do": "answer", "question": asked["id"], "choice": asked["default"]}
        )

    def offer(run: int) -> dict[str, Any]:
        if next(undos):
            fleet.send(f"{path}/undo")
        ship = next(each["key"] for each in fleet.api.get(API + path).json()["ships"] if each["acting"])
        fleet.send(
            f"{path}/commands", command={"do": "override", "ship": ship, "field": "points", "value": 9}
        )
        offers = fleet.api.get(f"{API}{path}/actions", {"station": ship}).json()["items"]
        plain = [each for each in offers if each["roll"] and not each["reason"]]
        action = plain[run % len(plain)]
        choices = {f"choice.{each['name']}": next(iter(each["options"]), "") for each in action["choices"]}
        return {"do": "act", "ship": ship, "take": action["action"], "note": "As ordered", **choices}

    timer.time(
        "A bridge action, with the result",
        ACTION,
        lambda fields: submit(fleet, f"bridge/{combat.pk}/command/", **fields),
        offer,
    )


def _in_bulk(timer: Timer, fleet: Fleet) -> None:
    ships = fleet.able[:1000]
    sides = [{"ship": ship, "side": "AB"[ship % 2], "casualties": ship % 3} for ship in ships]
    postings: dict[str, tuple[str, list[Any]]] = {
        "Fleet Battle": ("battles", sides),
        "War Game": ("wargames", ships),
    }
    for name, (path, rows) in postings.items():

        def send(run: int, path: str = path, rows: list[Any] = rows) -> Any:
            return fleet.send(path, title="Exercise", ships=rows)

        timer.time(f"Post a {len(ships):,}-ship {name}", BULK, send, runs=BULK_RUNS)
        timer.time(
            f"Void a {len(ships):,}-ship {name}",
            BULK,
            lambda record: fleet.send(f"records/{record}/void", reason="A mistake"),
            lambda run, send=send: send(run).json()["record"],  # type: ignore[misc]
            runs=BULK_RUNS,
        )
    timer.time(
        f"Post a {len(ships):,}-ship Fleet Battle from its grid",
        BULK,
        lambda draft: submit(fleet, f"battles/drafts/{draft}/sync/", action="post"),
        lambda run: fleet.send("battle-drafts", title="Exercise", ships=sides).json()["id"],
        runs=BULK_RUNS,
    )

    def rolled_turn(run: int) -> int:
        turn: int = fleet.send("turns", ships=ships[:600]).json()["id"]
        fleet.send(f"turns/{turn}/roll")
        return turn

    timer.time(
        f"Publish a {len(ships[:600])}-ship turn",
        BULK,
        lambda turn: fleet.send(f"turns/{turn}/publish"),
        rolled_turn,
        runs=BULK_RUNS,
    )


def _large_pages(timer: Timer, fleet: Fleet) -> None:
    """Of records and drafts that are as large as a GM's get."""
    ships = fleet.able[:300]
    sides = [{"ship": ship, "side": "AB"[ship % 2], "casualties": ship % 3} for ship in ships]
    draft = fleet.send("battle-drafts", ships=sides).json()["id"]
    battle = fleet.send("battles", ships=sides).json()["record"]
    turn = fleet.send("turns", ships=ships).json()["id"]
    fleet.send(f"turns/{turn}/roll")
    pages = {
        "Grid of a {}-ship battle": f"battles/drafts/{draft}/",
        "Report of a {}-ship battle": f"battles/{battle}/",
        "Record of a {}-ship battle": f"records/{battle}/",
        "Draft of a {}-ship turn": f"turns/{turn}/",
    }
    for name, path in pages.items():
        timer.time(name.format(len(ships)), PAGE, lambda run, path=path: fleet.gm.get(PAGES + path))  # type: ignore[misc]


def _void_the_oldest(timer: Timer, fleet: Fleet) -> None:
    voids: list[int] = []

    def void(run: int) -> Any:
        response = fleet.send(f"records/{fleet.oldest_event}/void", reason="A mistake")
        voids.append(response.json()["record"])
        return response

    def undo(run: int) -> int:
        if voids:
            fleet.send(f"records/{voids.pop()}/void", reason="Right after all")
        return run

    timer.time("Void the oldest Event of a 10,000-entry ledger", 40, void, undo, runs=BULK_RUNS)


def _calendar(timer: Timer, fleet: Fleet) -> None:
    today = fleet.campaign.date
    later = datetime.date(today.year + 50, today.month, today.day)
    timer.time(
        "Move the calendar 50 years",
        0.5,
        lambda _: submit(fleet, "calendar/", date=later),
        lambda run: fleet.send("calendar", date=today),
    )
    fleet.send("calendar", date=later)
    roster = f"{PAGES}ships/"
    timer.time("Roster by Ship skill, 50 years on", 0.5, lambda run: fleet.gm.get(roster, {"sort": "-ship"}))
    timer.time("Profile, 50 years on", 0.5, lambda ship: fleet.gm.get(f"{roster}{ship}/"), fleet.ship)
    fleet.send("calendar", date=today)
