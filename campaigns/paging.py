"""Pages of a list. Unlike Django's paginator, this needs no count, which a long log cannot afford."""

import re
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.http import HttpRequest

T = TypeVar("T")


@dataclass(slots=True)
class Page(Generic[T]):
    rows: list[T]
    number: int
    has_next: bool
    count: int | None
    last: int | None


def paged(request: HttpRequest, rows: Any, size: int, count: int | None = None) -> Page[Any]:
    """The `?page=` of anything sliceable. With a `count`, a page past the end is the last."""
    number = _asked(request)
    if count is None:
        found = list(rows[(number - 1) * size : number * size + 1])
        return Page(found[:size], number, len(found) > size, None, None)
    last = max(1, -(-count // size))
    number = min(number, last)
    return Page(list(rows[(number - 1) * size : number * size]), number, number < last, count, last)


def counted(request: HttpRequest, rows: Any, size: int) -> Page[Any]:
    """The same for rows that have a `count()`, which is spared if they all fit on the first page."""
    if _asked(request) > 1:
        return paged(request, rows, size, rows.count())
    found = list(rows[0:size])
    return paged(request, found, size, len(found) if len(found) < size else rows.count())


def _asked(request: HttpRequest) -> int:
    asked = request.GET.get("page", "")
    return max(1, int(asked)) if re.fullmatch(r"[0-9]{1,7}", asked) else 1
