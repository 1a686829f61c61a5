"""Officers as a reader sees them: where each serves now, and the entries of their time in command."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.db.models import Q, QuerySet
from pydantic import BaseModel

from campaigns.access import Viewer
from campaigns.api.schema import Id, Label
from ships import keys, scope
from ships.accounts import Account, accounts
from ships.chain import in_line, officers_of
from ships.history import History, with_records
from ships.listing import Listing, listings
from ships.models import Entry, Officer, Ship, State


class OfficerFilter(BaseModel):
    q: Label = ""
    show: Literal["commanding", "free", "dead", "mine"] | None = None
    ship: Id | None = None
    sort: Literal["name", "-name", "rank", "-rank"] = "name"


@dataclass(slots=True)
class Duty:
    officer: Officer
    post: str
    ship: Listing | None
    skill: int | None


class Officers:
    """Slice it for Duties."""

    def __init__(self, viewer: Viewer, wanted: OfficerFilter) -> None:
        self._viewer = viewer
        seen = scope.on_visible_ships(viewer, "holds")
        shows = {
            "commanding": Q(holds__isnull=False) & seen,
            "free": Q(dead=False) & (Q(holds=None) if viewer.is_gm else Q(holds=None) | ~seen),
            "dead": Q(dead=True) & scope.on_visible_ships(viewer, "last_ship"),
            "mine": Q(player=viewer.user, player__isnull=False),
        }
        found = scope.listed_officers(viewer).filter(shows.get(wanted.show or "", Q()))
        for word in keys.natural(wanted.q).split():
            found = found.filter(name_key__contains=word)
        if wanted.ship:
            # As a list of ids, or the database would test every officer of the campaign in order of name.
            known = officers_of(listings(viewer, [wanted.ship]))[wanted.ship]
            found = found.filter(
                pk__in=[each.pk for each in known if wanted.ship in (each.ship_id, each.holds_id)]
            )
        self._rows = found.defer("story").order_by(wanted.sort.replace("name", "name_key"), "name_key", "pk")

    def count(self) -> int:
        return self._rows.count()

    def __getitem__(self, window: slice) -> list[Duty]:
        return duties(self._viewer, list(self._rows[window]))


def duties(viewer: Viewer, officers: Sequence[Officer]) -> list[Duty]:
    wanted = {ship for officer in officers for ship in (officer.ship_id, officer.last_ship_id) if ship}
    ships = listings(viewer, wanted)
    return [_duty(officer, ships) for officer in officers]


def _duty(officer: Officer, ships: dict[int, Listing]) -> Duty:
    last = ships.get(officer.last_ship_id or 0)
    # Whatever befell them on a ship that the viewer cannot see stays unsaid.
    skill = officer.skill if last else None
    if last and officer.dead:
        return Duty(officer, "Killed", last, skill)
    if last and officer.holds_id:
        if last.commander_id != officer.pk:
            return Duty(officer, "Captain, away", last, skill)
        return Duty(officer, "Acting captain" if last.acting else "Captain", last, last.command_skill)
    if in_line(officer, officer.ship_id) and officer.ship_id in ships:
        return Duty(
            officer, "First officer" if officer.executive else "Officer", ships[officer.ship_id], skill
        )
    return Duty(officer, "Former captain" if last else "Unassigned", last, skill)


class CareerHistory:
    """Slice it for the Accounts of an officer's time in command, newest first."""

    def __init__(self, viewer: Viewer, officer: Officer) -> None:
        served = officer.entries.filter(scope.on_visible_ships(viewer)).values("ship")
        theirs = Q(officer=officer) | Q(commander_before=officer) | Q(commander=officer)
        self._stored: QuerySet[Entry] = Entry.objects.filter(theirs, ship__in=served, state=State.LIVE)
        self._pending: list[Entry] = []
        held: QuerySet[Ship] = scope.visible_ships(viewer).filter(pk=officer.holds_id or 0, commander=officer)
        for ship in held if officer.holds_id else ():
            self._pending = History(ship, viewer.campaign.date).pending[::-1]
        if self._pending:
            self._stored = self._stored.exclude(record=None, date__gte=self._pending[-1].date)

    def count(self) -> int:
        return self._stored.count() + len(self._pending)

    def __getitem__(self, window: slice) -> list[Account]:
        start, stop = (max(0, edge - len(self._pending)) for edge in (window.start, window.stop))
        stored = with_records(self._stored).select_related("ship").order_by(*Entry.NEWEST_FIRST)
        return accounts([*self._pending[window], *stored[start:stop]])
