from ships.models.fleet import BUILDING, STRUCK, Officer, Ship, ShipClass, TaskForce
from ships.models.ledger import Entry, Kind, Record, Shift, State

__all__ = [
    "BUILDING",
    "STRUCK",
    "Entry",
    "Kind",
    "Officer",
    "Record",
    "Shift",
    "Ship",
    "ShipClass",
    "State",
    "TaskForce",
]
