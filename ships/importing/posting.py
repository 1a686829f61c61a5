"""Writes a plan as one record."""

import json

from campaigns.access import Viewer
from rulebook.dice import Generator
from ships import bulk, keys
from ships.fleet import NewShip, add_ships
from ships.importing import details
from ships.importing.arrivals import Arrival
from ships.importing.differences import stored
from ships.importing.models import Trace
from ships.importing.plan import Plan, Progress, Step
from ships.importing.rows import Row
from ships.ledger.posting import Posting
from ships.ledger.write import SYSTEM_DICE, post
from ships.models import BUILDING, Kind
from ships.orders.base import Appointee

_DETAILS = ("name", "registry", "ship_class", "hidden", "link", "story", "notes")
BATCH = 1000
"""Ships are added this many at a time and then let go, which leaves the ledger room."""
_NOT_YET = 1
"""Stands for a new ship's id until she has one."""


class Cargo:
    """Everything that can be made ready before the lock is taken."""

    def __init__(self, plan: Plan, progress: Progress = lambda done, total: None) -> None:
        self._title = f"Import of {plan.upload.name}"
        self._changed = [
            (step.ship.today.id, step.revision, _said(step))
            for step in plan.to_post
            if step.ship and step.revision
        ]
        self._new = []
        for done, step in enumerate(plan.to_post):
            if step.arrival and not step.ship:
                force = step.row.values.get("task_force", "")
                lines = step.arrival.lines(_NOT_YET)
                self._new.append((_new_ship(step.row, step.arrival), force, lines, _said(step)))
            progress(done, len(plan.to_post))

    def write(self, viewer: Viewer, generator: Generator = SYSTEM_DICE) -> int:
        """Call this once, under the lock. Returns the record's id."""
        forces = details.task_forces(viewer.campaign, {force for _, force, _, _ in self._new})
        posting, traces = Posting(Kind.IMPORT, [], title=self._title, catch_up=False), []
        while batch := self._new[:BATCH]:
            del self._new[:BATCH]
            for new, force, _, _ in batch:
                if force:
                    new.task_force = forces[force]
            ships = add_ships(viewer, [new for new, _, _, _ in batch])
            for ship, (new, _, lines, said) in zip(ships, batch, strict=True):
                for line in lines:
                    line.order.ship = ship.pk
                posting.lines += lines
                traces.append((ship.pk, said, {"planned": [False, True]} if new.building else None))
        edits = details.edit(
            viewer.campaign, {pk: each.details for pk, each, _ in self._changed if each.details}
        )
        for pk, revision, said in self._changed:
            posting.lines += revision.lines
            traces.append((pk, said, edits.get(pk)))
        record = post(viewer, posting, generator=generator)
        bulk.insert(
            Trace,
            ("record_id", "ship_id", "said", "name_key", "edits", "undone"),
            [(record, ship, *said, bulk.as_json(edited), False) for ship, said, edited in traces],
        )
        return record


def _new_ship(row: Row, ship: Arrival) -> NewShip:
    building = ship.status == BUILDING
    return NewShip(
        **{name: row.values[name] for name in _DETAILS if name in row.values},
        ground=ship.ground,
        faction=ship.faction,
        commissioned=ship.commissioned,
        complement=ship.complement,
        building=building,
        captain=Appointee(name=ship.commander, rank=ship.rank) if building and ship.commander else None,
        # Given, since pydantic would otherwise copy each default list.
        players=[],
        chain=[],
        dice=[],
    )


def _said(step: Step) -> tuple[str, str]:
    """A Trace's `said` and `name_key`."""
    said = (step.ship.said if step.ship else {}) | step.row.values
    kept = {name: stored(value) for name, value in said.items() if name not in ("id", "key")}
    return json.dumps(kept), keys.of_name(said["name"])
