from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import connection


@dataclass(slots=True)
class Tally:
    queries: int = 0


@contextmanager
def counted_queries() -> Iterator[Tally]:
    """Savepoints are left out, since most come from the benchmark's own transaction."""
    tally = Tally()

    def count(execute: Callable[..., Any], sql: str, /, *rest: Any) -> Any:
        tally.queries += "SAVEPOINT" not in sql
        return execute(sql, *rest)

    with connection.execute_wrapper(count):
        yield tally
