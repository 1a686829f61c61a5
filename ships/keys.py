"""Forms of a name under which it sorts and is found alike on every database."""

import re
import unicodedata

# In bytes, since the keys share an index row, which PostgreSQL limits to about 2,700.
KEY_LENGTH = 255
SEARCH_LENGTH = 1210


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


def of_name(name: str) -> str:
    return natural(spaced(name))


def of_registry(registry: str) -> str:
    return unpunctuated(natural(registry))


def searchable(*texts: str) -> str:
    return _cut(plain(" ".join(texts)), SEARCH_LENGTH)


def _cut(text: str, length: int) -> str:
    return text.encode()[:length].decode(errors="ignore")


def of_ship(name: str, registry: str, ship_class: str) -> dict[str, str]:
    search = searchable(name, registry, ship_class)
    return {"name_key": of_name(name), "registry_key": of_registry(registry), "search_key": search}
