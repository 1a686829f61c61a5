"""Who a text is for, and keeping hidden ships' names out of what a GM sends outside the campaign."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote

from campaigns.access import Viewer
from campaigns.models import Campaign, User
from ships import keys, scope

BLACKED_OUT = "█████"
WEB_ADDRESS = re.compile(r"https?://[^\s<>()\[\]]+(?:\([^\s<>()]*\)[^\s<>()\[\]]*)*", re.IGNORECASE)
# Letters and digits apart, so that NCC1701 is NCC-1701. The range is the combining accents.
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+|\d+")
_PREFIX = re.compile(r"^(?:(?:[A-Z]\.?){2,5}|(?i:the|u\.?s\.?s\.?))\s+(?=.*[^\W\d_]{2})")


@dataclass
class Audience:
    viewer: Viewer
    censored: bool = False

    @classmethod
    def public(cls, campaign: Campaign, user: User | None = None) -> "Audience":
        """Sees what a visitor would, even of a campaign that is not published."""
        return cls(Viewer(campaign, user, None), censored=True)

    def text(self, text: str) -> str:
        """A title or story, with each hidden ship's name and registry blacked out."""
        if not (text and self._secrets):
            return text
        text = WEB_ADDRESS.sub(lambda found: self.link(found[0]) or BLACKED_OUT, text)
        kept: list[str] = []
        done = 0
        for start, end in sorted(self._mentions(text)):
            between = text[done:start]
            # Punctuation inside a name stays, since it may be half of a pair of Markdown's marks.
            if not kept or between.strip(" -"):
                kept += [between, BLACKED_OUT]
            done = end
        return "".join(kept) + text[done:]

    def link(self, address: str) -> str:
        """Empty if the address names a hidden ship."""
        return "" if address and any(self._mentions(unquote(address))) else address

    def _mentions(self, text: str) -> Iterator[tuple[int, int]]:
        """The span of every word that is part of a secret."""
        found = list(_WORD.finditer(text))
        words = tuple(keys.plain(word[0]) for word in found)
        for length, secrets in self._secrets.items():
            for start in range(len(words)):
                if words[start : start + length] in secrets:
                    yield from (word.span() for word in found[start : start + length])

    @cached_property
    def _secrets(self) -> dict[int, set[tuple[str, ...]]]:
        """By their number of words. A story may leave off a name's USS or IKS."""
        secrets = defaultdict(set)
        hidden = scope.unseen_ships(self.viewer).values_list("name", "registry") if self.censored else ()
        for name, registry in hidden:
            for secret in (name, _PREFIX.sub("", name), "" if registry.isdigit() else registry):
                if words := tuple(map(keys.plain, _WORD.findall(secret))):
                    secrets[len(words)].add(words)
        return secrets
