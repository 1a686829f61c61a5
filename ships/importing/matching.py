"""Which ship in the fleet each row is, if any."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from campaigns.access import Viewer
from campaigns.models import Campaign
from ships import bulk, keys
from ships.exporting.tables import campaign_key
from ships.importing.models import Trace
from ships.importing.rows import Row
from ships.listing import Listing, listings
from ships.models import Ship

T = TypeVar("T")
Key = tuple[str, str]


@dataclass(slots=True)
class Known:
    """A ship in the fleet."""

    today: Listing
    key: Key
    texts: Mapping[str, Any]
    said: dict[str, Any]
    """What the last import that touched her said."""


def key_of(name: str, registry: str) -> Key:
    """Alike whatever the letter case, accents and spacing, and a registry's punctuation."""
    return keys.spaced(name), keys.unpunctuated(registry)


def read_fleet(viewer: Viewer, rows: Sequence[Row]) -> dict[int, Known]:
    """The ships that any of the rows could be or resemble, in order of id."""
    found, fleet = listings(viewer, _candidates(viewer.campaign, rows)), {}
    for batch in bulk.batches(sorted(found)):
        traces = Trace.objects.filter(ship__in=batch, undone=False).order_by("pk")
        said = dict(traces.values_list("ship", "said"))
        for texts in Ship.objects.filter(pk__in=batch).order_by("pk").values("pk", "link", "story", "notes"):
            ship = found[texts["pk"]]
            fleet[ship.id] = Known(ship, key_of(ship.name, ship.registry), texts, said.get(ship.id, {}))
    return fleet


def _candidates(campaign: Campaign, rows: Sequence[Row]) -> set[int]:
    ships = {int(text) for row in rows if re.fullmatch("[0-9]{1,18}", text := row.values.get("id", ""))}
    if not campaign.ships.exists():
        return ships
    for names in bulk.batches({keys.of_name(row.values["name"]) for row in rows}):
        renamed = Trace.objects.filter(name_key__in=names, undone=False, record__campaign=campaign)
        ships.update(renamed.values_list("ship", flat=True))
        ships.update(campaign.ships.filter(name_key__in=names).values_list("pk", flat=True))
    for registries in bulk.batches({keys.of_registry(row.values.get("registry", "")) for row in rows} - {""}):
        ships.update(campaign.ships.filter(registry_key__in=registries).values_list("pk", flat=True))
    return ships


class Matches:
    """By id, then by name and registry, then by those that she was imported under, then by name alone."""

    def __init__(self, viewer: Viewer, rows: Sequence[Row], *, own_ids: bool) -> None:
        self.fleet = read_fleet(viewer, rows)
        self.ships: dict[int, Known] = {}
        """By row number."""
        self.exported: set[int] = set()
        """The rows that came from this campaign's own export."""
        self._free = dict(self.fleet)
        self._keys = {row.number: key_of(row.values["name"], row.values.get("registry", "")) for row in rows}
        self._by_id(rows, campaign_key(viewer.campaign), own_ids)
        self._refuse_repeats(self._open(rows))
        if self.fleet:
            self._by_key(rows, lambda ship: ship.key)
            self._by_key(rows, lambda ship: key_of(ship.said.get("name", ""), ship.said.get("registry", "")))
            self._by_name(rows)
            self._note_namesakes(rows)

    def _open(self, rows: Iterable[Row]) -> list[Row]:
        return [row for row in rows if row.number not in self.ships and "id" not in row.problems]

    def _pair(self, rows: Iterable[Row], ships: Iterable[Known]) -> None:
        for row, ship in zip(rows, ships, strict=False):
            self.ships[row.number] = self._free.pop(ship.today.id)

    def _by_id(self, rows: Sequence[Row], own_key: str, own_ids: bool) -> None:
        by_text = {str(pk): ship for pk, ship in self.fleet.items()}
        first: dict[int, int] = {}
        for row in rows:
            if (ship := by_text.get(row.values.get("id", ""))) is None:
                continue
            key, source = self._keys[row.number], row.values.get("key")
            if source and source != own_key:
                continue
            # Anybody's sheet may number its rows, so an id alone must not rename a ship.
            agrees = (key[1] and key[1] == ship.key[1]) or (
                key[0] == ship.key[0] and not (key[1] and ship.key[1])
            )
            if not (source or own_ids or agrees or "id" in row.mended):
                continue
            if first.setdefault(ship.today.id, row.number) != row.number:
                row.refuse("id", f"Row {first[ship.today.id]:,} has this id too. Clear it to add a new ship.")
                continue
            self._pair([row], [ship])
            if source:
                self.exported.add(row.number)

    def _refuse_repeats(self, rows: list[Row]) -> None:
        first: dict[Hashable, int] = {}
        for row in rows:
            alike = (self._keys[row.number], row.values.get("id"), row.values.get("commissioned"))
            if first.setdefault(alike, row.number) != row.number:
                row.refuse("registry", f"Row {first[alike]:,} has the same name and registry.")

    def _by_key(self, rows: Sequence[Row], key: Callable[[Known], Key]) -> None:
        fleet = _grouped(self._free.values(), key)
        unrepeated = (row for row in self._open(rows) if "registry" not in row.problems)
        for wanted, alike in _grouped(unrepeated, lambda row: self._keys[row.number]).items():
            if ships := fleet.get(wanted):
                self._tell_apart(alike, ships)

    def _tell_apart(self, rows: list[Row], ships: list[Known]) -> None:
        """Namesakes are paired by commissioning date, and then in order."""
        if len(rows) > 1 or len(ships) > 1:
            dated = _grouped(ships, lambda ship: ship.today.commissioned)
            for day, alike in _grouped(rows, lambda row: row.values.get("commissioned")).items():
                if len(alike) >= len(dated[day]):
                    self._pair(alike, dated[day])
            rows, ships = self._open(rows), [ship for ship in ships if ship.today.id in self._free]
        if len(rows) >= len(ships):
            self._pair(rows, ships)
            return
        labels = " or ".join(ship.today.label for ship in ships[:3])
        for row in rows:
            row.refuse("id", f"This could be {labels}. Give her id or registry.")

    def _by_name(self, rows: Sequence[Row]) -> None:
        """Where either the row or the ship has no registry."""
        for bare_rows in (True, False):
            ships = (ship for ship in self._free.values() if bare_rows or not ship.key[1])
            fleet = _grouped(ships, lambda ship: ship.key[0])
            wanting = (row for row in self._open(rows) if bare_rows != bool(self._keys[row.number][1]))
            for name, alike in _grouped(wanting, lambda row: self._keys[row.number][0]).items():
                if name in fleet and len(alike) == 1:
                    self._tell_apart(alike, fleet[name])

    def _note_namesakes(self, rows: Sequence[Row]) -> None:
        for part, noun in enumerate(("name", "registry")):
            fleet = {ship.key[part]: ship for ship in self._free.values() if ship.key[part]}
            for row in self._open(rows):
                if ship := fleet.get(self._keys[row.number][part]):
                    row.note(f"{ship.today.label} has the same {noun}. If this is her, give the row her id.")


def _grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> dict[Any, list[T]]:
    groups: dict[Any, list[T]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
