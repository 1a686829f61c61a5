"""Rows pasted from a spreadsheet: a ship's name or registry, and then any of the grid's cells."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q

from campaigns import limits
from campaigns.access import Viewer
from campaigns.writing import locked
from events.battles import drafts
from events.battles.cells import COLUMNS
from rulebook.refusal import Refusal
from ships import keys, scope
from ships.models import STRUCK
from ships.models.fleet import ship_label

MOST_CHARACTERS = 500_000
HEADERS = {column: column for column in COLUMNS} | {
    "ship": "ship",
    "name": "ship",
    "ship name": "ship",
    "registry": "registry",
    "lost": "destroyed",
    "survival": "destroyed",
    "captain": "fate",
    "captain's fate": "fate",
}
# `#12` or `(NCC-9, #12)` as the pages label a ship, or `(NCC-9)`.
QUALIFIED = re.compile(r"(?P<name>.*?) ?\((?P<registry>[^()]*)\)")
_LOOSELY = "REGISTRY "
"""Marks a registry without its punctuation. No name's key has capitals."""
NUMBERED = re.compile(r"#([0-9]{1,17})\)?$")


class Known(NamedTuple):
    id: int
    name: str
    registry: str


@dataclass(slots=True)
class Pasted:
    ships: int = 0
    """How many ships were added or updated."""
    problems: list[str] = field(default_factory=list)
    left: str = ""
    """The lines that were not understood, to be mended and pasted again."""


def paste(viewer: Viewer, draft: int, text: str, side: str = "") -> Pasted:
    """Take every line that names exactly one ship. `side` is for new rows that give none."""
    header, lines = _split(text)
    named = [_cells(header, line) for line in lines]
    result, edits, left = Pasted(), {}, []
    with locked(viewer.campaign):
        present = set(drafts.get_draft(viewer, draft).rows.values_list("ship", flat=True))
        fleet = _look_up(viewer, [each.get("ship") or each.get("registry", "") for each in named])
        for line, cells in zip(lines, named, strict=True):
            try:
                row = _row(fleet, cells, None if header else line)
                if row.ship in edits:
                    raise Refusal(f"“{line[0]}” is listed twice. Her first line was taken.")
            except Refusal as refusal:
                result.problems.append(str(refusal))
                left.append(line)
                continue
            if side and not row.side and row.ship not in present:
                row.side = side
            edits[row.ship] = row
        drafts.edit(viewer, draft, drafts.DraftEdit(ships=list(edits.values())))
    result.ships = len(edits)
    result.left = "\n".join("\t".join(line) for line in ([header] if header and left else []) + left)
    return result


def _split(text: str) -> tuple[list[str], list[list[str]]]:
    """The header, if there is one, and the other lines that are not blank."""
    if len(text) > MOST_CHARACTERS or "\0" in text:
        raise Refusal(f"Paste at most {MOST_CHARACTERS:,} characters of plain text.")
    read = (line.split("\t") for line in text.splitlines())
    lines = [tidy for line in read if any(tidy := [" ".join(cell.split()) for cell in line])]
    if not 1 <= len(lines) <= drafts.MOST_SHIPS + 1:
        raise Refusal(f"Paste 1 to {drafts.MOST_SHIPS:,} lines, each with a ship's name or registry.")
    if not {"ship", "registry"} & {HEADERS.get(keys.plain(cell)) for cell in lines[0]}:
        return [], lines
    if unknown := [cell for cell in lines[0] if cell and keys.plain(cell) not in HEADERS]:
        raise Refusal(
            f"There is no column “{unknown[0][:40]}”. Leave it out, or use one of: {', '.join(HEADERS)}."
        )
    return lines[0], lines[1:]


def _cells(header: list[str], line: list[str]) -> dict[str, str]:
    columns = [HEADERS.get(keys.plain(cell), "") for cell in header] or ["ship"]
    return {column: cell for column, cell in zip(columns, line, strict=False) if column}


def _spellings(text: str) -> list[str]:
    """The keys under which a pasted name may be found, the most exact first."""
    if numbered := NUMBERED.search(text):
        return [keys.of_name(text), f"#{int(numbered[1])}"]
    qualified = QUALIFIED.fullmatch(text[: 3 * limits.NAME])
    names = [text, qualified["name"]] if qualified else [text]
    named = [keys.of_name(each) for name in names for each in (name, f"USS {name}", keys.unprefixed(name))]
    return [*named, _LOOSELY + keys.of_registry(text)]


def _look_up(viewer: Viewer, names: list[str]) -> dict[str, list[Known]]:
    wanted = {key.removeprefix(_LOOSELY) for name in names for key in _spellings(name)} - {""}
    ids = [int(match[1]) for name in names if (match := NUMBERED.search(name))]
    ships = scope.visible_ships(viewer).exclude(status=STRUCK).order_by("pk")
    ships = ships.filter(Q(name_key__in=wanted) | Q(registry_key__in=wanted) | Q(pk__in=ids))
    fleet = defaultdict(list)
    for pk, name, registry, loose in ships.values_list("pk", "name", "registry", "registry_key"):
        for key in {f"#{pk}", keys.of_name(name), keys.of_name(registry), loose and _LOOSELY + loose} - {""}:
            fleet[key].append(Known(pk, name, registry))
    return fleet


def _row(fleet: dict[str, list[Known]], cells: dict[str, str], bare: list[str] | None) -> drafts.RowEdit:
    """`bare` is the line itself where there is no header to name its cells."""
    name = cells.get("ship") or cells.get("registry", "")
    found = next((fleet[key] for key in _spellings(name) if key in fleet), [])
    if (qualified := QUALIFIED.fullmatch(name[: 3 * limits.NAME])) and keys.of_name(name) not in fleet:
        found = found if NUMBERED.search(name) else _registered(found, qualified["registry"])
    if bare:
        rest = bare[1:]
        if rest and keys.of_registry(rest[0]) and (registered := _registered(found, rest[0])):
            found, rest = registered, rest[1:]
        if any(rest[len(COLUMNS) :]):
            raise Refusal(f"“{name[:60]}” has more cells than the grid has columns.")
        cells = dict(zip(COLUMNS, rest, strict=False))
    elif cells.get("registry"):
        found = _registered(found, cells["registry"])
    typed = {column: cells[column] for column in COLUMNS if cells.get(column)}
    if any(len(text) > limits.NAME for text in typed.values()):
        raise Refusal(f"“{name[:60]}” has a cell of more than {limits.NAME} characters.")
    return drafts.RowEdit(ship=_only(found, name), **typed)


def _registered(ships: list[Known], registry: str) -> list[Known]:
    return [ship for ship in ships if keys.of_registry(ship.registry) == keys.of_registry(registry)]


def _only(found: list[Known], name: str) -> int:
    if not found:
        raise Refusal(f"No ship matches “{name[:60]}”.")
    if len(found) > 1:
        labels = " or ".join(ship_label(*ship) for ship in found[:4]) + " or others" * (len(found) > 4)
        raise Refusal(f"“{name}” could be {labels}. Write her registry or number, such as #{found[0].id}.")
    return found[0].id
