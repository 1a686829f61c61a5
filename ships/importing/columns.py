"""What a column can hold, and which it seems to from its header."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ships import keys


class Field(NamedTuple):
    label: str
    headers: str
    """Besides the label, likeliest first."""


FIELDS = {
    "name": Field("Name", "ship name, ship, vessel, vessel name, starship, unit name, unit"),
    "registry": Field(
        "Registry",
        "registry number, registration, registration number, reg, reg number, ncc, ncc number, hull number,"
        " hull, pennant, pennant number",
    ),
    "ship_class": Field("Class", "ship class, class name, type, ship type"),
    "faction": Field("Faction", "affiliation, allegiance, navy"),
    "task_force": Field("Task force", "tf, task group, squadron, fleet"),
    "status": Field("Status", "ship status, current status, state, fate"),
    "commissioned": Field(
        "Commissioned",
        "commission date, commissioning date, date commissioned, commissioned on, commissioned date,"
        " date of commission, year commissioned, commission year, commissioning, commission, comm date,"
        " entered service, in service, launched, launch date, date, year",
    ),
    "ended": Field(
        "Date lost",
        "lost on, loss date, lost date, date of loss, date decommissioned, decommission date, decommissioned,"
        " lost, destroyed",
    ),
    "complement": Field("Complement", "crew complement, compliment, crew size, full crew, personnel"),
    "aboard": Field("Aboard", "crew aboard, on board, current crew"),
    "crew_skill": Field("Crew skill", "crew rating, crew skill level, crew quality, unit skill"),
    "command_skill": Field(
        "Command skill",
        "command rating, command skill level, captain skill, captain's skill, co skill, command",
    ),
    "computed": Field(
        "Skills computed",
        "skills last computed, last computed, date last computed, date computed, computed, skills as of,"
        " as of, as of date, skill date, skills date, last calculated, last updated, last update, updated",
    ),
    "commander": Field(
        "Captain", "commander, commanding officer, co, captain name, captain's name, commander name, co name"
    ),
    "rank": Field("Rank", "captain rank, captain's rank, co rank, commander rank, commander's rank, grade"),
    "chair": Field("Chair", "acting, acting captain"),
    "shakedown": Field("Shakedown", "shakedown done, shakedown cruise"),
    "ground": Field("Ground unit", "ground"),
    "hidden": Field("Hidden", "secret"),
    "link": Field("Link", "url, wiki, wiki page"),
    "story": Field("Story", "notes, note, history, comments, comment, remarks, description"),
    "notes": Field("GM notes", "gm's notes, gm note, private notes, secret notes"),
    "id": Field("Id", "ship id"),
    "key": Field("Campaign key", ""),
}
JOINED = ("story", "notes")
"""The fields that several columns may share."""


def _heading(text: str) -> str:
    words = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", keys.plain(text[:100])).replace("#", " number")
    return re.sub(r"[\W_]", "", re.sub(r"(?<![a-z])(no|num|nr)\b", "number", words))


_KNOWN = {
    _heading(header): (name, place)
    for name, field in FIELDS.items()
    for place, header in enumerate([field.label, *filter(None, field.headers.split(","))])
}


def _meaning(header: str) -> tuple[str, int] | None:
    # What is in brackets is mostly a unit or a format, but "Notes (GM)" must never become a public story.
    if re.search(r"note|comment|remark", header, re.I) and re.search(
        r"\b(gm|private|secret)\b", header, re.I
    ):
        return "notes", 9
    return _KNOWN.get(_heading(header))


def recognised(cells: Sequence[str]) -> int:
    """How much a row looks like a header."""
    return len({found[0] for cell in cells if cell and (found := _meaning(cell))})


def guess(header: Sequence[str], sample: Sequence[Sequence[str]]) -> list[str]:
    """For each column its field, or nothing."""
    columns = [""] * len(header)
    claims = [(found[1], place, found[0]) for place, text in enumerate(header) if (found := _meaning(text))]
    for _, place, name in sorted(claims):
        if name not in columns:
            columns[place] = name
    for place, text in enumerate(header):
        if _heading(text) == "crew":
            columns[place] = _crew(columns, [row[place] for row in sample if place < len(row) and row[place]])
    return ["name"] if columns == [""] else columns


def _crew(taken: list[str], cells: list[str]) -> str:
    """A column headed only "Crew" is a skill on some sheets, and a headcount on others."""
    small = sum(bool(re.fullmatch(r"\d\d?([.,]0+)? ?%?", cell)) for cell in cells)
    is_skill = 2 * small >= len(cells) and ("command_skill" in taken or "complement" in taken)
    choices = ("crew_skill",) * is_skill + ("complement", "aboard")
    return next((name for name in choices if name not in taken), "")


def registry_prefix(header: Sequence[str], columns: Sequence[str]) -> str:
    """Under "NCC number", 1701 means NCC-1701."""
    headed = (text for text, name in zip(header, columns, strict=True) if name == "registry")
    return "NCC-" if any(_heading(text).startswith("ncc") for text in headed) else ""
