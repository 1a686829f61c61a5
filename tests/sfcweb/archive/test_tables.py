"""What a new model must do to be carried, or left out."""

import re

import pytest
from django.apps import apps

from campaigns.models import CommandEra, CrewEra, Faction
from sfcweb.archive import cells, checks
from sfcweb.archive.tables import DERIVED, is_excluded, tables
from ships.models import Entry

OURS = ("campaigns", "ships", "events", "tabletop", "sfcweb")


def test_every_model_is_carried_or_says_that_it_is_not():
    carried = {table.model for table in tables().values()} | {Faction, CrewEra, CommandEra}
    ours = [model for model in apps.get_models(True) if model._meta.app_config.name.startswith(OURS)]
    assert [model for model in ours if model not in carried and not is_excluded(model)] == []


@pytest.mark.parametrize("table", tables().values(), ids=tables())
def test_a_carried_model_can_be_loaded_and_checked(table):
    model = table.model
    kept = {"id", *table.columns, *DERIVED.get(model, ())}
    assert [
        each.name for each in model._meta.concrete_fields if each.name not in kept and not each.null
    ] == []
    assert all(cells.cell_type(column, {}) for column in table.columns.values())
    assert [name for name in table.columns if re.search("token|digest|secret|password", name)] == []
    json_columns = {name for name, each in table.columns.items() if each.get_internal_type() == "JSONField"}
    assert model is Entry or model in checks.READERS or json_columns == checks.SHAPES.get(model, {}).keys(), (
        "Say how its JSON is checked, in SHAPES or READERS of sfcweb/archive/checks.py."
    )
