"""Combat sheets of classes, ships and officers, and repairs between combats."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from pydantic import Field

from campaigns.access import Viewer
from campaigns.api.schema import Input, Name
from campaigns.models import Campaign, Role
from campaigns.writing import locked, once
from rulebook.bridge.aftermath import repair_day
from rulebook.bridge.combat import LogLine
from rulebook.bridge.presets import PRESETS
from rulebook.bridge.sheets import Profile, Sheet
from rulebook.bridge.state import Damage
from rulebook.bridge.terms import Department, Trait
from rulebook.refusal import Refusal
from ships import chain, scope
from ships.ledger.write import SYSTEM_DICE
from ships.models import Officer, Ship
from tabletop.bridge.models import OfficerSheet, ShipLink, ShipSheet

DEFAULT_SHEET = "Cruiser"
MOST_CLASS_SHEETS = 500


class NamedSheet(Input):
    name: Name = Field(description="A ship class. A sheet of the same name is replaced.")
    sheet: Sheet


class OfficerTraits(Input):
    profile: Profile
    pc: bool = Field(False, description="A player character. An officer who has a player always is.")
    fallen: bool = Field(False, description="Killed in a combat, and left out of later ones.")


def catalogue(campaign: Campaign) -> dict[str, Sheet]:
    """The campaign's class sheets, then those presets that none of them replaces."""
    own = {row.name: Sheet.model_validate(row.figures) for row in campaign.class_sheets.all()}
    taken = {name.casefold() for name in own}
    return own | {name: sheet for name, sheet in PRESETS.items() if name.casefold() not in taken}


def find_name(sheets: dict[str, Sheet], name: str) -> str | None:
    return next((each for each in sheets if each.casefold() == name.casefold()), None)


def named_sheet(sheets: dict[str, Sheet], name: str) -> Sheet:
    if found := find_name(sheets, name):
        return sheets[found]
    raise Refusal(f"There is no combat sheet called “{name}”.")


def save_class_sheet(viewer: Viewer, named: NamedSheet) -> int:
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        rows = viewer.campaign.class_sheets
        known = {name.casefold(): name for name in rows.values_list("name", flat=True)}
        if len(known) >= MOST_CLASS_SHEETS and named.name.casefold() not in known:
            raise Refusal(f"A campaign holds at most {MOST_CLASS_SHEETS} class sheets.")
        values = {"name": named.name, "figures": named.sheet.model_dump(mode="json")}
        return rows.update_or_create(name=known.get(named.name.casefold(), named.name), defaults=values)[0].pk


def delete_class_sheet(viewer: Viewer, sheet: int) -> None:
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        get_object_or_404(viewer.campaign.class_sheets, pk=sheet).delete()


@dataclass
class Outfit:
    """The sheet that a ship would fight with, and the damage that she carries."""

    sheet: Sheet
    source: str | None
    """The name of the class sheet or preset; None for a sheet of her own."""
    damage: Damage


def outfit(ship: Ship, sheets: dict[str, Sheet], fallback: str = DEFAULT_SHEET) -> Outfit:
    row = ShipSheet.objects.filter(ship=ship).first() or ShipSheet()
    damage = Damage.model_validate(row.damage)
    if row.figures:
        return Outfit(Sheet.model_validate(row.figures), None, damage)
    source = find_name(sheets, ship.ship_class) or fallback
    return Outfit(named_sheet(sheets, source), source, damage)


def read_outfit(viewer: Viewer, ship_id: int) -> Outfit:
    """Any other ship may one day be the enemy, so a player reads only their own."""
    ship = scope.get_ship(viewer, ship_id)
    if not viewer.is_gm and not (viewer.role and ship.pk in scope.own_ship_ids(viewer)):
        raise PermissionDenied("Only a game master, or the ship's own players, can read her combat sheet.")
    return outfit(ship, catalogue(viewer.campaign))


def save_ship_sheet(viewer: Viewer, ship: int, sheet: Sheet | None) -> None:
    """With None, she goes back to the sheet of her class."""
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        figures = sheet.model_dump(mode="json") if sheet else {}
        ShipSheet.objects.update_or_create(ship=scope.get_ship(viewer, ship), defaults={"figures": figures})


def read_damage(ship: int) -> Damage:
    return Damage.model_validate(
        ShipSheet.objects.filter(ship=ship).values_list("damage", flat=True).first() or {}
    )


def store_damage(ship: int, damage: Damage) -> None:
    ShipSheet.objects.update_or_create(ship_id=ship, defaults={"damage": damage.model_dump(mode="json")})


def refuse_if_fighting(ship: Ship) -> None:
    for link in ShipLink.objects.filter(ship=ship, engagement__closed=False).select_related("engagement"):
        if any(each["key"] == link.key for each in link.engagement.state["ships"]):
            raise Refusal(f"{ship.name} is already in the open combat “{link.engagement}”.")


def clear_damage(viewer: Viewer, ship_id: int, crisis: int | None = None) -> None:
    """Clear one damaged system, or with no `crisis` everything."""
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        refuse_if_fighting(scope.get_ship(viewer, ship_id))
        damage = read_damage(ship_id)
        damage.crises = [each for each in damage.crises if each.id != crisis]
        store_damage(ship_id, Damage() if crisis is None else damage)


def repair(viewer: Viewer, ship_id: int, dice: Sequence[int] = ()) -> list[LogLine]:
    """A day's repairs by the chief engineer or, with none, the crew. A repeated request rolls nothing."""
    viewer.require(Role.GM)
    lines: list[LogLine] = []

    def write() -> int:
        ship = scope.get_ship(viewer, ship_id)
        refuse_if_fighting(ship)
        found = read_outfit(viewer, ship_id)
        crew = [(officer.name, traits.profile) for officer, traits in bridge_crew(ship)]
        engineer = next((each for each in crew if Department.ENGINEERING in each[1].stations), None)
        damage, rolled = repair_day(found.sheet, found.damage, engineer, SYSTEM_DICE, list(dice))
        store_damage(ship_id, damage)
        lines.extend(rolled)
        return ship_id

    once(viewer, write)
    return lines


def traits_of(officer: Officer, row: OfficerSheet | None) -> OfficerTraits:
    """An officer with no sheet is a Wild Card with a d6 in everything."""
    played = officer.player_id is not None
    if row:
        return OfficerTraits(
            profile=Profile.model_validate(row.profile), pc=row.pc or played, fallen=row.fallen
        )
    return OfficerTraits(
        profile=Profile(traits=dict.fromkeys(Trait, 6), bennies=3 if played else 0), pc=played
    )


def read_traits(viewer: Viewer, officer_id: int) -> OfficerTraits:
    officer = scope.get_officer(viewer, officer_id)
    if not viewer.is_gm and not (viewer.role and viewer.user and officer.player_id == viewer.user.pk):
        raise PermissionDenied("Only a game master, or the officer's own player, can read their traits.")
    return traits_of(officer, OfficerSheet.objects.filter(officer=officer).first())


def save_traits(viewer: Viewer, officer: int, traits: OfficerTraits) -> None:
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        found = scope.get_officer(viewer, officer)
        OfficerSheet.objects.update_or_create(officer=found, defaults=traits.model_dump(mode="json"))


def bridge_crew(ship: Ship) -> list[tuple[Officer, OfficerTraits]]:
    """The commander, the chain of command, then anyone else aboard who has traits or a player."""
    posted = sorted(chain.officers_of([ship.pk])[ship.pk], key=chain.chain_order)
    rows = {row.officer_id: row for row in OfficerSheet.objects.filter(officer__in=posted)}
    commander = [officer for officer in posted if officer.pk == ship.commander_id]
    in_line = [officer for officer in posted if chain.in_line(officer, ship.pk)]
    staff = [
        officer
        for officer in posted
        if (officer.position, officer.since) == (None, None) and (officer.player_id or officer.pk in rows)
    ]
    crew = [(officer, traits_of(officer, rows.get(officer.pk))) for officer in commander + in_line + staff]
    if commander and Department.COMMAND not in crew[0][1].profile.stations:
        crew[0][1].profile.stations.insert(0, Department.COMMAND)
    return [(officer, traits) for officer, traits in crew if officer in commander or not traits.fallen]
