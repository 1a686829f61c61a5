"""Dates as people write them. Every word must be known: nothing is guessed."""

import calendar
import datetime
import re
import unicodedata
from collections.abc import Iterable

from campaigns.limits import FIRST_DAY, LAST_DAY
from rulebook.refusal import Refusal
from ships.importing.options import DateOrder

_MONTHS = {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
    if name
} | {"sept": 9}
_FILLERS = {name.lower() for name in (*calendar.day_name, *calendar.day_abbr)} | {"of", "the"}
_TIME = re.compile(r"[t ]\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt|[+-]\d\d:?\d\d)?$")
_SHAPE = "Write it like 2371-03-12, 12 March 2371, March 2371 or 2371."


class Ambiguous(Refusal):
    """The day and the month could be either way round."""


def read_date(text: str, order: DateOrder | None) -> datetime.date:
    """A month alone is its first day, and a year alone is 1 January."""
    if re.fullmatch(r"[0-9]{5,6}(\.[0-9]+)?", text):
        raise Refusal(f"may be a stardate, or a spreadsheet's count of days. {_SHAPE}")
    numbers, month = _parts(text)
    years = [place for place, number in enumerate(numbers) if len(number) == 4]
    if not years and numbers and all(len(number) < 3 for number in numbers):
        raise Refusal("has no four-digit year.")
    if len(years) != 1 or len(numbers) + bool(month) > 3 or years[0] not in (0, len(numbers) - 1):
        raise Refusal(f"is not a date. {_SHAPE}")
    year = int(numbers.pop(years[0]))
    rest = [month] * bool(month) + [int(number) for number in numbers]
    if len(rest) == 2 and years[0] and not month and _day_first(*rest, order=order):
        rest.reverse()
    if not FIRST_DAY.year <= year <= LAST_DAY.year:
        raise Refusal(f"is not between {FIRST_DAY.year} and {LAST_DAY.year}.")
    try:
        return datetime.date(year, *[*rest, 1, 1][:2])
    except (ValueError, OverflowError) as error:
        how = f", with the {order} first" if order and years[0] and len(numbers) == 2 else ""
        raise Refusal(f"is not a day of the calendar{how}.") from error


def evident_order(texts: Iterable[str]) -> DateOrder | None:
    """The order that a file shows by dates like 25/03/2371, unless others contradict it."""
    seen: set[DateOrder] = set()
    for text in texts:
        if found := re.match(r"(\d\d?)\W{1,2}(\d\d?)\W{1,2}\d{4}", text):
            first, second = int(found[1]), int(found[2])
            if min(first, second) <= 12 < max(first, second) <= 31:
                seen.add("day" if first > 12 else "month")
    return seen.pop() if len(seen) == 1 else None


def _day_first(first: int, second: int, *, order: DateOrder | None) -> bool:
    if order:
        return order == "day"
    if first != second and 1 <= min(first, second) <= max(first, second) <= 12:
        raise Ambiguous("could have the day or the month first.")
    return first > 12


def _parts(text: str) -> tuple[list[str], int]:
    """The numbers in order, and the month if it is named."""
    plain = _TIME.sub("", unicodedata.normalize("NFKC", text[:100]).lower())
    if len(text) > 100 or re.search(r"[^\w\s,./\-–‐]", plain) or re.fullmatch(r"\d{4}[.,]0*[1-9]\d*", plain):
        raise Refusal(f"is not a date. {_SHAPE}")
    plain = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", plain)
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b|(?<=^\d{4})[.,]0+$", "", plain)
    words = [word for word in re.findall(r"[^\W0-9_]+", plain) if word not in _FILLERS]
    if unknown := [word for word in words if word not in _MONTHS]:
        raise Refusal(f"is not a date: “{unknown[0].title()[:20]}” is not a month.")
    if len(words) > 1:
        raise Refusal("names two months.")
    return re.findall(r"[0-9]+", plain), _MONTHS[words[0]] if words else 0
