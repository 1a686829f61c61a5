import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.wording import MARKDOWN
from events.sharing.markup import document as doc
from events.sharing.markup import markdown, mediawiki, stories

AWKWARD = [*"\\`*_[]()<>~#$&|!-+=:;.'\"{} a1", "&amp;", "<b>", "1. ", "---", "http://a.b", "Ōkami"]
texts = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=8).map(
    lambda parts: " ".join("".join(parts).split())
)

STORY = """\
# Log

It was **close**, *very* ~~safe~~ `a|b`
and [far](https://example.org/a_(b)) <script>{{x}}

- one
  1. inner
- two

> Said so

```
<b>*raw*
```

| Who | Odds |
|---|---|
| T'Pol | 1\\|2 |

___
"""


def wiki(*blocks):
    return mediawiki.write(doc.Document("T", blocks)).removeprefix("== T ==\n\n").rstrip("\n")


@given(texts.filter(bool))
def test_markdown_shows_any_text_as_typed(text):
    blocks = [doc.Paragraph(text), doc.Table([text], [[text]]), doc.Bullets([[doc.Paragraph(text)]])]
    shown = MARKDOWN.render(markdown.write(doc.Document(text, blocks)))
    found = re.findall(r"<(h1|p|th|td|li)>([^<]*)</", shown)
    assert [(tag, html.unescape(inner)) for tag, inner in found] == [
        (tag, text) for tag in ("h1", "p", "th", "td", "li")
    ]


@given(texts)
def test_mediawiki_keeps_any_text_and_finds_no_markup_in_it(text):
    written = wiki(doc.Paragraph(text))
    assert html.unescape(written) == text
    assert not re.search(r"[<>\[\]{}|~=]|''|__|!!|://|^[*#:;-]", written)


@pytest.mark.parametrize("text", ["T'Pol", "Libuše", "NCC-1701", "Stardate: 4523.3"])
def test_ordinary_text_stays_readable(text):
    assert wiki(doc.Paragraph(text)) == text
    assert markdown.write(doc.Document(text, [])) == f"# {text}\n"


def test_a_story_becomes_mediawiki():
    assert wiki(*stories.blocks(STORY)).split("\n\n") == [
        "==== Log ====",
        "It was '''close''', ''very'' <s>safe</s> <code>a&#124;b</code><br />"
        "and [https://example.org/a_(b) far] &#60;script&#62;&#123;&#123;x&#125;&#125;",
        "* one\n*# inner\n* two",
        "<blockquote>\nSaid so\n</blockquote>",
        "<pre>\n&lt;b&gt;*raw*\n</pre>",
        '{| class="wikitable sortable"\n! Who !! Odds\n|-\n| T\'Pol || 1&#124;2\n|}',
        "----",
    ]


def test_a_story_keeps_its_meaning_in_markdown():
    story = STORY.replace("_(b)", "")
    read = stories.blocks(story, under=0)
    written = markdown.write(doc.Document("T", read))
    assert stories.blocks(written, under=0)[1:] == read
    assert "<script>" not in written


@pytest.mark.parametrize(
    "story", ["*a " * 4000 + "b" + " c*" * 4000, "> " * 5000 + "a", "- " * 5000 + "a"], ids=len
)
def test_deep_nesting_is_no_fault(story):
    document = doc.Document("T", [*stories.blocks(story), doc.Paragraph("End")])
    assert mediawiki.write(document).endswith("End\n")
    assert markdown.write(document).endswith("End\n")


def test_a_link_cannot_break_out():
    link = doc.Link("https://example.org/a b]{{c}}~~~~)", "x")
    assert wiki(doc.Paragraph(link)) == "[https://example.org/a%20b%5D%7B%7Bc%7D%7D%7E%7E%7E%7E) x]"
    assert markdown.write(doc.Document("T", [doc.Paragraph(link)])).endswith("%5D%7B%7Bc%7D%7D~~~~%29)\n")
