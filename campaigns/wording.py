"""How dates, numbers and users' stories are written on a page."""

from datetime import date
from fractions import Fraction

from markdown_it import MarkdownIt
from markupsafe import Markup

from rulebook.arithmetic import clamp, half_up

# Raw HTML stays text. Images are off because they would load from other hosts.
MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")


def day(value: date) -> str:
    return f"{value.day} {value:%b %Y}"


def number(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+,}".replace("-", "−")


def percent(chance: Fraction) -> str:
    """To a tenth, keeping 0% and 100% for what is truly impossible or certain."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    tenths = clamp(half_up(chance.numerator * 1000, chance.denominator), 1, 999)
    return f"{tenths / 10:g}%"


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def markdown(text: str) -> Markup:
    # The Content-Security-Policy would block the inline style that aligns a table's column.
    return Markup(MARKDOWN.render(text).replace(' style="text-align:', ' class="align-'))
