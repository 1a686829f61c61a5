"""Many rows in one statement, from plain tuples. The ORM's bulk methods take five times as long per row."""

import gc
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection, models

T = TypeVar("T")
RARELY = 200_000


@contextmanager
def sparing_collector() -> Iterator[None]:
    """For work that builds many lasting objects, which the garbage collector would scan again and again."""
    usual = gc.get_threshold()
    gc.set_threshold(RARELY)
    try:
        yield
    finally:
        # Of calls that nest or overlap, only the first has seen the usual setting.
        if usual[0] != RARELY:
            gc.set_threshold(*usual)


def batches(items: Iterable[T], size: int = 10_000) -> Iterator[list[T]]:
    """Pieces small enough for an `IN (...)` on any database."""
    listed = list(items)
    return (listed[start : start + size] for start in range(0, len(listed), size))


def as_json(value: Any) -> str | None:
    return None if value is None else json.dumps(value)


def insert(model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    names = ", ".join(map(connection.ops.quote_name, columns))
    _run(f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({', '.join(['%s'] * len(columns))})", rows)


def create(objects: Iterable[models.Model]) -> None:
    """Insert unsaved objects of one model, and give each its id. Values are stored as they are."""
    for batch in batches(objects, 500):
        meta = batch[0]._meta
        fields = [field for field in meta.concrete_fields if not field.primary_key]
        names = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
        places = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(batch))
        values = attrgetter(*(field.attname for field in fields))
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {meta.db_table} ({names}) VALUES {places} RETURNING id",
                [value for each in batch for value in values(each)],
            )
            # Ids are handed out in the order of the rows, whatever the order in which they come back.
            for each, (pk,) in zip(batch, sorted(cursor.fetchall()), strict=True):
                each.pk, each._state.adding, each._state.db = pk, False, connection.alias


def update(model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row holds the columns' values, then the id."""
    changes = ", ".join(f"{connection.ops.quote_name(column)} = %s" for column in columns)
    _run(f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", rows)


def _run(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)
