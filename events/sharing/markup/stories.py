"""A story's Markdown as neutral blocks, read just as the pages read it."""

from collections.abc import Iterator, Sequence

from markdown_it.tree import SyntaxTreeNode

from campaigns.wording import MARKDOWN
from events.sharing.markup import document as doc

DEEPEST_HEADING = 6
DEEPEST_STYLE = 10


def blocks(story: str, under: int = 2) -> list[doc.Block]:
    """The story's own headings go below one of level `under`."""
    tokens = MARKDOWN.parse(story)
    for token in tokens:
        # The parser bounds how deep blocks nest, but not emphasis.
        token.children = [
            each for each in token.children or () if not each.nesting or each.level < DEEPEST_STYLE
        ]
    return _blocks(SyntaxTreeNode(tokens).children, under)


def _blocks(nodes: Sequence[SyntaxTreeNode], under: int) -> list[doc.Block]:
    return [_block(node, under) for node in nodes]


def _block(node: SyntaxTreeNode, under: int) -> doc.Block:
    match node.type:
        case "heading":
            return doc.Heading(min(under + int(node.tag[1]), DEEPEST_HEADING), _text(node))
        case "bullet_list" | "ordered_list":
            start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
            return doc.Bullets([_blocks(item.children, under) for item in node.children], start)
        case "blockquote":
            return doc.Quote(_blocks(node.children, under))
        case "fence" | "code_block":
            return doc.Preformatted(node.content.rstrip("\n"))
        case "hr":
            return doc.Rule()
        case "table":
            head, *rows = (list(map(_text, row.children)) for row in node.walk() if row.type == "tr")
            return doc.Table(head, rows)
    return doc.Paragraph(_text(node))


def _text(node: SyntaxTreeNode) -> doc.Text:
    inner = tuple(map(_text, node.children))
    match node.type:
        case "text":
            return node.content
        case "code_inline":
            return doc.Code(node.content)
        case "softbreak" | "hardbreak":
            return doc.Break()
        case "strong" | "em" | "s" as style:
            return doc.Styled(style, inner)
        case "link" if str(node.attrs["href"]).lower().startswith(("http://", "https://")):
            return doc.Link(str(node.attrs["href"]), inner)
    return inner


def plain_lines(story: Sequence[doc.Block]) -> Iterator[str]:
    """With no styles, and each link's address after its words."""
    for block in story:
        match block:
            case doc.Heading(_, text) | doc.Paragraph(text):
                yield from _plain(text).splitlines()
            case doc.Preformatted(source):
                yield from source.splitlines()
            case doc.Quote(quoted):
                yield from plain_lines(quoted)
            case doc.Table(columns, rows):
                yield from (" · ".join(map(_plain, row)) for row in (columns, *rows))
            case doc.Bullets(items, start):
                for nth, item in enumerate(items):
                    yield f"{'•' if start is None else f'{start + nth}.'} {' '.join(plain_lines(item))}"


def _plain(text: doc.Text) -> str:
    match text:
        case tuple():
            return "".join(map(_plain, text))
        case doc.Styled(_, inner):
            return _plain(inner)
        case doc.Link(address, inner):
            return address if _plain(inner) == address else f"{_plain(inner)} ({address})"
        case doc.Code(source):
            return source
        case doc.Break():
            return "\n"
    return text
