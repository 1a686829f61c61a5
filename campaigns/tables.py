"""The generation tables in force for each faction."""

from functools import cached_property

from campaigns.models import Faction
from rulebook.refusal import Refusal
from rulebook.starfleet.generation import Tables


class Factions:
    """Every faction, and its tables, each read from the database at most once."""

    def __init__(self) -> None:
        self._tables: dict[int, Tables] = {}

    @cached_property
    def by_id(self) -> dict[int, Faction]:
        return Faction.objects.in_bulk()

    def get(self, faction: int | None) -> Faction:
        """A faction by id. None means Starfleet."""
        if faction is None:
            return next(found for found in self.by_id.values() if found.standard)
        if faction not in self.by_id:
            raise Refusal(f"There is no faction number {faction}.")
        return self.by_id[faction]

    def tables(self, faction: int) -> Tables:
        """A faction's own tables, with Starfleet's standing in for either that it lacks."""
        if faction not in self._tables:
            found = self.get(faction)
            crew = tuple(row.as_era() for row in found.crew_eras.all())
            command = tuple(row.as_era() for row in found.command_eras.all())
            if not found.standard:
                standard = self.tables(self.get(None).pk)
                crew, command = crew or standard.crew, command or standard.command
            self._tables[faction] = Tables(crew, command)
        return self._tables[faction]

    def borrows(self, faction: int, table: str) -> bool:
        """Whether Starfleet's `crew` or `command` table stands in for this faction's."""
        standard = self.get(None).pk
        return faction != standard and getattr(self.tables(faction), table) is getattr(
            self.tables(standard), table
        )
