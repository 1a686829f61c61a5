"""Forms of a name under which it sorts and is found alike on every database."""

import re
import unicodedata
from typing import Any

from django.db import models

# In bytes, since the keys share an index row, which PostgreSQL limits to about 2,700.
KEY_LENGTH = 255
SEARCH_LENGTH = 1210


class KeyField(models.CharField):
    """Sorts by code point, as SQLite does, whatever the locale of a PostgreSQL database."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": KEY_LENGTH, **options})

    def db_parameters(self, connection: Any) -> Any:
        collation = "C" if connection.vendor == "postgresql" else None
        return {**super().db_parameters(connection), "collation": collation}


def in_any_case(field: str, text: str, *, whole: bool = False) -> models.Q:
    """For a column that has no key. SQLite's LIKE folds no letter beyond ASCII."""
    if text.isascii():
        return models.Q(**{f"{field}__{'iexact' if whole else 'icontains'}": text})
    return models.Q(**{f"{field}__iregex": f"^{re.escape(text)}$" if whole else re.escape(text)})


def plain(text: str) -> str:
    """Lower case, with no accents and one kind of apostrophe, so that `libuse` finds Libuše."""
    if text.isascii():
        return text.lower().replace("\0", "")
    parts = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(part for part in parts if part != "\0" and not unicodedata.combining(part))


def natural(text: str) -> str:
    """With numbers padded, so that NCC-9 sorts before NCC-89."""
    return _cut(re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), plain(text)), KEY_LENGTH)


def spaced(name: str) -> str:
    return " ".join(plain(name).replace("_", " ").split())


def unpunctuated(registry: str) -> str:
    return re.sub(r"[\W_]", "", plain(registry))


def unprefixed(name: str) -> str:
    """People type a USS that the fleet's own list may lack."""
    return re.sub(r"(?i)^\s*(u\.?s\.?s|i\.?k\.?s|i\.?r\.?w)\.?\s+(?=\S)", "", name)


def of_name(name: str) -> str:
    return natural(spaced(name))


def of_registry(registry: str) -> str:
    return natural(unpunctuated(registry))


def searchable(*texts: str) -> str:
    return _cut(plain(" ".join(texts)), SEARCH_LENGTH)


def _cut(text: str, length: int) -> str:
    return text.encode()[:length].decode(errors="ignore")


def of_ship(name: str, registry: str, ship_class: str) -> dict[str, str]:
    search = searchable(name, registry, ship_class)
    return {"name_key": of_name(name), "registry_key": of_registry(registry), "search_key": search}
