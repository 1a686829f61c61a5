from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaigns.api.schema import Faces, Input, Items, Window
from campaigns.models import Role
from rulebook.bridge.combat import LogLine
from rulebook.bridge.sheets import Sheet
from rulebook.bridge.state import Damage
from tabletop.bridge import sheets
from tabletop.bridge.access import bridge_viewer

router = Router()
SHIP = "/{slug}/ships/{int:ship}/combat-sheet"
OFFICER = "/{slug}/officers/{int:officer}/combat-sheet"


class ClassSheetOut(sheets.NamedSheet):
    id: int | None = Field(description="Null for a preset.")


class OwnSheet(Input):
    sheet: Sheet | None = Field(description="Null goes back to the sheet of her class.")


class RepairDice(Input):
    dice: Faces = []


class Repaired(BaseModel):
    lines: list[LogLine]
    damage: Damage


@router.get("/{slug}/combat-sheets", response=Items[ClassSheetOut], summary="List class sheets and presets")
def list_class_sheets(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    campaign = bridge_viewer(request, slug, Role.GM).campaign
    ids = dict(campaign.class_sheets.values_list("name", "pk"))
    found = sheets.catalogue(campaign).items()
    return window.of([ClassSheetOut(id=ids.get(name), name=name, sheet=sheet) for name, sheet in found])


@router.post("/{slug}/combat-sheets", response=ClassSheetOut, summary="Save the combat sheet of a class")
def save_class_sheet(request: HttpRequest, slug: str, body: sheets.NamedSheet) -> ClassSheetOut:
    return ClassSheetOut(
        id=sheets.save_class_sheet(bridge_viewer(request, slug, Role.GM), body), **vars(body)
    )


@router.delete("/{slug}/combat-sheets/{int:sheet}", response={204: None}, summary="Delete a class sheet")
def delete_class_sheet(request: HttpRequest, slug: str, sheet: int) -> None:
    sheets.delete_class_sheet(bridge_viewer(request, slug, Role.GM), sheet)


@router.get(SHIP, response=sheets.Outfit, summary="Read a ship's combat sheet and damage")
def read_combat_sheet(request: HttpRequest, slug: str, ship: int) -> sheets.Outfit:
    return sheets.read_outfit(bridge_viewer(request, slug), ship)


@router.put(SHIP, response=sheets.Outfit, summary="Give a ship a combat sheet of her own")
def save_combat_sheet(request: HttpRequest, slug: str, ship: int, body: OwnSheet) -> sheets.Outfit:
    viewer = bridge_viewer(request, slug, Role.GM)
    sheets.save_ship_sheet(viewer, ship, body.sheet)
    return sheets.read_outfit(viewer, ship)


@router.post(f"{SHIP}/repairs", response=Repaired, summary="Roll a day's repairs for one Wound")
def repair_wound(request: HttpRequest, slug: str, ship: int, body: RepairDice) -> Repaired:
    viewer = bridge_viewer(request, slug, Role.GM)
    return Repaired(
        lines=sheets.repair(viewer, ship, body.dice), damage=sheets.read_outfit(viewer, ship).damage
    )


@router.delete(f"{SHIP}/damage", response={204: None}, summary="Clear one damaged system, or all damage")
def clear_combat_damage(request: HttpRequest, slug: str, ship: int, crisis: int | None = None) -> None:
    sheets.clear_damage(bridge_viewer(request, slug, Role.GM), ship, crisis)


@router.get(OFFICER, response=sheets.OfficerTraits, summary="Read an officer's traits, edges and stations")
def read_bridge_traits(request: HttpRequest, slug: str, officer: int) -> sheets.OfficerTraits:
    return sheets.read_traits(bridge_viewer(request, slug), officer)


@router.put(OFFICER, response=sheets.OfficerTraits, summary="Save an officer's traits, edges and stations")
def save_bridge_traits(
    request: HttpRequest, slug: str, officer: int, body: sheets.OfficerTraits
) -> sheets.OfficerTraits:
    viewer = bridge_viewer(request, slug, Role.GM)
    sheets.save_traits(viewer, officer, body)
    return sheets.read_traits(viewer, officer)
