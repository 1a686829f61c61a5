"""One cell's text to its value. A refusal here reads on from the cell: “x” is not a number."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import partial
from typing import Any, TypeVar

from campaigns import limits
from campaigns.fields import tidy_number
from rulebook.refusal import Refusal
from rulebook.starfleet import skills
from rulebook.starfleet.ranks import Rank, parse_rank
from ships import keys
from ships.exporting.escaping import is_escaped
from ships.importing.dates import read_date
from ships.importing.options import DateOrder, Options

T = TypeVar("T")
Reader = Callable[[str], Any]
"""Gives None for a cell that says nothing."""

DATES = ("commissioned", "ended", "computed")
NOTHING = {"-", "--", "–", "—", "?", "n/a", "na", "#n/a", "none", "null", "nan", "unknown", "tbd", "tba"}
_FORMULA_ERROR = re.compile(r"#(REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|N/A)")


def _words(**meanings: str) -> dict[str, str]:
    return {word.strip(): key for key, words in meanings.items() for word in f"{key},{words}".split(",")}


_ANSWERS = _words(yes="y, true, t, 1, x, ✓, ✔, done, complete, completed", no="n, false, f, 0, pending")
STATUSES = _words(
    active="in service, serving, operational, commissioned, active duty, on patrol",
    docked="in dock, dock, drydock, in drydock, refit, in refit, refitting, repair, repairs, under repair",
    missing="mia, missing in action, overdue",
    building="under construction, in construction, construction, planned, ordered, on order",
    decommissioned="retired, scrapped, mothballed",
    lost="destroyed, lost in action, wrecked",
)
CHAIRS = _words(captain="no, n, false, 0", acting="acting captain, yes, y, true, 1, x", vacant="empty")


def readers(
    options: Options, order: DateOrder | None, factions: list[str], *, exact: bool
) -> dict[str, Reader]:
    """For each field. An `exact` file is an export, whose text is taken just as it is."""

    def label(text: str) -> str | None:
        if exact:
            return _text(text, limits.NAME)
        return None if text.lower() in NOTHING else name(text)

    def name(text: str) -> str:
        if not exact:
            if _FORMULA_ERROR.fullmatch(text):
                raise Refusal("is a spreadsheet's error.")
            text = " ".join(unicodedata.normalize("NFC", text).split())
            if re.search(r"[\x01-\x1f\x7f]", text):
                raise Refusal("holds a control character.")
            if options.underscores:
                text = re.sub(r"(?<=[^\W\d_])_(?=[^\W\d_])", " ", text)
        return _text(text, limits.NAME)

    spellings: dict[str, str] = {}

    def ship_class(text: str) -> str | None:
        """As it is first spelt, so that one class is not split in two."""
        read = label(text)
        return spellings.setdefault(keys.plain(read), read) if read and not exact else read

    def registry(text: str) -> str | None:
        bare = options.registry_prefix and re.fullmatch(r"[0-9]+(-?[A-Z])?", text)
        return label(f"{options.registry_prefix}{text}" if bare else text)

    def date(text: str) -> Any:
        return None if text == "0" else read_date(text, order)

    def answer(text: str) -> bool:
        return _choice(text, _ANSWERS, "yes or no") == "yes"

    def faction(text: str) -> str:
        known = {keys.plain(each): each for each in factions}
        return text if text in factions else _choice(text, known, "a faction: " + ", ".join(factions[:12]))

    story = partial(_text, longest=limits.STORY)
    figures: dict[str, Reader] = {
        **dict.fromkeys(DATES, date),
        **dict.fromkeys(("crew_skill", "command_skill"), _skill),
        **dict.fromkeys(("shakedown", "ground", "hidden"), answer),
        "complement": partial(_number, lowest=1, highest=skills.LARGEST_COMPLEMENT),
        "aboard": partial(_number, lowest=0, highest=skills.LARGEST_COMPLEMENT),
        "status": lambda text: _choice(
            text, STATUSES, "a status: " + ", ".join(dict.fromkeys(STATUSES.values()))
        ),
        "chair": lambda text: _choice(text, CHAIRS, "captain, acting or vacant"),
        "rank": _rank,
        "link": _link,
    }
    return {
        **{field: partial(_unless_nothing, read) for field, read in figures.items()},
        **dict.fromkeys(("task_force", "commander", "key"), label),
        "ship_class": ship_class,
        "faction": faction if exact else partial(_unless_nothing, faction),
        "id": lambda text: _text(text, limits.NAME).removeprefix("#"),
        "name": name,
        "registry": registry,
        "story": story,
        "notes": story,
    }


def unwrap(text: str, *, exact: bool) -> str:
    """Without the apostrophe that an export puts before a formula, or the quotes that people add."""
    if is_escaped(text):
        return text[1:].strip()
    if not exact and len(text) > 1 and text[0] + text[-1] in ("''", "‘’", "“”") and text[0] not in text[1:-1]:
        return text[1:-1].strip()
    # An apostrophe before a number is how spreadsheets are told to keep it as text.
    return text[1:] if not exact and re.fullmatch(r"'[0-9][0-9,./-]*", text) else text


def _unless_nothing(read: Reader, text: str) -> Any:
    return None if text.lower() in NOTHING else read(text)


def _text(text: str, longest: int) -> str:
    if "\0" in text:
        raise Refusal("holds a null character.")
    if len(text) > longest:
        raise Refusal(f"is longer than {longest:,} characters.")
    return text


def _choice(text: str, choices: Mapping[str, T], wanted: str) -> T:
    # A footnote's mark does not change what the word means.
    plain = keys.spaced(text)
    for word in (plain, plain.rstrip("*†‡. ")):
        if word in choices:
            return choices[word]
    raise Refusal(f"is not {wanted}.")


def _number(text: str, lowest: int, highest: int) -> int:
    plain = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"\d{1,3}\.000", plain):
        raise Refusal(f"could be {plain[:-4]} or {plain[:-4]} thousand. Write it with no point.")
    if re.fullmatch(r"[0-9]([.,][0-9]{1,15})?[eE]\+?[0-9]{1,2}", plain):
        plain = f"{Decimal(plain.replace(',', '.')):f}"
        plain = plain.rstrip("0").rstrip(".") if "." in plain else plain
        if "." in plain:
            raise Refusal("is not a whole number.")
    plain = re.sub(r"\.0+$|,00?$", "", plain) if plain.count(".") < 2 else plain
    plain = tidy_number(re.sub(r"(?<=\d)[.'’](?=\d{3}\b)", ",", plain) if plain[:1] != "0" else plain)
    if not re.fullmatch(r"[+-]?[0-9]+", plain):
        raise Refusal("is not a whole number.")
    if len(plain) > 20 or not lowest <= int(plain) <= highest:
        raise Refusal(f"is not between {lowest:,} and {highest:,}.")
    return int(plain)


def _skill(text: str) -> int:
    return _number(text.removesuffix("%").rstrip(), skills.LOWEST, skills.HIGHEST)


def _rank(text: str) -> Rank:
    try:
        return parse_rank(text)
    except Refusal as refusal:
        raise Refusal(f"is not a rank: {', '.join(Rank.__members__)}.") from refusal


def _link(text: str) -> str:
    if not text.lower().startswith(("http://", "https://")):
        raise Refusal("does not start with http:// or https://.")
    return _text(text, limits.LINK)
