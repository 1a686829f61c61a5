import re
from enum import IntEnum

from rulebook.refusal import Refusal


class Rank(IntEnum):
    """Officer grades, junior first, so that comparing and sorting go by seniority."""

    ENS = 1
    LTJG = 2
    LT = 3
    LCDR = 4
    CDR = 5
    CAPT = 6
    CDRE = 7
    RADM = 8
    VADM = 9
    ADM = 10
    FADM = 11

    @property
    def label(self) -> str:
        return _NAMES[self][0]

    @property
    def short(self) -> str:
        return _NAMES[self][1]


_NAMES = {
    Rank.ENS: ("Ensign", "Ens."),
    Rank.LTJG: ("Lieutenant junior grade", "Lt. JG"),
    Rank.LT: ("Lieutenant", "Lt."),
    Rank.LCDR: ("Lieutenant commander", "Lt. Cdr."),
    Rank.CDR: ("Commander", "Cdr."),
    Rank.CAPT: ("Captain", "Capt."),
    Rank.CDRE: ("Commodore", "Cdre."),
    Rank.RADM: ("Rear admiral", "R. Adm."),
    Rank.VADM: ("Vice admiral", "V. Adm."),
    Rank.ADM: ("Admiral", "Adm."),
    Rank.FADM: ("Fleet admiral", "F. Adm."),
}

_OTHER_SPELLINGS = {
    Rank.LTJG: ("Lieutenant JG", "Lt. junior grade", "Lieut. JG"),
    Rank.LT: ("Lieut.",),
    Rank.LCDR: ("Lt. Cmdr.", "Lt. Commander", "Lt. Com.", "Lieut. Commander", "LCMDR"),
    Rank.CDR: ("Cmdr.", "Comdr."),
    Rank.CAPT: ("Cpt.", "Fleet captain"),
    Rank.CDRE: ("Cmdre.", "COMO"),
    Rank.RADM: ("Rear Adm.",),
    Rank.VADM: ("Vice Adm.",),
}


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


_SPELLINGS = {
    _letters(spelling): rank
    for rank in Rank
    for spelling in (rank.name, *_NAMES[rank], *_OTHER_SPELLINGS.get(rank, ()))
}


def parse_rank(text: str) -> Rank:
    """Read `LCDR`, `Lt. Cmdr.` or `lieutenant commander`."""
    if (rank := _SPELLINGS.get(_letters(text))) is None:
        raise Refusal(f"“{text[:30]}” is not a rank. Use one of {', '.join(Rank.__members__)}.")
    return rank


def split_rank(text: str) -> tuple[Rank | None, str]:
    """`Lt. Cmdr. Ada Voss` as a rank and a name."""
    words = text.split(" ")
    for size in range(min(3, len(words) - 1), 0, -1):
        try:
            return parse_rank(" ".join(words[:size])), " ".join(words[size:])
        except Refusal:
            continue
    return None, text
