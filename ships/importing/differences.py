"""What a row would change about a ship that is in the fleet already."""

import datetime
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaigns.wording import day, number
from rulebook.starfleet import gains, skills
from rulebook.starfleet.facts import Fate
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import Status
from ships.exporting.tables import chair, yes_or_no
from ships.importing.arrivals import Defaults, is_uncommanded
from ships.importing.columns import FIELDS
from ships.importing.matching import Known, key_of
from ships.importing.rows import Row
from ships.ledger.posting import Line
from ships.listing import Listing
from ships.models import BUILDING
from ships.orders.base import Appointee, Order
from ships.orders.command import Change, ChangeOfCommand, Promote
from ships.orders.crew import Adjust
from ships.orders.service import ChangeOfFaction, ChangeOfStatus, Shakedown

TEXTS = ("name", "registry", "ship_class", "task_force", "link", "story", "notes")
SKILLS = ("crew_skill", "command_skill")
FIGURES = (
    *SKILLS,
    "complement",
    "aboard",
    "status",
    "ended",
    "commander",
    "rank",
    "chair",
    "faction",
    "shakedown",
)
LONGEST_CELL = 32_767
"""A workbook cuts a story here."""


class Difference(NamedTuple):
    field: str
    before: str
    after: str

    @property
    def label(self) -> str:
        return FIELDS[self.field].label


@dataclass(slots=True)
class Revision:
    differences: list[Difference] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    as_of: datetime.date | None = None

    def differ(self, name: str, before: Any, after: Any) -> None:
        self.differences.append(Difference(name, _shown(before), _shown(after)))


def stored(value: Any) -> Any:
    """As a trace holds it."""
    return value.isoformat() if isinstance(value, datetime.date) else value


def news(row: Row, ship: Known, columns: list[str], *, exported: bool) -> dict[str, Any]:
    """The row's values, less those that an earlier import gave: play may have moved on from them.

    An empty cell says nothing, except that in the campaign's own export it clears a text.
    """
    if exported:
        return {name: "" for name in TEXTS if name in columns} | row.values
    fresh = {name: value for name, value in row.values.items() if stored(value) != ship.said.get(name)}
    return fresh | {name: row.values[name] for name in SKILLS if name in row.values and "computed" in fresh}


def revise_details(row: Row, ship: Known, fresh: dict[str, Any], *, exported: bool) -> Revision:
    revision, today = Revision(), ship.today
    plans = ("commissioned", "complement") if today.status == BUILDING else ()
    for name in (*TEXTS, "hidden", *plans):
        before = ship.texts[name] if name in ship.texts else getattr(today, name)
        if name in fresh and not _same(name, before, fresh[name], exported):
            revision.details[name] = stored(fresh[name])
            revision.differ(name, before, fresh[name])
    fixed = ("ground", "faction") if plans else ("ground", "commissioned")
    for name in fixed:
        if name in fresh and fresh[name] != getattr(today, name):
            row.note(
                f"{FIELDS[name].label} is {_shown(getattr(today, name))}, not {_shown(fresh[name])}. "
                "An import does not change that: set it in her commissioning."
            )
    return revision


def comparing_day(row: Row, ship: Known, fresh: dict[str, Any], defaults: Defaults) -> datetime.date | None:
    """The day that the row describes, if it says anything new that the ledger holds."""
    if fresh.keys().isdisjoint(FIGURES):
        return None
    date: datetime.date | None = row.values.get("computed")
    if date is None and any(name in fresh for name in SKILLS):
        if (date := defaults.options.computed) is None:
            if any(name in fresh and fresh[name] != getattr(ship.today, name) for name in SKILLS):
                row.asks = "computed"
            return defaults.today
        date = max(date, ship.today.commissioned or date)
    defaults.check_past(row, "computed", date, "Her skills were computed")
    return date or defaults.today


class Figures:
    """Adds to a revision the entries that bring a ship, as she was on one day, to what the row says."""

    def __init__(
        self, row: Row, fresh: dict[str, Any], then: Listing, revision: Revision, defaults: Defaults
    ) -> None:
        self.row, self.fresh, self.then, self.revision, self.defaults = row, fresh, then, revision, defaults

    def revise(self) -> None:
        then, fresh = self.then, self.fresh
        if self._differs("faction"):
            self._order(ChangeOfFaction(ship=then.id, faction=self.defaults.factions[fresh["faction"]]))
        cruise = False
        if then.shakedown and fresh.get("shakedown") is False:
            self.row.note(
                "Her shakedown is recorded. An import does not take it back: void it in her ledger."
            )
        elif cruise := self._differs("shakedown"):
            self._order(Shakedown(ship=then.id))
        self._adjust(cruise=cruise, same_commander=not self._command())
        self._status()

    def _differs(self, name: str) -> bool:
        before = getattr(self.then, name)
        if differs := self.fresh.get(name, before) != before:
            self.revision.differ(name, before, self.fresh[name])
        return bool(differs)

    def _order(self, order: Order, date: datetime.date | None = None) -> None:
        self.revision.lines.append(Line(order, date or self.revision.as_of))

    def _command(self) -> bool:
        """Whether the chair changes hands."""
        then, fresh, options = self.then, self.fresh, self.defaults.options
        seat, name = fresh.get("chair", chair(then)), fresh.get("commander", then.commander)
        if is_uncommanded(self.row, fresh) and then.commander:
            self.revision.differ("commander", then.commander, None)
            self._order(ChangeOfCommand(ship=then.id, kind=Change.LEAVE, fate=Fate.RELIEVED))
            return True
        if name and key_of(name, "") != key_of(then.commander or "", ""):
            self.revision.differ("commander", then.commander, name)
            # Putting a name to a nameless captain is no reason to roll again.
            skill = fresh.get(
                "command_skill", then.command_skill if then.commander == options.captain else None
            )
            rank = self.row.values.get("rank", options.rank)
            for figure, value in (("rank", rank), ("command_skill", skill or "rolled")):
                if value != getattr(then, figure):
                    self.revision.differ(figure, getattr(then, figure), value)
            kind = Change.ACTING if self.row.values.get("chair") == "acting" else Change.ASSIGNED
            self._order(
                ChangeOfCommand(ship=then.id, kind=kind, officer=Appointee(name=name, rank=rank, skill=skill))
            )
            return True
        if then.commander_id and self._differs("rank"):
            self._order(Promote(ship=then.id, officer=Appointee(id=then.commander_id), rank=fresh["rank"]))
        if then.commander and seat != chair(then):
            if then.acting:
                self.revision.differ("chair", chair(then), seat)
                self._order(ChangeOfCommand(ship=then.id, kind=Change.CONFIRM))
            else:
                self.row.refuse("chair", f"{then.commander} is her captain, and cannot also be acting.")
        return False

    def _adjust(self, *, cruise: bool, same_commander: bool) -> None:
        then, fresh, changes = self.then, self.fresh, {}
        for name, gain in zip(SKILLS, (gains.SHAKEDOWN.crew, gains.SHAKEDOWN.command), strict=True):
            if name in fresh and (same_commander or name == "crew_skill"):
                self._differs(name)
                reached = skills.bounded((getattr(then, name) or 0) + gain * cruise)
                changes[name.removesuffix("_skill")] = fresh[name] - reached
        for name in ("complement", "aboard"):
            if self._differs(name):
                changes[name] = fresh[name] - getattr(then, name)
        if any(changes.values()):
            self._order(Adjust(ship=then.id, **changes))

    def _status(self) -> None:
        if "status" not in self.fresh and "ended" not in self.fresh:
            return
        status, ended = self.defaults.status(self.row), self.row.values.get("ended")
        self.defaults.check_past(self.row, "ended", ended, "She left service")
        if status == BUILDING:
            self.row.refuse("status", "She is commissioned already. Void that to have her building again.")
        elif status and status != self.then.status:
            self.revision.differ("status", self.then.status, f"{status} on {day(ended)}" if ended else status)
            self._order(ChangeOfStatus(ship=self.then.id, status=Status(status)), ended)


def _same(name: str, before: Any, after: Any, exported: bool) -> bool:
    if not isinstance(after, str):
        return bool(before == after)
    was = (before or "").replace("\r\n", "\n").replace("\r", "\n").strip()
    if name in ("name", "ship_class", "task_force") and not exported:
        return key_of(was, "") == key_of(after, "")
    if name == "registry" and not exported:
        return key_of("", was) == key_of("", after)
    return was == after or (
        len(after) > LONGEST_CELL - 1000 and len(was) > len(after) and was.startswith(after)
    )


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return yes_or_no(value)
    if isinstance(value, Rank):
        return value.short
    if isinstance(value, int):
        return number(value)
    return day(value) if isinstance(value, datetime.date) else value or "none"
