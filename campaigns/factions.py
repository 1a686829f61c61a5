"""Editing factions and their tables, which every campaign shares."""

from collections.abc import Sequence
from typing import Annotated

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import ManyToOneRel, QuerySet
from django.shortcuts import get_object_or_404
from pydantic import Field, StringConstraints

from campaigns import limits
from campaigns.accounts import require_admin
from campaigns.api.schema import Id, Input, Name
from campaigns.models import CommandEra, CrewEra, Faction, User
from campaigns.models.factions import EraRow
from campaigns.writing import lock_site
from rulebook.refusal import Refusal
from rulebook.starfleet.generation import check_eras

TABLES: dict[str, type[CrewEra | CommandEra]] = {"crew": CrewEra, "command": CommandEra}

Roll = Annotated[str, StringConstraints(max_length=30), Field(examples=["50 + 1d30"])]
Year = Annotated[int, Field(ge=0, le=limits.LAST_DAY.year)]


class Span(Input):
    name: Name
    start: Year | None = Field(None, description="Empty for the first era.")
    end: Year | None = Field(None, description="The year in which the next era starts. Empty for the last.")


class CrewRow(Span):
    roll: Roll


class CommandRow(Span):
    lt: Roll
    lcdr: Roll
    cdr: Roll
    capt: Roll


class FactionChanges(Input):
    """A field that is left out stays as it is. An empty table means that Starfleet's is used."""

    name: Name = ""
    crew: Annotated[list[CrewRow], Field(max_length=limits.ERAS)] = []
    command: Annotated[list[CommandRow], Field(max_length=limits.ERAS)] = []
    copy_from: Id | None = Field(None, description="Take both tables from this faction.")


class NewFaction(FactionChanges):
    name: Name


def with_tables() -> QuerySet[Faction]:
    return Faction.objects.prefetch_related("crew_eras", "command_eras")


@transaction.atomic
def save_faction(user: User, changes: FactionChanges, faction_id: int | None = None) -> Faction:
    require_admin(user)
    lock_site()
    faction = Faction() if faction_id is None else get_object_or_404(Faction, pk=faction_id)
    faction.name = changes.name or faction.name
    _clean(faction)
    faction.save()
    given = TABLES.keys() & changes.model_fields_set
    if changes.copy_from:
        if given:
            raise Refusal("Give tables or a faction to copy them from, but not both.")
        if not (source := Faction.objects.filter(pk=changes.copy_from).first()):
            raise Refusal(f"There is no faction number {changes.copy_from}.")
        copy_tables(source, faction)
    for table in sorted(given):
        rows = [TABLES[table](**row.model_dump()) for row in getattr(changes, table)]
        for row in rows:
            _clean(row)
        check_table(faction, rows)
        _replace(faction, table, rows)
    return faction


@transaction.atomic
def delete_faction(user: User, faction_id: int) -> None:
    require_admin(user)
    lock_site()
    faction = get_object_or_404(Faction, pk=faction_id)
    check_unused(faction)
    faction.delete()


def copy_tables(source: Faction, target: Faction) -> None:
    """The tables in force for `source`, so Starfleet's where it borrows them."""
    for table, model in TABLES.items():
        rows = model.objects.filter(faction=source) or model.objects.filter(faction__standard=True)
        _replace(target, table, list(rows))


def check_table(faction: Faction, rows: Sequence[EraRow]) -> None:
    if faction.standard and not rows:
        raise Refusal(f"{faction}'s tables cannot be emptied: other factions rely on them.")
    check_eras([row.as_era() for row in rows])


def check_unused(faction: Faction) -> None:
    if faction.standard:
        raise Refusal(f"{faction} cannot be deleted: other factions rely on its tables.")
    for relation in Faction._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.on_delete is models.PROTECT:
            holders = relation.field.model._base_manager.filter(**{relation.field.name: faction})
            if holders.exists():
                raise Refusal(f"{faction} cannot be deleted: a ship serves it, or once did.")


def _replace(faction: Faction, table: str, rows: Sequence[CrewEra | CommandEra]) -> None:
    TABLES[table].objects.filter(faction=faction).delete()
    for row in rows:
        row.pk, row.faction = None, faction
        row.save()


def _clean(row: Faction | EraRow) -> None:
    try:
        row.clean()
    except ValidationError as error:
        raise Refusal(f"{row}: {' '.join(error.messages)}") from error
