"""The grid's columns, and how the text in each is read."""

from collections.abc import Callable, Mapping
from typing import Any

from django.core.exceptions import ValidationError

from events.forms import parse_casualties
from rulebook.dice import parse_faces
from rulebook.refusal import Refusal
from rulebook.starfleet.facts import Fate
from rulebook.starfleet.ranks import parse_rank
from ships import keys

EXECUTIVE = "executive"
"""A method of the grid's own: a roll, for an officer who is the designated executive officer."""

BLANKS = ("", "-", "–", "—")
NOBODY = ("nobody", "none", "vacant")
SURVIVAL: dict[Any, tuple[str, ...]] = {
    False: (*BLANKS, "no", "n", "false", "0", "survived", "survives", "ok"),
    True: ("yes", "y", "true", "1", "x", "✓", "lost", "destroyed"),
}
FATES: dict[Any, tuple[str, ...]] = {
    None: (*BLANKS, "unharmed", "ok", "fine", "alive", "survived", "none"),
    Fate.INCAPACITATED: ("incapacitated", "wounded", "injured"),
    Fate.KILLED: ("killed", "dead", "kia"),
}
METHODS: dict[Any, tuple[str, ...]] = {
    None: BLANKS,
    "roll": ("roll", "rolled"),
    EXECUTIVE: (EXECUTIVE, "xo", "roll as xo"),
    "grade": ("grade", "by grade"),
}


def _one_of(words: Mapping[Any, tuple[str, ...]], expected: str) -> Callable[[str], Any]:
    meanings = {word: meaning for meaning, spellings in words.items() for word in spellings}

    def read(text: str) -> Any:
        if (word := keys.plain(text)) not in meanings:
            raise Refusal(f"“{text}” is not {expected}.")
        return meanings[word]

    return read


def _casualties(text: str) -> dict[str, int]:
    try:
        return parse_casualties("" if text in BLANKS else text)
    except ValidationError as error:
        raise Refusal(f"“{text}” is not a number of casualties. {error.messages[0]}") from error


READERS: dict[str, Callable[[str], Any]] = {
    "side": str,
    "destroyed": _one_of(SURVIVAL, "“lost” or “survived”"),
    "casualties": _casualties,
    "fate": _one_of(FATES, "“unharmed”, “incapacitated” or “killed”"),
    "successor": lambda text: "" if text in BLANKS else text,
    "rank": lambda text: parse_rank(text) if text else None,
    "method": _one_of(METHODS, "“roll”, “executive” or “grade”"),
    "dice": parse_faces,
}
COLUMNS = tuple(READERS)
"""In the order of the grid, which is also that of pasted cells."""
