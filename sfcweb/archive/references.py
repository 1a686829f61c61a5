"""Ids inside JSON, and new ids for rows that are about to be inserted."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

from django.db import connection

from campaigns.models import Faction
from sfcweb.archive.tables import Model
from ships.models import Officer, Ship

KEYS: dict[str, Model] = {"ship": Ship, "officer": Officer, "id": Officer, "faction": Faction}
CHUNK = 50_000
_NESTED = (dict, list)


def renumbered(value: Any, number: Callable[[Model, Any], int | None]) -> Any:
    """A copy of some JSON, with `number` applied to whatever stands where an id may."""
    if isinstance(value, list):
        return [renumbered(each, number) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: renumbered(each, number)
        if isinstance(each, _NESTED)
        else (number(KEYS[key], each) if key in KEYS and each is not None else each)
        for key, each in value.items()
    }


def reserve(model: Model, count: int) -> Sequence[int]:
    """Ids in rising order that no other row has had or will get. Call this in a transaction."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # The transaction holds the whole database, so nobody else can insert meanwhile.
            cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [table])
            (last,) = cursor.fetchone()
            return range(last + 1, last + 1 + count)
        ids = array("q")
        while len(ids) < count:
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                [table, min(CHUNK, count - len(ids))],
            )
            ids.extend(row[0] for row in cursor.fetchall())
        return ids
