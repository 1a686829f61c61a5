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
from events.models import BattleDraft
from events.orders import Battle
from rulebook.refusal import Refusal
from ships import keys
from ships.chain import chain_order, in_line, officers_of
from ships.ledger.posting import Line
from ships.listing import Listing
from ships.models import Officer
from ships.models.fleet import ship_label
from ships.orders.base import Appointee
from ships.selection import Muster

WHOLE_ROW = "ship"


@dataclass(slots=True)
class Row:
    ship: int
    name: str
    registry: str
    ground: bool
    cells: dict[str, str]
    listing: Listing | None = None
    """Her figures on the day of the battle."""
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
    heading = Heading()
    for name, reader in (("date", DayField(required=False)), ("link", LinkField())):
        try:
            setattr(heading, name, reader.clean(getattr(draft, name)))
        except forms.ValidationError as error:
            heading.problems.append(f"The {name}: {error.messages[0]}")
    return heading


def read_rows(viewer: Viewer, draft: BattleDraft, since: int = -1, also: Collection[int] = ()) -> list[Row]:
    """In the grid's order: every row, or those changed after revision `since` and `also` some ships'."""
    stored = draft.rows.filter(Q(revision__gt=since) | Q(ship__in=also)).order_by("pk")
    columns = ("ship", "ship__name", "ship__registry", "ship__ground", "cells")
    rows = [Row(*values) for values in stored.values_list(*columns)]
    muster = Muster(viewer, [row.ship for row in rows], read_heading(draft).date)
    for row in rows:
        row.listing = muster.listings.get(row.ship)
        for column in ("side", "destroyed", "casualties", *(() if row.ground else ("fate",))):
            row.read(column)
        if obstacle := muster.obstacle(row.ship, row.order()):
            row.problems[WHOLE_ROW] = obstacle
    bereft = [row for row in rows if row.needs_successor]
    officers = officers_of([row.ship for row in bereft])
    for row in bereft:
        _read_successor(row, officers[row.ship], viewer.campaign.acting_method)
    return rows


def _read_successor(row: Row, officers: list[Officer], usual_method: str) -> None:
    row.chain = sorted((each for each in officers if in_line(each, row.ship)), key=chain_order)
    name = row.read("successor")
    if keys.plain(name) in cells.NOBODY or not (name or row.chain):
        return
    known = _called(name, [*row.chain, *officers]) if name else row.chain[0]
    details: dict[str, Any] = {"id": known.pk} if known else {"name": name, "rank": row.read("rank")}
    if not (known or details["rank"]):
        row.problems.setdefault("rank", f"{name} is not one of her officers. Give a rank to make a new one.")
    # An officer who has commanded before resumes their skill, so no method or die applies.
    if known is None or known.skill is None:
        method = row.values["method"] = row.read("method") or usual_method
        details |= {"executive": True, "method": "roll"} if method == cells.EXECUTIVE else {"method": method}
        if method != ActingMethod.GRADE:
            row.read("dice")
    row.successor = Appointee(**details)


def _called(name: str, officers: list[Officer]) -> Officer | None:
    key = keys.natural(name)
    return next((each for each in officers if key in (each.name_key, keys.natural(str(each)))), None)
