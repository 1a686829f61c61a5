"""Reads back what was imported as the pages will, so that a bad archive fails now and not later."""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from campaigns.models import Campaign, System
from campaigns.web import explain_invalid
from events.models import BattleDraft, BattleRow
from events.turns.models import Row, TableEvent, Turn
from rulebook.full_thrust import state as thrust_state
from rulebook.refusal import Refusal
from sfcweb.archive import drafts, ledger_checks, officer_checks, traces
from sfcweb.archive.reading import Damaged
from sfcweb.archive.tables import Model, tables
from ships.importing.models import Trace
from ships.models import Shift
from tabletop.bridge import archive as bridge
from tabletop.thrust import models as thrust

CHUNK = 100

SHAPES: dict[Model, dict[str, Any]] = {
    Campaign: {"penalties": ledger_checks.Penalties, "systems": list[System]},
    BattleRow: {"cells": drafts.BattleCells},
    Shift: dict.fromkeys(("before", "after"), ledger_checks.Figures | None),
    thrust.Game: {"state": thrust_state.Battle},
    thrust.Combatant: {"figures": thrust_state.Figures},
    thrust.Step: {"before": thrust_state.Battle | None, "lines": list[thrust_state.Line]},
}
"""The type of each JSON column that no reader below covers."""

READERS: dict[Model, Callable[[Any], object]] = {
    BattleDraft: drafts.read_battle,
    TableEvent: drafts.read_table_event,
    Turn: drafts.read_turn,
    Row: drafts.read_turn_row,
    Trace: traces.read_trace,
    **bridge.READERS,
    **officer_checks.READERS,
}
"""Each does with one row what its pages do, and raises if it cannot."""

# What code that trusts its own data raises when that data is nonsense.
NONSENSE = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)


def check(campaign: Campaign) -> None:
    for subject, faults in _all_faults(campaign):
        try:
            fault = next(faults, None)
        except ValidationError as error:
            fault = explain_invalid(error)
        except Refusal as refusal:
            fault = str(refusal)
        except NONSENSE as error:
            raise Damaged(f"{subject} holds something that cannot be read") from error
        if fault:
            raise Damaged(f"in {subject}, {fault}")


def _all_faults(campaign: Campaign) -> Iterator[tuple[str, Iterator[str]]]:
    for table in tables().values():
        for column, shape in SHAPES.get(table.model, {}).items():
            values = table.rows(campaign).values_list(column, flat=True)
            yield f"{table.name}.{column}", _read(values, _strictly(shape))
    yield "the ledger", ledger_checks.faults(campaign)
    for table in tables().values():
        if table.model in READERS:
            yield table.name, _read(table.rows(campaign), READERS[table.model])


def _strictly(shape: Any) -> Callable[[Any], object]:
    """As JSON, so that a number in quotes is not taken for a number."""
    adapter: TypeAdapter[Any] = TypeAdapter(shape)
    return lambda value: adapter.validate_json(to_json(value), strict=True)


def _read(rows: Any, reader: Callable[[Any], object]) -> Iterator[str]:
    for row in rows.iterator(CHUNK):
        reader(row)
    yield from ()
