"""A document as CommonMark, with GitHub's tables and strikethrough."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from events.sharing.markup import document as doc

MARKS = {"strong": "**", "em": "*", "s": "~~"}
_ANYWHERE = re.compile(r"[\\`*_\[\]<>~#$]|&(?=\S)|!$")
_STARTING_A_LINE = re.compile(r"^ *(\d+(?=[.)])|(?=[-+=|:]))", re.MULTILINE)


def write(document: doc.Document) -> str:
    return _blocks([doc.Heading(1, document.title), *document.blocks]) + "\n"


def _blocks(blocks: Sequence[doc.Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: doc.Block) -> str:
    match block:
        case doc.Heading(level, text):
            return f"{'#' * level} {_line(text)}"
        case doc.Paragraph(text):
            return _STARTING_A_LINE.sub(r"\1\\", _text(text).strip())
        case doc.Table(columns, rows, figures):
            rule = "|" + " --- |" * (len(columns) - figures) + " ---: |" * figures
            return "\n".join([_row(columns), rule, *map(_row, rows)])
        case doc.Bullets(items, start):
            marks = ("- " if start is None else f"{start + nth}. " for nth in range(len(items)))
            return "\n".join(map(_item, marks, items))
        case doc.Quote(quoted):
            return "> " + _blocks(quoted).replace("\n", "\n> ")
        case doc.Preformatted(source):
            return f"``{_fence(source)}\n{source}\n``{_fence(source)}"
        case doc.Rule():
            return "___"


def _item(mark: str, blocks: Sequence[doc.Block]) -> str:
    return mark + _blocks(blocks).replace("\n", "\n" + " " * len(mark))


def _row(cells: Sequence[doc.Text]) -> str:
    return "| " + " | ".join(_line(cell).replace("|", "\\|") for cell in cells) + " |"


def _line(text: doc.Text) -> str:
    return " ".join(_text(text).split())


def _text(text: doc.Text) -> str:
    match text:
        case str():
            return _ANYWHERE.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))
        case doc.Styled(style, inner):
            return MARKS[style] + _text(inner) + MARKS[style]
        case doc.Link(address, inner):
            return f"[{_text(inner)}]({quote(address, safe='%/:?#&=+,;@!')})"
        case doc.Code(source):
            padding = " " * ("`" in source)
            return _fence(source) + padding + source + padding + _fence(source)
        case doc.Break():
            return "  \n"
    return "".join(map(_text, text))


def _fence(source: str) -> str:
    """More backticks than any run in the source."""
    return "`" + max(re.findall("`+", source), default="")
