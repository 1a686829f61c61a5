"""Which models and columns an archive carries: all that reach Campaign, unless they opt out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

from django.apps import apps
from django.db import models

from campaigns.models import Campaign, Faction
from ships.importing.models import Trace
from ships.models import Officer, Ship

Model: TypeAlias = type[models.Model]
Column: TypeAlias = "models.Field[Any, Any]"

DERIVED: dict[Model, tuple[str, ...]] = {
    Ship: (*Ship.KEYS, "commander_key", "first_entry"),
    Officer: ("name_key",),
    Trace: ("name_key",),
}
"""Worked out again on import."""


@dataclass(frozen=True)
class Table:
    model: Model
    to_campaign: str
    """The lookup from a row to its campaign."""
    columns: dict[str, Column]

    @property
    def name(self) -> str:
        return self.model._meta.label_lower

    def rows(self, campaign: Campaign) -> models.QuerySet[Any]:
        return self.model._base_manager.filter(**{self.to_campaign: campaign.pk}).order_by("pk")


@cache
def tables() -> dict[str, Table]:
    """By name, with the campaign's first."""
    paths: dict[Model, str] = {Campaign: "pk"}
    waiting = [model for model in apps.get_models(include_auto_created=True) if not is_excluded(model)]
    while reached := {
        model: path for model in waiting for path in _paths(model, paths) if model not in paths
    }:
        paths |= reached
    found = (Table(model, path, _columns(model, paths)) for model, path in paths.items())
    return {table.name: table for table in found}


@cache
def referenced() -> set[Model]:
    """The models to whose rows others refer."""
    targets = {target(column) for table in tables().values() for column in table.columns.values()}
    return {table.model for table in tables().values() if table.model in targets}


def is_excluded(model: Model) -> bool:
    """The table behind a many-to-many field goes only if both of its ends do."""
    if model._meta.auto_created:
        return any(is_excluded(end) for end in map(target, model._meta.concrete_fields) if end)
    return not getattr(model, "ARCHIVE", True)


def target(column: Column) -> Model | None:
    return column.related_model if isinstance(column.related_model, type) else None


def holds_ids(column: Column) -> bool:
    return column.name in getattr(column.model, "ARCHIVE_IDS", ())


def _paths(model: Model, known: dict[Model, str]) -> Iterator[str]:
    for column in model._meta.concrete_fields:
        if (parent := target(column)) and parent in known and not column.null:
            yield f"{column.name}__{known[parent]}"
            return


def _columns(model: Model, carried: dict[Model, str]) -> dict[str, Column]:
    return {
        column.name: column
        for column in model._meta.concrete_fields
        if not column.primary_key
        and column.name not in DERIVED.get(model, ())
        and target(column) in (None, Faction, *carried)
    }
