"""Whose failed sign-ins are counted together: one username's, from one address.

The address alone would let one visitor lock out everyone who shares it, and the username alone would let
anyone lock out its owner.
"""

from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from campaigns.models.accounts import fold_username


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return fold_username((credentials or {}).get("username") or "")


def client_address(request: HttpRequest) -> str | None:
    if settings.SECURE_PROXY_SSL_HEADER:
        # The proxy writes the last address. Any before it are the visitor's own claim.
        with suppress(ValueError):
            return str(ip_address(request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()))
    return request.META.get("REMOTE_ADDR")
