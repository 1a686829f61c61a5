"""Writes an archive. Rows are numbered from 1 in each table, so no id of this database is in the file."""

import gzip
import shutil
import tempfile
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.db import connection, transaction
from pydantic_core import to_json

from campaigns.access import Viewer
from campaigns.models import Campaign, Faction, Role
from campaigns.tables import Factions
from sfcweb.archive import factions
from sfcweb.archive.header import EXTENSION, Header, Seal, Section
from sfcweb.archive.references import renumbered
from sfcweb.archive.tables import Model, Table, holds_ids, referenced, tables, target

CHUNK = 500


def file_name(campaign: Campaign) -> str:
    return f"{campaign.slug}-{campaign.date}{EXTENSION}"


def export_campaign(viewer: Viewer, out: IO[bytes]) -> None:
    viewer.require(Role.GM)
    # The header lists the factions that the rows turn out to use, so the rows are packed first.
    with tempfile.TemporaryFile() as body, _snapshot():
        numbering, seal = _Numbering(viewer.campaign), Seal()
        with gzip.GzipFile("", "wb", 6, body, mtime=0) as packed:
            sections = [
                _write(table, viewer.campaign, numbering, seal, packed) for table in tables().values()
            ]
        used = [factions.describe(numbering.known.get(faction)) for faction in numbering.factions]
        header = Header(factions=used, sections=sections).model_dump_json().encode() + b"\n"
        out.write(gzip.compress(header, mtime=0))
        body.seek(0)
        shutil.copyfileobj(body, out)
        out.write(gzip.compress(seal.line(header), mtime=0))


class _Numbering:
    def __init__(self, campaign: Campaign) -> None:
        self.known = Factions()
        self.factions = {self.known.get(None).pk: 1}
        self._ids = {
            table.model: array("q", table.rows(campaign).values_list("pk", flat=True).iterator())
            for table in tables().values()
            if table.model in referenced()
        }

    def __call__(self, model: Model, pk: Any) -> Any:
        """A draft may still name something that has been deleted, which becomes null."""
        if not isinstance(pk, int):
            return pk
        if model is Faction:
            return self.factions.setdefault(pk, len(self.factions) + 1) if pk in self.known.by_id else None
        ids = self._ids[model]
        place = bisect_left(ids, pk)
        return place + 1 if place < len(ids) and ids[place] == pk else None


def _write(table: Table, campaign: Campaign, number: _Numbering, seal: Seal, out: gzip.GzipFile) -> Section:
    columns = list(table.columns.values())
    keys = [(nth, model) for nth, model in enumerate(map(target, columns)) if model]
    with_ids = [nth for nth, column in enumerate(columns) if holds_ids(column)]
    count = 0
    for stored in table.rows(campaign).values_list(*table.columns).iterator(CHUNK):
        row = list(stored)
        for nth, model in keys:
            row[nth] = number(model, row[nth])
        for nth in with_ids:
            row[nth] = renumbered(row[nth], number)
        out.write(seal.add(to_json(row) + b"\n"))
        count += 1
    return Section(table=table.name, columns=list(table.columns), rows=count)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query sees the same moment, and play goes on meanwhile."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # Django's own transaction would take the write lock.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
