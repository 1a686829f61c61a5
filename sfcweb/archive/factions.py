"""Factions belong to the whole site, so an archive's are matched to those here, and none is ever altered."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from campaigns import limits
from campaigns.models import CommandEra, CrewEra, Faction
from campaigns.tables import Factions
from rulebook.dice import Formula
from rulebook.refusal import Refusal
from rulebook.starfleet.generation import Era, Tables, check_eras
from sfcweb.archive.header import EraRow, FactionTables
from sfcweb.archive.reading import Damaged

ROW_MODELS: dict[str, type[CrewEra | CommandEra]] = {"crew": CrewEra, "command": CommandEra}
_STEM = limits.NAME - len(" (imported 99999)")


def describe(faction: Faction) -> FactionTables:
    def rows(eras: Iterable[CrewEra | CommandEra]) -> list[EraRow]:
        return [
            EraRow(
                name=era.name, start=era.start, end=era.end, rolls=[getattr(era, each) for each in era.ROLLS]
            )
            for era in eras
        ]

    return FactionTables(
        name=faction.name, crew=rows(faction.crew_eras.all()), command=rows(faction.command_eras.all())
    )


class Matched:
    """The faction here for each of the archive's: one of that name that rolls alike, or else a new one."""

    def __init__(self, incoming: Sequence[FactionTables], *, may_add: bool) -> None:
        self.ids: list[int] = []
        self.added: list[str] = []
        self._here, self._starfleet = Factions(), incoming[0]
        self._names = {faction.name.casefold() for faction in self._here.by_id.values()}
        if not (self._starfleet.crew and self._starfleet.command):
            raise Damaged("Starfleet's tables are empty")
        for faction in incoming:
            found = self._find(faction)
            if found is None and not may_add:
                raise Refusal(
                    f"This site has no faction “{faction.name}” with the archive's tables. Factions are "
                    "shared by every campaign, so ask a site admin to import this one."
                )
            self.ids.append((found or self._add(faction)).pk)

    @property
    def starfleet_differs(self) -> bool:
        return self.ids[0] != self._here.get(None).pk

    def _find(self, faction: FactionTables) -> Faction | None:
        wanted = Tables(self._eras(faction, "crew"), self._eras(faction, "command"))
        copy = rf"{re.escape(faction.name[:_STEM])} \(imported( \d+)?\)"
        for here in self._here.by_id.values():
            named = re.fullmatch(f"{re.escape(faction.name)}|{copy}", here.name, re.IGNORECASE)
            same = named or (here.standard and faction is self._starfleet)
            if same and here.pk not in self.ids and self._here.tables(here.pk) == wanted:
                return here
        return None

    def _add(self, faction: FactionTables) -> Faction:
        made = Faction.objects.create(name=self._free_name(faction.name))
        starfleet_here = self._here.tables(self._here.get(None).pk)
        for table, model in ROW_MODELS.items():
            eras = self._eras(faction, table)
            # It can go on borrowing only if Starfleet's table here is the one that it had.
            if getattr(faction, table) or eras != getattr(starfleet_here, table):
                for row in self._rows(faction, table):
                    rolls = dict(zip(model.ROLLS, row.rolls, strict=True))
                    model(faction=made, name=row.name, start=row.start, end=row.end, **rolls).save()
        self._names.add(made.name.casefold())
        self.added.append(made.name)
        return made

    def _free_name(self, name: str) -> str:
        copies = (f"{name[:_STEM]} (imported{f' {nth}' * (nth > 1)})" if nth else name for nth in count())
        return next(each for each in copies if each.casefold() not in self._names)

    def _rows(self, faction: FactionTables, table: str) -> list[EraRow]:
        rows: list[EraRow] = getattr(faction, table) or getattr(self._starfleet, table)
        return sorted(rows, key=lambda row: -1 if row.start is None else row.start)

    def _eras(self, faction: FactionTables, table: str) -> tuple[Era, ...]:
        rows = self._rows(faction, table)
        try:
            if any(len(row.rolls) != len(ROW_MODELS[table].ROLLS) for row in rows):
                raise Refusal("an era has the wrong number of rolls")
            eras = tuple(
                Era(row.name, row.start, row.end, tuple(map(Formula.parse, row.rolls))) for row in rows
            )
            check_eras(eras)
        except Refusal as refusal:
            raise Damaged(f"in {faction.name}'s {table} table, {refusal}") from refusal
        return eras
