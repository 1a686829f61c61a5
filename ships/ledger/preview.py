"""What a posting or a void would do. It runs the code that posts, then rolls the transaction back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

from django.db import transaction

from campaigns.access import Viewer
from campaigns.writing import locked
from rulebook.starfleet.cup import Roll
from ships import bulk
from ships.accounts import Account, accounts
from ships.ledger.posting import Posting
from ships.ledger.replay import Replay
from ships.ledger.shifts import Figures, shifts
from ships.ledger.staging import Staged
from ships.ledger.write import stage_void
from ships.models import Entry, Ship
from ships.models.fleet import ship_label

MOST_ACCOUNTS = 10


@dataclass(slots=True)
class Forecast:
    """One ship's figures today. Where dice are still to be rolled, `after` and `most` are their bounds."""

    ship: int
    label: str
    before: Figures
    after: Figures
    most: Figures


@dataclass(slots=True)
class Preview:
    ships: list[Forecast]
    doubts: list[Account]
    """Recorded Tests whose outcome would now differ."""
    rewrites_history: bool = True
    entries: list[Account] = field(default_factory=list)
    """The first few entries that would be made, where they need no dice."""
    to_roll: list[Roll] = field(default_factory=list)
    """The skills that would be rolled, for their formulas. Their faces mean nothing."""
    borrowing: list[str] = field(default_factory=list)
    """Factions for which one of those rolls is on Starfleet's table."""


class StandIn:
    """Not dice at all: always the lowest or the highest face, with the d2 chosen apart."""

    def __init__(self, *, high: bool, point: int) -> None:
        self.used = False
        self._high, self._point = high, point
        # 1 and 99, the best and the worst percentile rolls: twins alone would never end.
        self._d10 = cycle((0, 0, 1) if high else (0, 1))

    def randint(self, a: int, b: int, /) -> int:
        self.used = True
        if (a, b) == (0, 9):
            return next(self._d10)
        return self._point if b == 2 else b if self._high else a


def preview(viewer: Viewer, posting: Posting) -> Preview:
    with rehearsal(viewer):
        staged = Staged(viewer, posting)
        replays = [staged.replay(first := StandIn(high=False, point=1))]
        if first.used:
            others = ((False, 2), (True, 1), (True, 2))
            replays += [staged.replay(StandIn(high=high, point=point)) for high, point in others]
        result = _compare(replays, staged.touched)
        result.rewrites_history = staged.rewrites_history
        entries = []
        for position in range(min(len(staged.lines), MOST_ACCOUNTS)):
            planned = replays[0].planned[position]
            unrolled = [roll for roll in planned.rolls if roll not in replays[-1].planned[position].rolls]
            result.to_roll += [roll for roll in unrolled if roll.basis]
            if not unrolled:
                entries.append(staged.entry(position, planned))
        result.entries = accounts(entries)
        cells = {(roll.basis.faction, roll.purpose) for roll in result.to_roll if roll.basis}
        result.borrowing = sorted(
            {staged.factions.get(cell[0]).name for cell in cells if staged.factions.borrows(*cell)}
        )
        return result


def preview_void(viewer: Viewer, record: int) -> Preview:
    with rehearsal(viewer):
        _, replay, touched = stage_void(viewer, record, "")
        return _compare([replay], touched)


@contextmanager
def rehearsal(viewer: Viewer) -> Iterator[None]:
    """The campaign's lock, in a transaction that is never committed."""
    with locked(viewer.campaign):
        today = viewer.campaign.date
        yield
        viewer.campaign.date = today
        transaction.set_rollback(True)


def _compare(replays: list[Replay], touched: set[int]) -> Preview:
    outcomes = [shifts(replay, touched) for replay in replays]
    forecasts = []
    for batch in bulk.batches({ship for outcome in outcomes for ship in outcome}):
        for ship, *name in (
            Ship.objects.filter(pk__in=batch).order_by("name_key", "pk").values_list("pk", "name", "registry")
        ):
            before = next(outcome[ship][0] for outcome in outcomes if ship in outcome)
            afters = [outcome[ship][1] if ship in outcome else before for outcome in outcomes]
            forecasts.append(
                Forecast(ship, ship_label(ship, *name), before, _bound(afters, min), _bound(afters, max))
            )
    return Preview(forecasts, doubts(replays))


def _bound(afters: list[Figures], pick: Any) -> Figures:
    """Dice decide skills alone, so the other figures are the same in every outcome."""
    known = [after for after in afters if after]
    if not known:
        return None
    skills = [name for name in ("crew", "command") if known[0][name] is not None]
    return known[0] | {name: pick(after[name] for after in known) for name in skills}


def doubts(replays: list[Replay]) -> list[Account]:
    raised = {
        entry.id: cache[-1]
        for replay in replays
        for entry, cache in replay.changed
        if cache[-1] is not None and entry.cache[-1] is None
    }
    found = Entry.objects.select_related("record", "ship").order_by(*Entry.ORDER)
    entries = [entry for batch in bulk.batches(raised) for entry in found.filter(pk__in=batch)]
    for entry in entries:
        entry.doubt = raised[entry.pk]
    return accounts(entries)
