"""Loads an archive as a new campaign, all of it or nothing."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from types import GenericAlias
from typing import IO, Any

from django.db import IntegrityError, connection, models, transaction
from django.db.models import OuterRef, Subquery
from pydantic import TypeAdapter, ValidationError

from campaigns import founding
from campaigns.garbage import sparing_collector
from campaigns.models import Campaign, Faction, Role, User
from sfcweb.archive import checks, factions, traces
from sfcweb.archive.cells import cell_type, new_id
from sfcweb.archive.header import Section
from sfcweb.archive.reading import CONSOLE, MB, UPLOAD, Damaged, Limits, Reader
from sfcweb.archive.references import renumbered, reserve
from sfcweb.archive.tables import Model, Table, holds_ids, referenced, tables
from ships import bulk, keys
from ships.importing.models import Trace
from ships.models import Entry, Kind, Officer, Ship, State
from ships.models.fleet import copy_commander_keys

Row = dict[str, Any]
BATCH_BYTES = MB // 2
WORTH_ANALYSING = 5000


@dataclass(slots=True)
class Imported:
    campaign: Campaign
    factions: list[str] = field(default_factory=list)
    """Those that were added to the site."""


def import_upload(user: User, file: IO[bytes], key: str = "") -> Imported:
    """Anyone with an account may start a campaign this way, but only an admin's import adds a faction."""
    added: list[str] = []

    def load() -> Campaign:
        imported = _load(file, UPLOAD, may_add_factions=user.has_perm("campaigns.add_faction"))
        added.extend(imported.factions)
        return imported.campaign

    fingerprint = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
    return Imported(founding.found(user, load, key, fingerprint), added)


@transaction.atomic
def import_file(file: IO[bytes], gm: User | None) -> Imported:
    """For whoever runs the server."""
    imported = _load(file, CONSOLE, may_add_factions=True)
    if gm:
        imported.campaign.memberships.create(user=gm, role=Role.GM)
    return imported


@sparing_collector()
def _load(file: IO[bytes], limits: Limits, *, may_add_factions: bool) -> Imported:
    reader = Reader(file, limits)
    matched = factions.Matched(reader.header.factions, may_add=may_add_factions)
    loader = _Loader(reader, matched)
    for section in reader.header.sections:
        if section.rows:
            loader.load(tables()[section.table], section)
    reader.finish()
    campaign = Campaign.objects.get(pk=loader.ids[Campaign][0])
    _derive(campaign)
    checks.check(campaign)
    return Imported(campaign, matched.added)


def _derive(campaign: Campaign) -> None:
    """The columns of a ship that follow from other tables."""
    days = Entry.objects.filter(ship=OuterRef("pk"), state=State.LIVE).order_by("date").values("date")
    campaign.ships.update(first_entry=Subquery(days[:1]))
    copy_commander_keys(campaign.ships.all())


class _Loader:
    def __init__(self, reader: Reader, matched: factions.Matched) -> None:
        self._reader, self._matched = reader, matched
        self.ids: dict[Model, Sequence[int]] = {Faction: matched.ids}
        counts = {section.table: section.rows for section in reader.header.sections}
        for table in tables().values():
            if table.model in referenced():
                self.ids[table.model] = reserve(table.model, counts.get(table.name, 0))

    def load(self, table: Table, section: Section) -> None:
        columns = [table.columns[name] for name in section.columns]
        cells: Any = GenericAlias(tuple, tuple(cell_type(each, self.ids) for each in columns))
        shape: TypeAdapter[Any] = TypeAdapter(cells)
        defaults, own_ids = _defaults(table, section), self.ids.get(table.model)
        with_ids = [column.name for column in columns if holds_ids(column)]
        batch: list[Row] = []
        size = 0
        for nth in range(section.rows):
            line = self._reader.next_line()
            try:
                row = defaults | dict(
                    zip(section.columns, shape.validate_json(line, strict=True), strict=True)
                )
                for name in with_ids:
                    row[name] = renumbered(row[name], self._new_id)
                row = self._adapted(table.model, row)
            except ValueError as error:
                raise Damaged(f"{table.name} number {nth + 1}: {_cause(error, section)}") from error
            batch.append(row | ({"id": own_ids[nth]} if own_ids else {}))
            size += len(line)
            if size > BATCH_BYTES or nth == section.rows - 1:
                _insert(table, batch)
                batch, size = [], 0
        if connection.vendor == "postgresql" and section.rows > WORTH_ANALYSING:
            # With no statistics for the new rows, the checks would scan the table for every batch.
            connection.cursor().execute(f"ANALYZE {table.model._meta.db_table}")

    def _new_id(self, model: Model, number: Any) -> int:
        if type(number) is not int:
            raise ValueError("a reference is not a whole number")
        return new_id(self.ids[model], number)

    def _adapted(self, model: Model, row: Row) -> Row:
        if model is Campaign:
            row |= {"slug": founding.free_slug(row["slug"]), "published": False}
        elif model is Ship:
            row |= keys.of_ship(row["name"], row["registry"], row["ship_class"])
        elif model is Officer:
            row["name_key"] = keys.natural(row["name"])
        elif model is Trace:
            row["name_key"] = traces.name_key(row["said"])
        elif model is Entry and self._matched.starfleet_differs:
            self._name_starfleet(row)
        return row

    def _name_starfleet(self, row: Row) -> None:
        """An order with no faction means Starfleet, so amending it here would change her tables."""
        if row["kind"] in (Kind.COMMISSION, Kind.OPENING) and isinstance(row["inputs"], dict):
            row["inputs"].setdefault("faction", self._matched.ids[0])


def _defaults(table: Table, section: Section) -> Row:
    """For columns that were added after the archive was written."""
    lacking = [column for name, column in table.columns.items() if name not in section.columns]
    for column in lacking:
        if not (column.has_default() or column.null or (column.blank and column.empty_strings_allowed)):
            raise Damaged(f"{table.name} has no column “{column.name}”")
    return {column.name: column.get_default() for column in lacking}


def _insert(table: Table, rows: list[Row]) -> None:
    by_name = {column.name: column for column in table.model._meta.concrete_fields}
    columns = [by_name[name] for name in rows[0]]
    for column in columns:
        if isinstance(column, models.JSONField | models.DateTimeField):
            stored: Callable[[Any], Any] = (
                bulk.as_json
                if isinstance(column, models.JSONField)
                else connection.ops.adapt_datetimefield_value
            )
            for row in rows:
                row[column.name] = stored(row[column.name])
    try:
        bulk.insert(table.model, [str(each.column) for each in columns], [[*row.values()] for row in rows])
    except IntegrityError as error:
        raise Damaged(f"{table.name} has a repeated or impossible row") from error


def _cause(error: ValueError, section: Section) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    column = "".join(f"{section.columns[at] if isinstance(at, int) else at}: " for at in first["loc"][:1])
    return column + first["msg"].removeprefix("Value error, ")
