"""Forms of a name under which it sorts and is found alike on every database."""

import re
import unicodedata

KEY_LENGTH = 255


def plain(text: str) -> str:
    """Lower case, with no accents and one kind of apostrophe, so that `libuse` finds Libuše."""
    parts = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(part for part in parts if part != "\0" and not unicodedata.combining(part))


def natural(text: str) -> str:
    """With numbers padded, so that NCC-9 sorts before NCC-89."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), plain(text))[:KEY_LENGTH]
