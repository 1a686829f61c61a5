"""A record as Discord messages. Each is written when its turn comes, from what the public may then see."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from campaigns.wording import day
from events.sharing import telling
from events.sharing.audience import WEB_ADDRESS, Audience
from events.sharing.markup import stories
from events.sharing.models import Post
from rulebook.refusal import Refusal
from ships import scope
from ships.accounts import Account, accounts
from ships.models import Record, State

LONGEST_MESSAGE = 2000
MOST_MESSAGES = 30
CUT_SHORT = "… The rest is in the campaign's log."
HEADING = -1
# More entries than one message can hold.
ENTRIES_AT_ONCE = 200
# Escaping can triple a text, or double one of characters that count as two.
_SURE_TO_FIT = LONGEST_MESSAGE // 4
_MARKS = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.")

Place = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Message:
    content: str
    next: Place | None
    """Where the following message starts, if there is one."""


def next_message(post: Post) -> Message:
    """Its content is empty if all that was left has been hidden since the last one."""
    audience = Audience.public(post.campaign)
    if post.record.state == State.VOIDED:
        raise Refusal("The record is voided.")
    if not scope.visible_records(audience.viewer).filter(pk=post.record_id).exists():
        raise Refusal("Every ship in the record is hidden, so there is nothing to post.")
    taken: list[str] = []
    for place, line in _lines(audience, post.record, post.position):
        if place < (post.position, post.line):
            continue
        if post.messages >= MOST_MESSAGES - 1:
            return Message(CUT_SHORT, None)
        if length("\n".join([*taken, line])) > LONGEST_MESSAGE:
            return Message("\n".join(taken), place)
        taken.append(line)
    return Message("\n".join(taken), None)


def length(text: str) -> int:
    """In UTF-16 units, which is the strictest way to count."""
    return len(text.encode("utf-16-le")) // 2


def escape(text: str) -> str:
    """One line that Discord shows as typed. A zero-width space stops a mention from even looking like one."""
    text = " ".join(text.split())
    pieces, done = [], 0
    for address in WEB_ADDRESS.finditer(text):
        bare = address[0].rstrip(".,;:!?")
        pieces += [_escape_words(text[done : address.start()]), _address(bare)]
        done = address.start() + len(bare)
    return "".join([*pieces, _escape_words(text[done:])])


def _escape_words(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def _address(address: str) -> str:
    quoted = quote(address, safe="%/:?#&=+,;()~!'$")
    return f"<{quoted}>" if len(quoted) <= 3 * len(address) else _escape_words(address)


def _lines(audience: Audience, record: Record, start: int) -> Iterator[tuple[Place, str]]:
    if start == HEADING:
        yield from (((HEADING, nth), line) for nth, line in enumerate(_heading(audience, record)))
    entries = scope.visible_entries(audience.viewer, record).filter(position__gte=start)
    for account in accounts(entries[:ENTRIES_AT_ONCE]):
        lines = _entry(audience, record, account)
        yield from (((account.entry.position, nth), line) for nth, line in enumerate(lines))


def _heading(audience: Audience, record: Record) -> Iterator[str]:
    yield f"## {escape(audience.text(telling.record_title(record)))}"
    yield from _prose(audience, telling.record_details(record))
    yield from _story(audience, record.story)
    yield from _prose(audience, audience.link(record.link))


def _entry(audience: Audience, record: Record, account: Account) -> Iterator[str]:
    entry = account.entry
    clauses = [day(entry.date)] * (entry.date != record.date)
    clauses.append(audience.text(telling.happening(account)))
    clauses.append(f"{'Unit' if entry.ground else 'Crew'} {telling.skill(entry.crew, account.crew_change)}")
    if entry.command:
        clauses.append(f"Command {telling.skill(entry.command, account.command_change)}")
    first, *rest = _wrapped(" · ".join(clauses))
    yield f"**{escape(entry.ship.name)}** · {first}"
    yield from rest
    yield from _story(audience, entry.story)


def _story(audience: Audience, story: str) -> Iterator[str]:
    for line in stories.plain_lines(stories.blocks(audience.text(story))):
        yield from (f"> {piece}" for piece in _prose(audience, line))


def _prose(audience: Audience, text: str) -> list[str]:
    return _wrapped(audience.text(text)) if text.strip() else []


def _wrapped(text: str) -> list[str]:
    """One line where it fits with room for a ship's name, or else several."""
    if length(whole := escape(text)) <= LONGEST_MESSAGE - _SURE_TO_FIT:
        return [whole]
    return [escape(piece) for piece in textwrap.wrap(text, _SURE_TO_FIT - 10, break_on_hyphens=False)]
