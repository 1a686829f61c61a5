"""What an import changes beside the ledger, and putting it back when the record is voided."""

from collections.abc import Collection, Mapping
from typing import Any

from campaigns.models import Campaign
from ships import bulk, keys
from ships.importing.differences import stored
from ships.importing.models import Trace
from ships.models import BUILDING, STRUCK, Record, Ship, TaskForce

Edits = dict[str, list[Any]]
"""Each detail, before and after."""

_PLAIN = ("name", "registry", "ship_class", "link", "story", "notes", "hidden", "planned")
_PLANS = ("commissioned", "complement")
"""Details only until she is commissioned. Then they are the ledger's."""
_COLUMNS = (*_PLAIN, *_PLANS, "status", "task_force_id", *Ship.KEYS)


def task_forces(campaign: Campaign, names: Collection[str]) -> dict[str, int]:
    """Ids by name, in any letter case. Those that the campaign lacks are made."""
    exact = dict(campaign.task_forces.values_list("name", "pk"))
    loose = {keys.plain(name): pk for name, pk in exact.items()}
    missing = {keys.plain(name): name for name in sorted(names, reverse=True) if name}
    made = [TaskForce(campaign=campaign, name=name) for key, name in missing.items() if key not in loose]
    loose |= {keys.plain(force.name): force.pk for force in TaskForce.objects.bulk_create(made)}
    return {name: exact.get(name) or loose[keys.plain(name)] for name in names if name}


def edit(
    campaign: Campaign,
    wanted: Mapping[int, Mapping[str, Any]],
    only_from: Mapping[int, Mapping[str, Any]] | None = None,
) -> dict[int, Edits]:
    """Set ships' details, under the lock. With `only_from`, a detail that is something else is left alone."""
    forces = task_forces(campaign, {each["task_force"] for each in wanted.values() if "task_force" in each})
    edits: dict[int, Edits] = {}
    for batch in bulk.batches(wanted):
        ships = list(Ship.objects.filter(pk__in=batch).select_related("task_force"))
        for ship in ships:
            edits[ship.pk] = {}
            for name, value in wanted[ship.pk].items():
                before = str(ship.task_force or "") if name == "task_force" else stored(getattr(ship, name))
                if (only_from and before != only_from[ship.pk][name]) or (name in _PLANS and ship.standing):
                    continue
                edits[ship.pk][name] = [before, value]
                if name == "task_force":
                    ship.task_force_id = forces.get(value)
                else:
                    setattr(ship, name, value)
            if ship.standing is None:
                ship.status = BUILDING if ship.planned else STRUCK
            ship.set_keys()
        bulk.update(
            Ship, _COLUMNS, [(*(getattr(ship, name) for name in _COLUMNS), ship.pk) for ship in ships]
        )
    return edits


def follow_void(record: Record) -> None:
    """Undo an import's details along with its entries, or restore them. Edits made since are kept."""
    undone = record.voided_by_id is not None
    traces = Trace.objects.filter(record=record).exclude(undone=undone)
    edits: dict[int, Any] = dict(traces.filter(edits__isnull=False).values_list("ship", "edits"))
    before, after = (
        {ship: {name: pair[side] for name, pair in each.items()} for ship, each in edits.items()}
        for side in (0, 1)
    )
    edit(record.campaign, *((before, after) if undone else (after, before)))
    traces.update(undone=undone)
