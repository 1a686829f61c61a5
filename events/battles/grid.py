"""A draft's rows, read against the fleet: each gives an order, or says which of its cells is wrong."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.access import Viewer
from campaigns.fields import DayField, LinkField
from campaigns.models import ActingMethod
from events.battles import cells
from events.battles.recorded import Recorded, recorded
from events.models import BattleDraft
from events.orders import Battle
from rulebook.refusal import Refusal
from rulebook.starfleet.ranks import split_rank
from ships import keys
from ships.chain import line_of
from ships.forms.appointee import ranked
from ships.ledger.past import officers_on
from ships.ledger.posting import Line
from ships.models import Officer, State
from ships.models.fleet import ship_label
from ships.muster import Muster
from ships.orders.base import Appointee

WHOLE_ROW = "ship"
OUTDATED = "The battle has been amended or voided since this draft was begun. Discard it, and begin again."


@dataclass(slots=True)
class Row:
    ship: int
    name: str
    registry: str
    ground: bool
    cells: dict[str, str]
    aboard: int | None = None
    """As she goes into the battle, like `commander`. None if she is not in commission then."""
    commander: str | None = None
    recorded: Recorded | None = None
    """Her part in the battle that the draft amends."""
    values: dict[str, Any] = field(default_factory=dict)
    """What each cell that applies to her means. The others keep their text, but are not shown or read."""
    problems: dict[str, str] = field(default_factory=dict)
    """By column, or under WHOLE_ROW."""
    chain: list[Officer] = field(default_factory=list)
    successor: Appointee | None = None

    @property
    def label(self) -> str:
        return ship_label(self.ship, self.name, self.registry)

    @property
    def needs_successor(self) -> bool:
        return bool(self.values.get("fate")) and not self.values["destroyed"]

    def read(self, column: str) -> Any:
        try:
            self.values[column] = cells.READERS[column](self.cells.get(column, ""))
        except Refusal as refusal:
            self.values[column], self.problems[column] = None, str(refusal)
        return self.values[column]

    @property
    def changed(self) -> bool:
        """Whether an amendment alters her part in the battle."""
        return self.recorded is not None and self.order() != self.recorded.order

    def order(self) -> Battle:
        """With any cell that cannot be read left out."""
        values = self.values
        return Battle(
            ship=self.ship,
            side=values["side"],
            destroyed=bool(values["destroyed"]),
            fate=values.get("fate"),
            successor=self.successor,
            **values["casualties"] or {},
        )

    def line(self) -> Line:
        return Line(self.order(), dice=self.values.get("dice") or ())


@dataclass(slots=True)
class Heading:
    date: datetime.date | None = None
    link: str = ""
    problems: list[str] = field(default_factory=list)


def read_heading(draft: BattleDraft) -> Heading:
    heading = Heading(draft.amends.date if draft.amends else None)
    for name, reader in (("date", DayField(required=False)), ("link", LinkField())):
        try:
            setattr(heading, name, reader.clean(getattr(draft, name)) or getattr(heading, name))
        except forms.ValidationError as error:
            heading.problems.append(f"The {name}: {error.messages[0]}")
    if draft.amends and draft.amends.state != State.LIVE and not draft.record_id:
        heading.problems.append(OUTDATED)
    return heading


def read_rows(viewer: Viewer, draft: BattleDraft, since: int = -1, also: Collection[int] = ()) -> list[Row]:
    """In the grid's order: every row, or those changed after revision `since` and `also` some ships'."""
    stored = draft.rows.filter(Q(revision__gt=since) | Q(ship__in=also)).order_by("pk")
    columns = ("ship", "ship__name", "ship__registry", "ship__ground", "cells")
    rows = [Row(*values) for values in stored.values_list(*columns)]
    before = recorded(draft.amends_id, [row.ship for row in rows]) if draft.amends_id else {}
    day = read_heading(draft).date or viewer.campaign.date
    muster = Muster(viewer, [row.ship for row in rows if row.ship not in before], day)
    for row in rows:
        for column in ("side", "destroyed", "casualties", *(() if row.ground else ("fate",))):
            row.read(column)
        # A muster would count the battle itself against her, so the ledger alone checks such a row.
        if part := before.get(row.ship):
            row.recorded, row.aboard, row.commander = part, part.aboard, part.commander
            continue
        if (listing := muster.listings.get(row.ship)) and listing.standing:
            row.aboard, row.commander = listing.aboard, listing.commander
        if obstacle := muster.obstacle(row.ship, row.order()):
            row.problems[WHOLE_ROW] = obstacle
    bereft = [row for row in rows if row.needs_successor]
    officers = officers_on(viewer.campaign, [row.ship for row in bereft], day, draft.amends)
    for row in bereft:
        _read_successor(row, officers[row.ship], viewer.campaign.acting_method)
    return rows


def _read_successor(row: Row, officers: list[Officer], usual_method: str) -> None:
    row.chain = line_of(officers, row.ship)
    part = row.recorded
    if part and part.successor:
        row.chain = [part.successor, *(each for each in row.chain if each != part.successor)]
    name = row.read("successor")
    known = _called(name, [*row.chain, *officers]) if name else next(iter(row.chain), None)
    if known is None and (not name or keys.plain(name) in cells.NOBODY):
        return
    if part and known and known == part.successor:
        row.successor = _same_successor(row, part)
        return
    details: dict[str, Any] = {"id": known.pk} if known else ranked({"name": name, "rank": row.read("rank")})
    if not (known or details["rank"]):
        row.problems.setdefault("rank", f"{name} is not one of her officers. Give a rank to make a new one.")
    # An officer who has commanded before resumes their skill, so no method or die applies.
    if known is None or known.skill is None:
        method = row.values["method"] = row.read("method") or usual_method
        details |= _appointed_by(method)
        if method != ActingMethod.GRADE:
            row.read("dice")
    row.successor = Appointee(**details)


def _same_successor(row: Row, part: Recorded) -> Appointee:
    """The appointment as it was recorded, unless the method has been changed."""
    who = part.order.successor
    assert who is not None
    if not part.method:
        return who
    method = row.values["method"] = row.read("method") or part.method
    return who if method == part.method else Appointee(id=who.id, rank=who.rank, **_appointed_by(method))


def _appointed_by(method: str) -> dict[str, Any]:
    return {"executive": True, "method": "roll"} if method == cells.EXECUTIVE else {"method": method}


def _called(name: str, officers: list[Officer]) -> Officer | None:
    """With or without a rank."""
    spellings = (keys.natural(name), keys.natural(split_rank(name)[1]))
    return next((each for key in spellings for each in officers if each.name_key == key), None)
