"""Rolling a draft's rows, by the GM or by a ship's player. A row's dice are rolled once, and kept."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.writing import locked, once
from events.turns import scope
from events.turns.judging import Verdict, verdicts_on
from events.turns.models import Row, Turn
from events.turns.scope import RowFilter
from rulebook.dice import Dice, Generator
from rulebook.refusal import Refusal
from rulebook.starfleet.cup import Cup
from ships import bulk
from ships.ledger import codec
from ships.ledger.write import SYSTEM_DICE
from ships.models import Ship

NOT_READY = "This cannot be rolled just now. Ask your GM to look at it."


class RowFault(Refusal):
    def __init__(self, row: Row, cause: str) -> None:
        super().__init__(f"{row}: {cause}")
        self.context = {"row": row.number, "ship": row.ship_id}


def roll_row(viewer: Viewer, turn: int, number: int, dice: Sequence[int] = ()) -> None:
    """A row that is rolled already keeps its result."""

    def write() -> int:
        row = scope.get_row(viewer, turn, number)
        if row.rolled and dice:
            raise RowFault(row, "It is rolled already, and its dice are kept.")
        if not row.rolled:
            settle_one(viewer, row, dice)
        return row.pk

    once(viewer, write)


def roll_rows(viewer: Viewer, turn: int, wanted: RowFilter, generator: Generator = SYSTEM_DICE) -> int:
    """Roll the matching rows, less those that are rolled, handed over or at fault. Returns how many."""

    def write() -> int:
        draft = scope.get_draft(viewer, turn)
        rows = list(scope.rows_of(draft, wanted).filter(roll=None, handed=False))
        return sum(not each.fault for each in _settle(viewer, draft, rows, (), generator))

    return once(viewer, write)


def roll_handed(viewer: Viewer, row: int) -> None:
    """A player's roll. Sending it again, from anywhere, changes nothing."""
    viewer.require(Role.PLAYER)
    with locked(viewer.campaign):
        found = get_object_or_404(scope.handed_rows(viewer), pk=row)
        # The cause could give away another row of the draft.
        if not found.rolled and _settle(viewer, found.turn, [found], (), SYSTEM_DICE)[0].fault:
            raise Refusal(NOT_READY)


def hand_row(viewer: Viewer, turn: int, number: int, *, handed: bool) -> None:
    """Hand a row to its ship's players, or take it back."""
    with locked(viewer.campaign):
        row = scope.get_row(viewer, turn, number)
        if handed and not row.handed:
            if row.rolled:
                raise RowFault(row, "It is rolled already.")
            if not played_ships(viewer).filter(pk=row.ship_id).exists():
                raise RowFault(row, "She has no player. Give her one under Edit details on her profile.")
        Row.objects.filter(pk=row.pk).update(handed=handed)


def hand_rows(viewer: Viewer, turn: int, wanted: RowFilter) -> int:
    """Hand over every matching row that is not rolled and whose ship has a player. Returns how many."""

    def write() -> int:
        rows = scope.rows_of(scope.get_draft(viewer, turn), wanted)
        return rows.filter(roll=None, handed=False, ship__in=played_ships(viewer)).update(handed=True)

    return once(viewer, write)


def played_ships(viewer: Viewer) -> QuerySet[Ship, int]:
    members = viewer.campaign.memberships.values("user")
    return viewer.campaign.ships.filter(players__in=members).values_list("pk", flat=True)


def settle_one(viewer: Viewer, row: Row, dice: Sequence[int]) -> None:
    """Roll whatever a row lacks, or refuse."""
    if fault := _settle(viewer, row.turn, [row], dice, SYSTEM_DICE)[0].fault:
        raise RowFault(row, fault)


def _settle(
    viewer: Viewer, turn: Turn, rows: list[Row], typed: Sequence[int], generator: Generator
) -> list[Verdict]:
    verdicts = verdicts_on(viewer, turn, rows, {row.number: typed for row in rows}, generator)
    settled = []
    for each in verdicts:
        if each.account and each.account.facts.test and not each.fault:
            rolls = [*codec.load_rolls(each.row.dice), *each.account.rolls.values()]
            # The d2 is rolled even if no point falls at random, since an edit or the ledger may yet make one.
            cup = Cup(Dice(generator), rolls)
            cup.die("point", 2)
            kept = codec.dump_rolls(list(dict.fromkeys([*rolls, *cup.rolls])))
            roller = each.row.rolled_by or viewer.name
            settled.append((kept, each.account.facts.test.roll, each.target, roller, each.row.pk))
    bulk.update(Row, ("dice", "roll", "target", "rolled_by"), settled)
    return verdicts
