"""A document with no markup in it, which each writer turns into its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True, slots=True)
class Styled:
    style: Literal["strong", "em", "s"]
    text: "Text"


@dataclass(frozen=True, slots=True)
class Link:
    address: str
    text: "Text"


@dataclass(frozen=True, slots=True)
class Code:
    text: str


@dataclass(frozen=True, slots=True)
class Break:
    pass


Text: TypeAlias = "str | Styled | Link | Code | Break | tuple[Text, ...]"


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    text: Text


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: Text


@dataclass(frozen=True, slots=True)
class Table:
    columns: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    figures: int = 0
    """How many of the last columns hold numbers, and are set to the right."""


@dataclass(frozen=True, slots=True)
class Bullets:
    items: Sequence[Sequence["Block"]]
    start: int | None = None
    """The first number of a numbered list."""


@dataclass(frozen=True, slots=True)
class Quote:
    blocks: Sequence["Block"]


@dataclass(frozen=True, slots=True)
class Preformatted:
    text: str


@dataclass(frozen=True, slots=True)
class Rule:
    pass


Block: TypeAlias = Heading | Paragraph | Table | Bullets | Quote | Preformatted | Rule


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    blocks: Sequence[Block]
