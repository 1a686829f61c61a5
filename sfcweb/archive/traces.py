"""Whether what a spreadsheet import left is safe to act on. Voiding it writes its edits to the ship."""

from functools import cache
from types import GenericAlias
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json

from rulebook.refusal import Refusal
from sfcweb.archive.cells import cell_type
from sfcweb.archive.tables import tables
from ships import keys
from ships.importing.differences import TEXTS
from ships.importing.models import Trace

DETAILS = (*TEXTS, "hidden", "planned", "commissioned", "complement")


class _Said(BaseModel):
    name: str = ""
    registry: str = ""


def name_key(said: Any) -> str:
    return keys.of_name(_Said.model_validate(said).name)


def read_trace(trace: Trace) -> None:
    for name, pair in () if trace.edits is None else trace.edits.items():
        if name not in DETAILS:
            raise Refusal(f"an import cannot have changed “{name[:60]}”")
        _pair(name).validate_json(to_json(pair), strict=True)


@cache
def _pair(name: str) -> TypeAdapter[Any]:
    """A task force is held by its name, which like a class's may be empty."""
    cell = cell_type(tables()["ships.ship"].columns["ship_class" if name == "task_force" else name], {})
    pair: Any = GenericAlias(tuple, (cell, cell))
    return TypeAdapter(pair)
