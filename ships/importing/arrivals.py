"""How a ship that has no ledger yet enters the fleet."""

import datetime
from dataclasses import dataclass
from typing import Any

from campaigns.access import Viewer
from campaigns.tables import Factions
from campaigns.wording import day
from rulebook.starfleet import gains, skills
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import IN_SERVICE, Status
from ships import keys
from ships.fleet import class_complements
from ships.importing.columns import FIELDS
from ships.importing.options import Options
from ships.importing.rows import Row
from ships.ledger.posting import Line
from ships.models import BUILDING
from ships.orders.base import Appointee
from ships.orders.service import ChangeOfStatus, Commission, Opening, Shakedown


@dataclass(slots=True)
class Arrival:
    status: str
    commissioned: datetime.date | None
    complement: int
    aboard: int
    faction: int
    ground: bool
    commander: str | None
    rank: Rank
    acting: bool = False
    crew_skill: int | None = None
    command_skill: int | None = None
    computed: datetime.date | None = None
    """None if both skills are rolled."""
    shakedown: bool = False
    ended: datetime.date | None = None
    """When she left service, if that is later than her first entry."""
    januaries: int = 0

    def today(self, skill: int) -> int:
        return skills.bounded(skill + self.januaries)

    def lines(self, ship: int) -> list[Line]:
        if self.status == BUILDING or self.commissioned is None:
            return []
        captain = self.commander and Appointee(name=self.commander, rank=self.rank, skill=self.command_skill)
        start: dict[str, Any] = {"ship": ship, "faction": self.faction, "complement": self.complement}
        start |= {"ground": self.ground, "captain": captain or None}
        # A rolled shakedown is worth a point, so she must still be in service for it.
        cruise = self.shakedown and not self.computed
        ended = self.ended or (self.commissioned if cruise and self.status not in IN_SERVICE else None)
        status = Status.ACTIVE if ended else Status(self.status)
        if self.computed or self.acting or self.aboard < self.complement or status != Status.ACTIVE:
            first: Commission = Opening(
                **start,
                commissioned=self.commissioned,
                crew_skill=self.crew_skill,
                aboard=self.aboard,
                shakedown=self.shakedown and not cruise,
                status=status,
                acting=self.acting,
            )
        else:
            first = Commission(**start)
        lines = [Line(first, self.computed or self.commissioned)]
        if cruise:
            lines.append(Line(Shakedown(ship=ship), self.commissioned))
        if ended:
            lines.append(Line(ChangeOfStatus(ship=ship, status=Status(self.status)), ended))
        return lines


def is_uncommanded(row: Row, values: dict[str, Any]) -> bool:
    """Whether the row says that nobody commands. It must then name nobody."""
    nobody = values.get("ground") or values.get("chair") == "vacant"
    for name in ("commander", "command_skill"):
        if nobody and name in values:
            why = "A ground unit has no commander" if values.get("ground") else "The chair is vacant"
            row.refuse(name, f"{why}, but the row gives a {FIELDS[name].label}.")
    return bool(nobody)


class Defaults:
    """Completes a row from the GM's defaults, and checks that its cells agree."""

    def __init__(self, viewer: Viewer, options: Options) -> None:
        self.options, self.today = options, viewer.campaign.date
        factions = Factions()
        self.factions = {faction.name: pk for pk, faction in factions.by_id.items()}
        self._faction = factions.get(options.faction if options.faction in factions.by_id else None).pk
        self._classes = class_complements(viewer.campaign)

    def status(self, row: Row) -> str | None:
        """The row's status, which a date of loss may imply."""
        status: str | None = row.values.get("status")
        if ended := row.values.get("ended"):
            if status and (status in IN_SERVICE or status == BUILDING):
                row.refuse("status", f"The ship is {status}, but has a date of loss, {day(ended)}.")
            return status or Status.LOST.value
        return status

    def check_past(self, row: Row, name: str, date: datetime.date | None, what: str) -> None:
        if date and date > self.today:
            row.refuse(
                name,
                f"{what} on {day(date)}, after the campaign's date, {day(self.today)}. "
                "Mend the date, or move the calendar forward.",
            )

    def arrival(self, row: Row, values: dict[str, Any]) -> Arrival:
        options, ground = self.options, values.get("ground", False)
        complement = (
            values.get("complement")
            or self._classes.get(keys.plain(values.get("ship_class", "")))
            or options.complement
        )
        nobody = is_uncommanded(row, values)
        ship = Arrival(
            self.status(row) or Status.ACTIVE.value,
            values.get("commissioned"),
            complement,
            values.get("aboard", complement),
            self.factions.get(values.get("faction", ""), self._faction),
            ground,
            None if nobody else values.get("commander", options.captain),
            values.get("rank", options.rank),
        )
        known = "crew_skill" in values or "command_skill" in values
        computed = values.get("computed", options.computed) if known else None
        if ship.status != BUILDING:
            stated = [date for date in (computed, values.get("ended")) if date]
            ship.commissioned = ship.commissioned or min([options.commissioned or self.today, *stated])
            if ship.commissioned <= self.today:
                if known and computed is None:
                    row.asks = "computed"
                self._serve(row, values, ship, ship.commissioned, computed)
                return ship
            listed = "" if ship.status == Status.ACTIVE else f", not {ship.status}"
            row.note(f"{day(ship.commissioned)} has not come yet, so she is building{listed}.")
        if known:
            row.note("Her skills are left out: a ship that is building has none.")
        ship.status, ship.commander = BUILDING, None if nobody else values.get("commander")
        return ship

    def _serve(
        self,
        row: Row,
        values: dict[str, Any],
        ship: Arrival,
        commissioned: datetime.date,
        computed: datetime.date | None,
    ) -> None:
        ended = values.get("ended")
        self.check_past(row, "ended", ended, "She left service")
        self.check_past(row, "computed", computed, "Her skills were computed")
        if ship.aboard > ship.complement:
            row.refuse(
                "aboard", f"{ship.aboard:,} aboard is more than the complement of {ship.complement:,}."
            )
        for name, what in (("ended", "She left service"), ("computed", "Her skills were computed")):
            if name in values and values[name] < commissioned and (computed or name == "ended"):
                row.refuse(name, f"{what} before she was commissioned, on {day(commissioned)}.")
        if computed:
            ship.computed = max(commissioned, min(computed, ended or computed))
        first = ship.computed or commissioned
        ship.crew_skill, ship.command_skill = values.get("crew_skill"), values.get("command_skill")
        ship.acting = values.get("chair") == "acting"
        ship.shakedown = values.get("shakedown", bool(computed) or self.options.shakedown)
        ship.ended = ended if ended and ended > first else None
        if last := self.today if ship.status in IN_SERVICE else ship.ended:
            ship.januaries = len(gains.januaries_due(gains.first_january(commissioned, after=first), last))
