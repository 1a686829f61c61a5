"""Many rows in one statement, from plain tuples. The ORM's bulk methods take five times as long per row."""

import json
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection, models
from pydantic_core import to_json

T = TypeVar("T")
FEW = 20
_ROWS = "jsonb_array_elements(%s::jsonb) AS packed_row"


def batches(items: Iterable[T], size: int = 10_000) -> Iterator[list[T]]:
    """Pieces small enough for an `IN (...)` on any database."""
    listed = list(items)
    return (listed[start : start + size] for start in range(0, len(listed), size))


def as_json(value: Any) -> str | None:
    return None if value is None else json.dumps(value)


def insert(model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    if _as_one_value(rows):
        _run_once(_into(model, columns) + _unpacking(model, columns), rows)
    else:
        _run_each(_into(model, columns) + _values(columns, 1), rows)


def create(objects: Iterable[models.Model]) -> None:
    """Insert unsaved objects of one model, and give each its id. Values are stored as they are."""
    for batch in batches(objects, 500):
        model = type(batch[0])
        columns = [field.attname for field in model._meta.concrete_fields if not field.primary_key]
        rows = list(map(attrgetter(*columns), batch))
        if _as_one_value(rows):
            source, values = _unpacking(model, columns), [_packed(rows)]
        else:
            source, values = _values(columns, len(rows)), [value for row in rows for value in row]
        with connection.cursor() as cursor:
            cursor.execute(f"{_into(model, columns)}{source} RETURNING id", values)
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


def _into(model: type[models.Model], columns: Sequence[str]) -> str:
    return f"INSERT INTO {model._meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))}) "


def _values(columns: Sequence[str], rows: int) -> str:
    return "VALUES " + ", ".join([f"({', '.join(['%s'] * len(columns))})"] * rows)


def _unpacking(model: type[models.Model], columns: Sequence[str]) -> str:
    return f"SELECT {', '.join(_cells(model, columns))} FROM {_ROWS}"


def _as_one_value(rows: Sequence[object]) -> bool:
    """PostgreSQL would plan a statement for each row, so many rows are sent to it as one JSON array."""
    return connection.vendor == "postgresql" and len(rows) > FEW


def _cells(model: type[models.Model], columns: Sequence[str]) -> list[str]:
    fields = {field.column: field for field in model._meta.concrete_fields}
    # A cast to a type with a length would cut a long text short, where storing it is an error.
    kinds = (str(fields[column].cast_db_type(connection)).partition("(")[0] for column in columns)
    return [f"(packed_row ->> {place})::{kind}" for place, kind in enumerate(kinds)]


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
