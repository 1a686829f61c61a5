"""What a draft's rows come to. The code that publishes them is run, and its transaction rolled back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from campaigns.access import Viewer
from campaigns.wording import number
from events.orders import Event
from events.turns import scope
from events.turns.models import Row, Turn
from rulebook.dice import Generator
from rulebook.refusal import Refusal
from rulebook.starfleet import percentile, targets
from rulebook.starfleet.facts import Facts, Tested
from ships.accounts import Account, accounts
from ships.ledger import codec
from ships.ledger.book import StoredEntry
from ships.ledger.posting import Line, Posting
from ships.ledger.preview import doubts, rehearsal
from ships.ledger.refusals import explain
from ships.ledger.replay import NewEntry
from ships.ledger.staging import Staged
from ships.models import Kind
from ships.orders.base import Scene

AFTERMATH = ("casualties", "casualty_percent", "fate", "successor", "destroyed")


class NoDice:
    """Showing and publishing a draft use the dice that its rows have, and never roll another."""

    def randint(self, a: int, b: int, /) -> int:
        raise Refusal("The successor's skill now needs other dice. Save the row again to roll them.")


NO_DICE = NoDice()


class Unrolled(Event):
    """Holds a row's place in the fold, to learn its target. It changes nothing."""

    def facts(self, scene: Scene) -> Facts:
        terms = self.terms(scene.campaign)
        return Facts(test=Tested(terms, targets.target(scene.standing, terms), roll=0))


@dataclass(slots=True)
class Verdict:
    row: Row
    order: Event
    target: int | None = None
    account: Account | None = None
    """The entry that publishing would make, once the row is rolled."""
    fault: str = ""

    @property
    def chance(self) -> Fraction | None:
        return None if self.target is None else percentile.chance(self.target)

    @property
    def faces(self) -> tuple[int, ...]:
        return next((roll.faces for roll in codec.load_rolls(self.row.dice) if roll.purpose == "test"), ())

    @property
    def change(self) -> str:
        """How the target has moved since the row was rolled or last edited, if it has."""
        was, now, roll = self.row.target, self.target, self.row.roll
        if was is None or now is None or roll is None or was == now:
            return ""
        turned = f", so it now {'passes' if roll <= now else 'fails'}" * ((roll <= was) != (roll <= now))
        return (
            f"The ledger or an earlier row has changed since this was rolled: "
            f"the target was {number(was)} and is {number(now)}{turned}."
        )


@dataclass(slots=True)
class Judgement:
    verdicts: list[Verdict]
    rewrites_history: bool = False
    doubts: list[Account] = field(default_factory=list)
    """Recorded Tests, later than some row, whose outcome would now differ."""


def order_of(row: Row, kind: type[Event] = Event) -> Event:
    return kind.model_validate({**row.inputs, "ship": row.ship_id})


def posting_of(turn: Turn, verdicts: Sequence[Verdict], *, move_calendar: bool) -> Posting:
    lines = [
        Line(each.order, row.date, row.title, row.story, rolled=codec.load_rolls(row.dice))
        for each in verdicts
        for row in [each.row]
    ]
    return Posting(
        Kind.TURN, lines, turn.date, turn.title, turn.story, turn.link, move_calendar=move_calendar
    )


def judge(
    viewer: Viewer,
    turn: Turn,
    rows: Sequence[Row],
    rolling: Mapping[int, Sequence[int]] | None = None,
    generator: Generator = NO_DICE,
) -> Judgement:
    """`rows` must hold all of each ship's. `rolling` maps the numbers of those to roll to typed faces."""
    rolling = rolling or {}
    verdicts = [
        Verdict(row, order_of(row, Event if row.rolled or row.number in rolling else Unrolled))
        for row in rows
    ]
    counted = [each for each in verdicts if not each.row.aside]
    if not counted:
        return Judgement(verdicts)
    posting = posting_of(turn, counted, move_calendar=True)
    for line, each in zip(posting.lines, counted, strict=True):
        line.dice = rolling.get(each.row.number, ())

    def note_fault(step: StoredEntry | NewEntry, refusal: Refusal) -> None:
        new = isinstance(step, NewEntry)
        culprit = counted[step.position] if new else _culprit(counted, step)
        culprit.fault = culprit.fault or explain(refusal, getattr(step, "id", None))[0]

    with rehearsal(viewer):
        staged = Staged(Viewer.console(viewer.campaign), posting)
        replay = staged.replay(generator, note_fault)
        for position, planned in replay.planned.items():
            counted[position].target = planned.facts.test.target.number if planned.facts.test else None
        rolled = [place for place in replay.planned if not isinstance(counted[place].order, Unrolled)]
        told = accounts(staged.entry(place, replay.planned[place]) for place in rolled)
        for place, account in zip(rolled, told, strict=True):
            account.entry.ship, counted[place].account = counted[place].row.ship, account
        return Judgement(verdicts, staged.rewrites_history, doubts([replay]))


def verdicts_on(
    viewer: Viewer,
    turn: Turn,
    rows: Collection[Row],
    rolling: Mapping[int, Sequence[int]] | None = None,
    generator: Generator = NO_DICE,
) -> list[Verdict]:
    """On some rows, each judged after whichever other rows of her ship come first."""
    numbers = [row.number for row in rows]
    others = scope.rows_of(turn).filter(ship__in={row.ship_id for row in rows}).exclude(number__in=numbers)
    together = sorted([*rows, *others], key=lambda row: row.number)
    found = {each.row.number: each for each in judge(viewer, turn, together, rolling, generator).verdicts}
    return [found[each] for each in numbers]


def _culprit(verdicts: list[Verdict], blocked: StoredEntry | NewEntry) -> Verdict:
    """The row most likely to have made a recorded entry impossible."""
    return max(
        verdicts,
        key=lambda each: (
            each.row.day < blocked.date and any(name in each.row.inputs for name in AFTERMATH),
            each.row.ship_id == blocked.ship,
            each.order.moves_officers(),
            each.row.day,
        ),
    )
