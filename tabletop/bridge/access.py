"""Which combats a viewer may see, and where they sit in one."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest

from campaigns.access import Viewer
from campaigns.models import Role, System
from campaigns.prepared import Prepared, Slot
from rulebook.bridge.combat import GM, Combat, Seat
from ships import scope
from tabletop.api import game_viewer
from tabletop.bridge.models import Engagement, OfficerLink, ShipLink


def bridge_viewer(request: HttpRequest, slug: str, role: Role | None = None) -> Viewer:
    viewer = game_viewer(request, slug, System.BRIDGE)
    viewer.require(role)
    return viewer


def visible_engagements(viewer: Viewer) -> QuerySet[Engagement]:
    """A combat that names a ship which has since been hidden is left to those who fought in it."""
    engagements = Engagement.objects.filter(campaign=viewer.campaign).order_by("closed", "-pk")
    if viewer.is_gm:
        return engagements
    named = ShipLink.objects.filter(disguised=False, ship__in=scope.unseen_ships(viewer))
    watchable = engagements.filter(~Exists(named.filter(engagement=OuterRef("pk"))), public=True)
    if viewer.role is None:
        return watchable
    own = OfficerLink.objects.filter(officer__player=viewer.user, engagement=OuterRef("pk"))
    return watchable | engagements.filter(Exists(own))


@Prepared
def _engagement() -> QuerySet[Engagement]:
    return Engagement.objects.filter(pk=Slot("engagement"), campaign=Slot("campaign"))


@Prepared
def _own_officers() -> QuerySet[OfficerLink, Any]:
    links = OfficerLink.objects.filter(engagement=Slot("engagement"), officer__player=Slot("user"))
    return links.order_by("key").values_list("key")


class FleetShip(NamedTuple):
    key: str
    id: int
    name: str
    registry: str
    hidden: bool
    disguised: bool


@Prepared
def _fleet_ships() -> QuerySet[ShipLink, Any]:
    links = ShipLink.objects.filter(engagement=Slot("engagement"))
    return links.values_list("key", "ship", "ship__name", "ship__registry", "ship__hidden", "disguised")


def _seat(viewer: Viewer, engagement: int) -> Seat:
    if viewer.is_gm:
        return GM
    rows = (
        _own_officers.rows(engagement=engagement, user=viewer.user.pk) if viewer.role and viewer.user else []
    )
    return Seat(officers=[key for (key,) in rows])


@dataclass
class Sitting:
    """One viewer at one combat."""

    viewer: Viewer
    engagement: Engagement
    combat: Combat
    seat: Seat

    @classmethod
    def at(cls, viewer: Viewer, engagement: int) -> "Sitting":
        for row in _engagement.objects(engagement=engagement, campaign=viewer.campaign.pk):
            seat = _seat(viewer, row.pk)
            if seat.gm or seat.officers or visible_engagements(viewer).filter(pk=row.pk).exists():
                return cls(viewer, row, Combat.model_validate(row.state), seat)
        raise Http404("There is no such combat.")

    def fleet_ships(self) -> dict[str, FleetShip]:
        """By key, those in the combat that the viewer may know for what they are."""
        sides = {ship.key: ship.side for ship in self.combat.ships}
        ships = [
            FleetShip(*row) for row in _fleet_ships.rows(engagement=self.engagement.pk) if row[0] in sides
        ]
        if not self.seat.gm:
            own = self.combat.sides_of(self.seat)
            ships = [ship for ship in ships if sides[ship.key] in own or not ship.disguised]
            if hidden := [ship.id for ship in ships if ship.hidden]:
                unseen = set(
                    scope.unseen_ships(self.viewer).filter(pk__in=hidden).values_list("pk", flat=True)
                )
                ships = [ship for ship in ships if ship.id not in unseen]
        return {ship.key: ship for ship in ships}

    def record(self) -> int | None:
        record = self.engagement.record_id
        return record if record and scope.visible_records(self.viewer).filter(pk=record).exists() else None
