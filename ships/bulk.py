"""Many rows in one statement, from plain tuples. The ORM's bulk methods take five times as long per row."""

import gc
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection, models
from pydantic_core import to_json

T = TypeVar("T")
RARELY = 200_000
FEW = 20
_ROWS = "jsonb_array_elements(%s::jsonb) AS cells"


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
    start = f"INSERT INTO {model._meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"
    if _as_one_value(rows):
        _run_once(f"{start} SELECT {', '.join(_cells(model, columns))} FROM {_ROWS}", rows)
    else:
        _run_each(f"{start} VALUES ({', '.join(['%s'] * len(columns))})", rows)


def create(objects: Iterable[models.Model]) -> None:
    """Insert unsaved objects of one model, and give each its id. Values are stored as they are."""
    for batch in batches(objects, 500):
        model = type(batch[0])
        columns = [field.attname for field in model._meta.concrete_fields if not field.primary_key]
        rows = list(map(attrgetter(*columns), batch))
        if _as_one_value(rows):
            source, values = f"SELECT {', '.join(_cells(model, columns))} FROM {_ROWS}", [_packed(rows)]
        else:
            source = "VALUES " + ", ".join([f"({', '.join(['%s'] * len(columns))})"] * len(rows))
            values = [value for row in rows for value in row]
        names = ", ".join(map(connection.ops.quote_name, columns))
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {model._meta.db_table} ({names}) {source} RETURNING id", values)
            # Ids are handed out in the order of the rows, whatever the order in which they come back.
            for each, (pk,) in zip(batch, sorted(cursor.fetchall()), strict=True):
                each.pk, each._state.adding, each._state.db = pk, False, connection.alias


def update(model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row holds the columns' values, then the id."""
    at_once = _as_one_value(rows)
    *values, pk = _cells(model, (*columns, "id")) if at_once else ["%s"] * (len(columns) + 1)
    changes = ", ".join(map("{} = {}".format, map(connection.ops.quote_name, columns), values))
    start = f"UPDATE {model._meta.db_table} SET {changes}"
    if at_once:
        _run_once(f"{start} FROM {_ROWS} WHERE id = {pk}", rows)
    else:
        _run_each(f"{start} WHERE id = {pk}", rows)


def _as_one_value(rows: Sequence[object]) -> bool:
    """PostgreSQL would plan a statement for each row, so many rows are sent to it as one JSON array."""
    return connection.vendor == "postgresql" and len(rows) > FEW


def _cells(model: type[models.Model], columns: Sequence[str]) -> list[str]:
    fields = {field.column: field for field in model._meta.concrete_fields}
    # A cast to a type with a length would cut a long text short, where storing it is an error.
    kinds = (str(fields[column].cast_db_type(connection)).partition("(")[0] for column in columns)
    return [f"(cells ->> {place})::{kind}" for place, kind in enumerate(kinds)]


def _packed(rows: Sequence[Sequence[Any]]) -> str:
    return to_json(rows).decode()


def _run_once(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    with connection.cursor() as cursor:
        for batch in batches(rows, 5000):
            cursor.execute(statement, [_packed(batch)])


def _run_each(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)
