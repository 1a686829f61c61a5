"""Addresses of pages."""

from functools import lru_cache

from django.http import HttpRequest
from django.urls import reverse


@lru_cache(maxsize=4096)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def query(request: HttpRequest, **changes: object) -> str:
    """The request's query string with some parameters changed. None or "" removes one."""
    parameters = request.GET.copy()
    for name, value in changes.items():
        parameters[name] = "" if value is None else str(value)
    for name in [name for name, value in parameters.items() if not value]:
        del parameters[name]
    return f"?{parameters.urlencode()}"
