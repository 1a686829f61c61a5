"""Querysets that are compiled once. On busy pages the ORM spends longer writing SQL than running it."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Expression, Field, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.lookups import In
from django.db.models.query import get_related_populators
from django.http import Http404


class Slot(Expression):
    """Stands in a queryset for a value that is given, by name, each time it is run. `__in` takes a list."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    @property
    def pk(self) -> "Slot":
        """So that it can stand in for a row."""
        return self

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class AmongFew(In):
    """IN, run as one look-up for each value. PostgreSQL would otherwise hash the whole table."""

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        column, params = self.process_lhs(compiler, connection)
        values, more = self.process_rhs(compiler, connection)
        return f"{column} = ANY(ARRAY{values})", [*params, *more]


class _Compiled(NamedTuple):
    compiler: Any
    sql: str
    params: Sequence[Any]
    converters: dict[int, Any]


class Prepared:
    """Decorates a function that builds a queryset with Slots. Only the SQL is kept, never a result."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        @cache
        def compiled() -> _Compiled:
            compiler = build().query.get_compiler(connection=connection, elide_empty=False)
            sql, params = compiler.as_sql()
            columns = [column for column, *_ in compiler.select]
            return _Compiled(compiler, sql, params, compiler.get_converters(columns))

        self._compiled = compiled
        self._given: dict[str, Any] = {}

    def given(self, **values: Any) -> "Prepared":
        """The same SQL, with some of its Slots filled."""
        filled = copy(self)
        filled._given = values
        return filled

    def rows(self, window: slice | None = None, /, **values: Any) -> list[tuple[Any, ...]]:
        """For a `values_list`."""
        with connection.cursor() as cursor:
            cursor.execute(*self._statement(values, window))
            rows: list[tuple[Any, ...]] = cursor.fetchall()
        compiler, _, _, converters = self._compiled()
        return list(map(tuple, compiler.apply_converters(rows, converters))) if converters else rows

    def objects(self, window: slice | None = None, /, **values: Any) -> list[Any]:
        """For a queryset of one model, with any annotations and `select_related`."""
        compiler, found = self._compiled().compiler, []
        model, info = compiler.query.model, compiler.klass_info
        own = info["select_fields"]
        names = [compiler.select[place][0].target.attname for place in own]
        related = get_related_populators(info, compiler.select, connection.alias)  # type: ignore[call-arg]
        for row in self.rows(window, **values):
            found.append(model.from_db(connection.alias, names, row[own[0] : own[-1] + 1]))
            vars(found[-1]).update((name, row[place]) for name, place in compiler.annotation_col_map.items())
            for each in related:
                each.populate(row, found[-1])
        return found

    def get_or_404(self, **values: Any) -> Any:
        for found in self.objects(**values):
            return found
        raise Http404(f"There is no such {self._compiled().compiler.query.model._meta.verbose_name}.")

    def __getitem__(self, window: slice) -> list[Any]:
        """So that it can be paged as its queryset would be."""
        return self.objects(window)

    def subquery(self, **values: Any) -> RawSQL:
        """For the right-hand side of `__in`."""
        return RawSQL(*self._statement(values))

    def _statement(self, values: dict[str, Any], window: slice | None = None) -> tuple[str, list[Any]]:
        (_, sql, params, _), values = self._compiled(), self._given | values
        if window:
            start = window.start or 0
            sql, params = f"{sql} LIMIT %s OFFSET %s", [*params, max(0, window.stop - start), start]
        given = [values[param.name] if type(param) is Slot else param for param in params]
        if list in map(type, given):
            groups = [(value or [None]) if isinstance(value, list) else [value] for value in given]
            pieces = zip(sql.split("%s"), [*groups, []], strict=True)
            sql = "".join(text + ", ".join(["%s"] * len(group)) for text, group in pieces)
            given = [each for group in groups for each in group]
        # A number too large for any column matches no row, as it would through the ORM.
        return sql, [None if type(each) is int and each >= 2**63 else each for each in given]
