"""Querysets that are compiled once. On busy pages the ORM spends longer writing SQL than running it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import Expression, Field, QuerySet
from django.db.models.expressions import RawSQL


class Slot(Expression):
    """Stands in a queryset for a value that is given, by name, each time it is run. `__in` takes a list."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared:
    """Decorates a function that builds a queryset with Slots. Only the SQL is kept, never a result."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self._build = build

    def rows(self, window: slice | None = None, /, **values: Any) -> list[tuple[Any, ...]]:
        """For a `values_list`."""
        sql, params = self._statement(values)
        if window:
            sql, params = (
                f"{sql} LIMIT %s OFFSET %s",
                [*params, max(0, window.stop - window.start), window.start],
            )
        with connection.cursor() as cursor:
            cursor.execute(sql, params)
            return list(self._compiled[0].results_iter([cursor.fetchall()], tuple_expected=True))

    def objects(self, **values: Any) -> list[Any]:
        """For a queryset of one model, with any annotations."""
        return list(self._compiled[0].query.model.objects.raw(*self._statement(values)))

    def subquery(self, **values: Any) -> RawSQL:
        """For the right-hand side of `__in`."""
        return RawSQL(*self._statement(values))

    @cached_property
    def _compiled(self) -> tuple[Any, str, Any]:
        compiler = self._build().query.get_compiler(connection=connection)
        return compiler, *compiler.as_sql()

    def _statement(self, values: dict[str, Any]) -> tuple[str, list[Any]]:
        _, sql, params = self._compiled
        given = [values[param.name] if isinstance(param, Slot) else param for param in params]
        groups = [(value or [None]) if isinstance(value, list) else [value] for value in given]
        pieces = zip(sql.split("%s"), [*groups, []], strict=True)
        # A number too large for any column matches no row, as it would through the ORM.
        return (
            "".join(text + ", ".join(["%s"] * len(group)) for text, group in pieces),
            [None if isinstance(each, int) and each >= 2**63 else each for group in groups for each in group],
        )
