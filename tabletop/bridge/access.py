"""Which combats a viewer may see, and where they sit in one."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.models import Role, System
from rulebook.bridge.combat import GM, Combat, Seat
from ships import scope
from tabletop.bridge.models import Engagement, OfficerLink, ShipLink


def bridge_viewer(request: HttpRequest, slug: str, role: Role | None = None) -> Viewer:
    viewer = api_viewer(request, slug, role)
    viewer.require_system(System.BRIDGE)
    return viewer


def visible_engagements(viewer: Viewer) -> QuerySet[Engagement]:
    """A combat that names a ship which has since been hidden is left to those who fought in it."""
    engagements = Engagement.objects.filter(campaign=viewer.campaign).order_by("closed", "-pk")
    if viewer.is_gm:
        return engagements
    named = ShipLink.objects.filter(disguised=False, ship__in=scope.unseen_ships(viewer))
    watchable = engagements.filter(~Exists(named.filter(engagement=OuterRef("pk"))), public=True)
    return watchable | engagements.filter(Exists(_own_links(viewer).filter(engagement=OuterRef("pk"))))


def _own_links(viewer: Viewer) -> QuerySet[OfficerLink]:
    return (
        OfficerLink.objects.filter(officer__player=viewer.user) if viewer.role else OfficerLink.objects.none()
    )


@dataclass
class Sitting:
    """One viewer at one combat."""

    viewer: Viewer
    engagement: Engagement
    combat: Combat

    @classmethod
    def at(cls, viewer: Viewer, engagement: int) -> "Sitting":
        found = get_object_or_404(visible_engagements(viewer), pk=engagement)
        return cls(viewer, found, Combat.model_validate(found.state))

    @cached_property
    def seat(self) -> Seat:
        if self.viewer.is_gm:
            return GM
        links = _own_links(self.viewer).filter(engagement=self.engagement)
        return Seat(officers=list(links.values_list("key", flat=True)))

    def fleet_ships(self) -> dict[str, ShipLink]:
        """By key, those in the combat that the viewer may know for what they are."""
        links = self.engagement.ship_links.filter(
            scope.on_visible_ships(self.viewer), key__in=[ship.key for ship in self.combat.ships]
        )
        sides = self.combat.sides_of(self.seat)
        return {
            link.key: link
            for link in links.select_related("ship")
            if self.seat.gm or not link.disguised or self.combat.ship(link.key).side in sides
        }

    def record(self) -> int | None:
        record = self.engagement.record_id
        return record if record and scope.visible_records(self.viewer).filter(pk=record).exists() else None
