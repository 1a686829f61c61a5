"""Ships, their ledgers, and adding to the fleet."""

from typing import Any

from django.http import Http404, HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, ConfigDict, Field

from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Day, Items, Window
from campaigns.models import Role
from ships import fleet, scope
from ships.api.shapes import EntryOut, ShipOut
from ships.census import Band, Charted, take_census
from ships.filters import RosterFilter
from ships.history import History
from ships.listing import Listing, viewing_day
from ships.models import Entry, Ship
from ships.roster import Roster
from ships.tasks import note_viewed

router = Router(tags=["Ships"])


class ShipDetail(ShipOut):
    story: str = ""
    link: str = ""
    notes: str | None = Field(None, description="Null unless you are a GM.")


class Commissioned(ShipDetail):
    record: int | None = Field(None, description="Null for a ship that is still building.")


class AsOf(BaseModel):
    as_of: Day | None = None


class CensusOut(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    statuses: dict[str, int]
    needs: dict[str, int] = Field(description="By the values of the `needs` filter.")
    bands: list[Band] = Field(description="Ships in service, by `skill`.")
    median: int | None


def _detail(viewer: Viewer, ship: Ship, as_of: Day | None = None) -> dict[str, Any]:
    listing = Listing.of(viewer.campaign, ship, viewing_day(viewer.campaign, as_of))
    if not listing.listed:
        raise Http404("That ship is not in the fleet on that date.")
    more = {"story": ship.story, "link": ship.link, "notes": ship.notes if viewer.is_gm else None}
    return {name: getattr(listing, name) for name in ShipOut.model_fields} | more


@router.get("/{slug}/ships", response=Items[ShipOut], summary="List ships")
def list_ships(request: HttpRequest, slug: str, wanted: Query[RosterFilter], window: Query[Window]) -> Any:
    return window.of(Roster(api_viewer(request, slug), wanted), ShipOut.model_validate)


@router.get("/{slug}/census", response=CensusOut, summary="Count the fleet, as the dashboard does")
def read_census(request: HttpRequest, slug: str, skill: Charted = "ship") -> CensusOut:
    return CensusOut.model_validate(take_census(api_viewer(request, slug), skill))


@router.post("/{slug}/ships", response=Commissioned, summary="Commission a ship or ground unit")
def commission(request: HttpRequest, slug: str, body: fleet.NewShip) -> Any:
    viewer = api_viewer(request, slug, Role.GM)
    ship = scope.get_ship(viewer, fleet.commission(viewer, body))
    record = (
        Entry.objects.filter(ship=ship)
        .exclude(record=None)
        .order_by("pk")
        .values_list("record", flat=True)
        .first()
    )
    return _detail(viewer, ship) | {"record": record}


@router.get("/{slug}/ships/{int:ship}", response=ShipDetail, summary="Read a ship")
def read_ship(request: HttpRequest, slug: str, ship: int, when: Query[AsOf]) -> Any:
    viewer = api_viewer(request, slug)
    found = scope.get_ship(viewer, ship)
    note_viewed(viewer.campaign, found)
    return _detail(viewer, found, when.as_of)


@router.patch("/{slug}/ships/{int:ship}", response=ShipDetail, summary="Edit a ship's details")
def edit_ship(request: HttpRequest, slug: str, ship: int, body: fleet.Details) -> Any:
    viewer = api_viewer(request, slug, Role.GM)
    fleet.edit_details(viewer, ship, body)
    return _detail(viewer, scope.get_ship(viewer, ship))


@router.delete(
    "/{slug}/ships/{int:ship}", response={204: None}, summary="Cancel a ship that is still building"
)
def cancel_ship(request: HttpRequest, slug: str, ship: int) -> None:
    viewer = api_viewer(request, slug, Role.GM)
    fleet.cancel_building(viewer, scope.get_ship(viewer, ship).pk)


@router.get(
    "/{slug}/ships/{int:ship}/ledger", response=Items[EntryOut], summary="Read a ledger, oldest first"
)
def read_ledger(request: HttpRequest, slug: str, ship: int, when: Query[AsOf], window: Query[Window]) -> Any:
    viewer = api_viewer(request, slug)
    found = scope.get_ship(viewer, ship)
    note_viewed(viewer.campaign, found)
    return window.of(History(found, viewing_day(viewer.campaign, when.as_of), oldest_first=True), EntryOut.of)
