"""The places from which a viewer can act."""

from dataclasses import dataclass

from rulebook.bridge.offers import Offer, offers
from rulebook.bridge.state import Officer, Ship
from tabletop.bridge.access import Sitting


@dataclass
class Station:
    ship: Ship
    officer: Officer | None
    """None for a GM who runs the whole ship."""

    @property
    def key(self) -> str:
        return (self.officer or self.ship).key

    def offers(self, sitting: Sitting) -> list[Offer]:
        return offers(sitting.combat, sitting.seat, self.ship, self.officer)


def stations(sitting: Sitting) -> list[Station]:
    return [
        Station(ship, officer)
        for ship in sitting.combat.ships
        for officer in (None, *ship.officers)
        if sitting.seat.speaks_for([officer.key] if officer else [])
    ]


def choose_station(sitting: Sitting, own: list[Station], wanted: str) -> Station | None:
    """The one asked for; otherwise one on the ship that is acting; otherwise the first."""
    acting = [station for station in own if station.ship is sitting.combat.acting]
    asked = [station for station in own if station.key == wanted]
    return next(iter(asked or acting or own), None)
