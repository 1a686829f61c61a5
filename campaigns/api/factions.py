from typing import Any

from django.forms.models import model_to_dict
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from campaigns import factions
from campaigns.api.schema import Items, Window
from campaigns.factions import CommandRow, CrewRow, FactionChanges, NewFaction
from campaigns.models import Faction
from campaigns.web import account_of

router = Router(tags=["Factions"])


class FactionOut(Schema):
    id: int
    name: str
    standard: bool = Field(description="Starfleet, whose tables stand in for another faction's empty ones.")
    crew: list[CrewRow]
    command: list[CommandRow]


def _faction(faction: Faction) -> dict[str, Any]:
    return vars(faction) | {
        table: [model_to_dict(era, exclude=["id", "faction"]) for era in eras.all()]
        for table, eras in (("crew", faction.crew_eras), ("command", faction.command_eras))
    }


@router.get("", response=Items[FactionOut], summary="List factions, with their tables")
def list_factions(request: HttpRequest, window: Query[Window]) -> Any:
    return window.of(factions.with_tables(), _faction)


@router.post("", response=FactionOut, summary="Add a faction (site admins)")
def add_faction(request: HttpRequest, body: NewFaction) -> Any:
    return _faction(factions.save_faction(account_of(request), body))


@router.get("/{int:faction}", response=FactionOut, summary="Read a faction")
def read_faction(request: HttpRequest, faction: int) -> Any:
    return _faction(get_object_or_404(Faction, pk=faction))


@router.patch(
    "/{int:faction}", response=FactionOut, summary="Rename a faction or set its tables (site admins)"
)
def edit_faction(request: HttpRequest, faction: int, body: FactionChanges) -> Any:
    return _faction(factions.save_faction(account_of(request), body, faction))


@router.delete("/{int:faction}", response={204: None}, summary="Delete an unused faction (site admins)")
def delete_faction(request: HttpRequest, faction: int) -> None:
    factions.delete_faction(account_of(request), faction)
