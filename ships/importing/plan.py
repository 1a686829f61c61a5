"""What an import would do, row by row. The preview shows it, and the job posts it."""

import datetime
import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel

from campaigns.access import Viewer
from campaigns.garbage import sparing_collector
from campaigns.wording import plural
from rulebook.refusal import Refusal
from rulebook.starfleet.ranks import Rank
from ships.importing import differences
from ships.importing.arrivals import Arrival, Defaults
from ships.importing.differences import Revision
from ships.importing.grid import Grid
from ships.importing.matching import Known, Matches
from ships.importing.models import Content, Upload
from ships.importing.options import Options
from ships.importing.rows import WHOLE_ROW, Row, Table
from ships.ledger.book import StoredEntry
from ships.ledger.posting import Posting
from ships.ledger.preview import StandIn, rehearsal
from ships.ledger.refusals import explain
from ships.ledger.replay import NewEntry
from ships.ledger.staging import Staged
from ships.listing import listings
from ships.models import BUILDING, Kind, Officer

Verdict = Literal["new", "changed", "unchanged", "problem", "waiting", "skipped"]
Show = Verdict | Literal["noted", "all"]
Progress = Callable[[int, int], None]


@dataclass(slots=True)
class Step:
    row: Row
    ship: Known | None = None
    arrival: Arrival | None = None
    revision: Revision | None = None

    @property
    def verdict(self) -> Verdict:
        if self.row.skipped:
            return "skipped"
        if self.row.problems:
            return "problem"
        if self.row.asks:
            return "waiting"
        if self.ship is None:
            return "new"
        return "changed" if self.revision and self.revision.differences else "unchanged"


class Tally(BaseModel):
    rows: int
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    problem: int = 0
    waiting: int = 0
    skipped: int = 0
    noted: int
    building: int
    januaries: int
    """The January gains that the new ships are due, in all."""


class Plan:
    @sparing_collector()
    def __init__(self, viewer: Viewer, upload: Upload, progress: Progress = lambda done, total: None) -> None:
        self.viewer, self.upload = viewer, upload
        self.options = Options.model_validate(upload.options)
        self.grid = load_grid(upload)
        self._defaults = Defaults(viewer, self.options)
        self.table = Table(self.grid, self.options, upload.mends, list(self._defaults.factions))
        self.steps: list[Step] = []
        skipped = set(upload.skipped)
        for row in self.table.rows():
            row.skipped = row.number in skipped
            if "name" not in self.table.columns:
                row.asks, row.problems = "columns", {}
            self.steps.append(Step(row))
            progress(len(self.steps), len(self.table.body))
        self._judge([step for step in self.steps if "name" in step.row.values and not step.row.skipped])

    def showing(self, show: Show) -> list[Step]:
        if show == "noted":
            return [step for step in self.steps if step.row.notes and not step.row.skipped]
        return [step for step in self.steps if show in ("all", step.verdict)]

    @cached_property
    def to_post(self) -> list[Step]:
        return [step for step in self.steps if step.verdict in ("new", "changed")]

    @cached_property
    def tally(self) -> Tally:
        arrivals = [step.arrival for step in self.to_post if step.arrival]
        return Tally(
            rows=len(self.steps),
            noted=len(self.showing("noted")),
            building=sum(ship.status == BUILDING for ship in arrivals),
            januaries=sum(ship.januaries for ship in arrivals),
            **Counter[str](step.verdict for step in self.steps),
        )

    @cached_property
    def questions(self) -> dict[str, str]:
        """By the option that answers each."""
        asking = [step.row for step in self.steps if step.row.asks and not step.row.skipped]
        counts, first = Counter(row.asks for row in asking), {row.asks: row for row in reversed(asking)}
        return {name: _question(name, first[name], count) for name, count in counts.items()}

    @cached_property
    def seal(self) -> str:
        """The same for two plans only if they would post the same."""
        digest = hashlib.sha256()
        for step in self.to_post:
            told = (step.ship and step.ship.today.id, step.row.values, step.arrival, step.revision)
            digest.update(ascii(told).encode())
        return digest.hexdigest()

    def check(self, previewed: str | None = None) -> None:
        """Refuse unless every row is ready or skipped."""
        if self.questions:
            raise Refusal(" ".join(self.questions.values()))
        if problems := self.showing("problem"):
            row = problems[0].row
            raise Refusal(
                f"{plural(len(problems), 'row has', 'rows have')} a problem to mend or skip. "
                f"Row {row.number:,}: {' '.join(row.problems.values())}"
            )
        if previewed and previewed != self.seal:
            raise Refusal("The fleet or the import has changed since the preview. Check it again.")

    def _judge(self, steps: list[Step]) -> None:
        matches = Matches(self.viewer, [step.row for step in steps], own_ids=self.options.own_ids)
        compared: dict[datetime.date, dict[int, tuple[Step, dict[str, Any]]]] = defaultdict(dict)
        for step in steps:
            row, ship = step.row, matches.ships.get(step.row.number)
            step.ship = ship
            if row.problems or row.asks:
                continue
            if ship is None:
                step.arrival = self._defaults.arrival(row, row.values)
                continue
            exported = row.number in matches.exported
            fresh = differences.news(row, ship, self.table.columns, exported=exported)
            step.revision = differences.revise_details(row, ship, fresh, exported=exported)
            if ship.today.status == BUILDING:
                self._launch(step, ship, step.revision, fresh)
            elif (day := differences.comparing_day(row, ship, fresh, self._defaults)) and not row.problems:
                compared[day][ship.today.id] = step, fresh
        for day, waiting in compared.items():
            self._compare(day, waiting)
        self._rehearse()

    def _launch(self, step: Step, ship: Known, revision: Revision, fresh: dict[str, Any]) -> None:
        """A ship that is building is commissioned by a row that newly gives her a status or a date."""
        if "status" in fresh or ("commissioned" in fresh and "status" not in step.row.values):
            planned = {name: getattr(ship.today, name) for name in ("complement", "ground", "faction")}
            if step.row.values.get("chair") != "vacant" and "commander" not in step.row.values:
                planned |= self._designated.get(ship.today.id, {})
            arrival = self._defaults.arrival(step.row, planned | step.row.values)
            if arrival.status != BUILDING:
                step.arrival, revision.lines = arrival, arrival.lines(ship.today.id)
                revision.differ("status", BUILDING, arrival.status)

    @cached_property
    def _designated(self) -> dict[int, dict[str, Any]]:
        """The captains who await ships that are building."""
        waiting = Officer.objects.filter(campaign=self.viewer.campaign, position=0, since=None, removed=False)
        return {
            ship: {"commander": name, "rank": Rank(rank)}
            for ship, name, rank in waiting.values_list("ship", "name", "rank")
        }

    def _compare(self, day: datetime.date, waiting: dict[int, tuple[Step, dict[str, Any]]]) -> None:
        if day == self.viewer.campaign.date:
            found = {pk: step.ship.today for pk, (step, _) in waiting.items() if step.ship}
        else:
            found = listings(self.viewer, waiting, day)
        for pk, (step, fresh) in waiting.items():
            assert step.revision is not None
            if pk not in found:
                step.row.refuse("computed", "Her skills were computed before her ledger begins.")
                continue
            step.revision.as_of = day
            differences.Figures(step.row, fresh, found[pk], step.revision, self._defaults).revise()

    def _rehearse(self) -> None:
        """Have the ledger itself try the changes to ships that have a history."""
        changed = [step for step in self.showing("changed") if step.revision]
        lines = [line for step in changed if step.revision for line in step.revision.lines]
        rows = {step.ship.today.id: step.row for step in changed if step.ship}

        def refused(entry: StoredEntry | NewEntry, refusal: Refusal) -> None:
            cause, _ = explain(refusal, entry.id if isinstance(entry, StoredEntry) else None)
            # An officer can carry a change to a ship that has no row. Posting then refuses, and names her.
            if entry.ship in rows:
                rows[entry.ship].refuse(WHOLE_ROW, cause)

        if lines:
            with rehearsal(self.viewer):
                staged = Staged(self.viewer, Posting(Kind.IMPORT, lines, catch_up=False))
                staged.replay(StandIn(high=False, point=1), refused)


def load_grid(upload: Upload) -> Grid:
    for packed in Content.objects.filter(upload=upload).values_list("grid", flat=True):
        return Grid.unpack(packed)
    raise Refusal("That file has been imported or discarded.")


def _question(option: str, row: Row, count: int) -> str:
    rows = f"{plural(count, 'row')}, from row {row.number:,}"
    return {
        "columns": "Which column holds the ships' names?",
        "date_order": f"Does the day or the month come first? Dates could be read either way in {rows}.",
        "computed": f"When were the skills last computed? They have no date in {rows}. "
        "January gains after that date are still due.",
    }[option]
