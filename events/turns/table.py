"""The GM's weighted table of Events."""

import random
from collections.abc import Sequence
from typing import Annotated

from django.db.models import QuerySet
from pydantic import Field

from campaigns.access import Viewer
from campaigns.api.schema import Input, Reason
from campaigns.models import Role
from campaigns.writing import locked
from events.orders import Modifier
from events.turns.models import TableEvent
from rulebook.refusal import Refusal
from rulebook.starfleet.targets import Level

LONGEST_TABLE = 500
HEAVIEST = 1000

STARTER = (
    ("Courier run", Level.SIMPLE, 8),
    ("Port call", Level.SIMPLE, 7),
    ("Border patrol", Level.ROUTINE, 14),
    ("Convoy escort", Level.ROUTINE, 10),
    ("Survey of an uncharted system", Level.ROUTINE, 10),
    ("Supplies for a colony", Level.ROUTINE, 6),
    ("Distress call", Level.CHALLENGING, 10),
    ("Smugglers run for the border", Level.CHALLENGING, 7),
    ("Ion storm", Level.CHALLENGING, 6),
    ("Quarrel between two colonies", Level.CHALLENGING, 5),
    ("Raiders in ambush", Level.DIFFICULT, 5),
    ("First contact", Level.DIFFICULT, 4),
    ("Plague aboard", Level.DIFFICULT, 3),
    ("Evacuation from a flaring star", Level.EXTREME, 3),
    ("Alone against a battle group", Level.EXTREME, 2),
)


class TableLine(Input):
    title: Reason
    level: Level = Level.ROUTINE
    modifier: Modifier = 0
    weight: int = Field(1, ge=0, le=HEAVIEST, description="0 keeps the Event in the table, but out of draws.")


class Table(Input):
    items: Annotated[list[TableLine], Field(max_length=LONGEST_TABLE)]


def event_table(viewer: Viewer) -> QuerySet[TableEvent]:
    viewer.require(Role.GM)
    return viewer.campaign.table_events.all()


def set_table(viewer: Viewer, lines: Sequence[TableLine]) -> None:
    with locked(viewer.campaign):
        event_table(viewer).delete()
        TableEvent.objects.bulk_create(
            TableEvent(campaign=viewer.campaign, **line.model_dump()) for line in lines
        )


def use_starter(viewer: Viewer) -> None:
    """Fill an empty table. One that has lines is left as it is."""
    with locked(viewer.campaign):
        if not event_table(viewer).exists():
            lines = [TableLine(title=title, level=level, weight=weight) for title, level, weight in STARTER]
            set_table(viewer, lines)


def draw_events(viewer: Viewer, count: int, chance: random.Random) -> list[TableEvent]:
    table = list(event_table(viewer).filter(weight__gt=0))
    if not table:
        raise Refusal("Your Event table has nothing to draw. Add Events to it, or use the starter table.")
    return chance.choices(table, [event.weight for event in table], k=count)
