"""A document as MediaWiki markup. It needs no template or extension."""

import html
import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from events.sharing.markup import document as doc

MARKS = {"strong": ("'''", "'''"), "em": ("''", "''"), "s": ("<s>", "</s>")}
# Tags, links, templates, signatures and headings; then quotes, switches, cells and automatic links.
_ANYWHERE = re.compile(
    r"[&<>\[\]{}|~=]|^'|'$|'(?=')|_(?=_)|!(?=!)|:(?=\S)|(?<=ISBN) |(?<=RFC) |(?<=PMID) ",
)
_STARTING_A_LINE = re.compile(r"^[*#:;!-]")


def write(document: doc.Document) -> str:
    return _blocks([doc.Heading(1, document.title), *document.blocks]) + "\n"


def _blocks(blocks: Sequence[doc.Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: doc.Block) -> str:
    match block:
        case doc.Heading(level, text):
            # A wiki keeps its first level for the page's own name.
            marks = "=" * min(level + 1, 6)
            return f"{marks} {_text(text)} {marks}"
        case doc.Paragraph(text):
            return _STARTING_A_LINE.sub(_entity, _text(text).strip())
        case doc.Table(columns, rows):
            lines = ["! " + " !! ".join(map(_text, columns))]
            lines += ("|-\n| " + " || ".join(map(_text, row)) for row in rows)
            return "\n".join(['{| class="wikitable sortable"', *lines, "|}"])
        case doc.Bullets():
            return "\n".join(_list(block, ""))
        case doc.Quote(quoted):
            return f"<blockquote>\n{_blocks(quoted)}\n</blockquote>"
        case doc.Preformatted(source):
            return f"<pre>\n{html.escape(source, quote=False)}\n</pre>"
        case doc.Rule():
            return "----"


def _list(bullets: doc.Bullets, outer: str) -> Iterator[str]:
    marks = outer + ("*" if bullets.start is None else "#")
    for nth, item in enumerate(bullets.items):
        number = f'<li value="{bullets.start}">' if nth == 0 and bullets.start not in (None, 1) else ""
        words = "<br />".join(_text(each.text) for each in item if isinstance(each, doc.Paragraph))
        yield f"{marks} {number}{words}"
        for block in item:
            if isinstance(block, doc.Bullets):
                yield from _list(block, marks)
            elif not isinstance(block, doc.Paragraph):
                yield _block(block)


def _text(text: doc.Text) -> str:
    match text:
        case str():
            return _ANYWHERE.sub(_entity, re.sub(r"\s+", " ", text))
        case doc.Styled(style, inner):
            return _text(inner).join(MARKS[style])
        case doc.Link(address, inner):
            safe = quote(address, safe="%/:?#&=+,;@()").replace("~", "%7E").replace("__", "%5F%5F")
            return f"[{safe} {_text(inner)}]"
        case doc.Code(source):
            return f"<code>{_text(source)}</code>"
        case doc.Break():
            return "<br />"
    return "".join(map(_text, text))


def _entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"
