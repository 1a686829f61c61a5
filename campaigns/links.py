"""Addresses of pages."""

from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

_ANY_ID = 9_876_543_210_123_456_789_012_345_678_901_234_567_890_123_456_789_012_345
"""Longer than any slug."""


def url(name: str, *args: object) -> str:
    """As `reverse`, which is too slow to call for each row of a list."""
    ids = [each for each in args if isinstance(each, int)]
    return _pattern(name, *(_ANY_ID if isinstance(each, int) else each for each in args)).format(*ids)


@lru_cache(maxsize=4096)
def _pattern(name: str, *args: object) -> str:
    return reverse(name, args=args).replace(str(_ANY_ID), "{:d}")


def absolute(request: HttpRequest, path: str) -> str:
    """An address to send to someone else, who cannot use the `localhost` that the sender may be on."""
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def query(request: HttpRequest, **changes: object) -> str:
    """The request's query string with some parameters changed. None or "" removes one."""
    parameters = request.GET.copy()
    for name, value in changes.items():
        parameters[name] = "" if value is None else str(value)
    for name in [name for name, value in parameters.items() if not value]:
        del parameters[name]
    return f"?{parameters.urlencode()}"
