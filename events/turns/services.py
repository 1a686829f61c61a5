"""Starting a draft, and filling it with rows."""

import datetime
import random
from collections.abc import Sequence
from typing import Any

from django.db.models import Max, Q
from pydantic import Field

from campaigns import limits
from campaigns.access import NotInCampaign, Viewer
from campaigns.api.schema import Day, Input, Link, Story, Title
from campaigns.models import Role
from campaigns.wording import plural
from campaigns.writing import locked, once
from events.candidates import able_ships
from events.orders import Icon, Modifier
from events.turns import scope
from events.turns.models import Row, Turn
from events.turns.scope import RowFilter
from events.turns.table import draw_events
from rulebook.refusal import Refusal
from rulebook.starfleet.targets import Level
from ships import bulk
from ships.filters import RosterFilter
from ships.ledger.write import SYSTEM_DICE
from ships.models import STRUCK, Ship

MOST_ROWS = limits.SHIPS_AT_ONCE


class TurnDetails(Input):
    title: Title = ""
    date: Day | None = Field(None, description="Defaults to the campaign's date. It may be later than that.")
    story: Story = ""
    link: Link = ""


class Mission(Input):
    """What a row asks of its ship. When rows are changed, only the fields that are given count."""

    title: Title = ""
    level: Level = Level.ROUTINE
    icon: Icon = 0
    modifier: Modifier = 0
    date: Day | None = Field(None, description="Defaults to the turn's date.")
    from_table: bool = Field(False, description="Draw each row's title, level and modifier from your table.")


class Draw(Input):
    count: int = Field(ge=1, le=MOST_ROWS)
    among: RosterFilter = RosterFilter()
    ground: bool = Field(False, description="Whether ground units may be drawn too.")
    date: Day | None = None


def start_turn(viewer: Viewer, ships: Sequence[int] = (), details: TurnDetails | None = None) -> int:
    """Make a draft, with a Routine Event for each of `ships`, and return its id."""
    viewer.require(Role.GM)
    heading = details or TurnDetails()

    def write() -> int:
        date = heading.date or viewer.campaign.date
        turn = viewer.campaign.turns.create(**heading.model_dump() | {"date": date})
        _add(viewer, turn, ships, Mission(), SYSTEM_DICE)
        return turn.pk

    return once(viewer, write)


def edit_turn(viewer: Viewer, turn: int, details: TurnDetails) -> None:
    with locked(viewer.campaign):
        draft = scope.get_draft(viewer, turn)
        changes = details.model_dump(exclude_unset=True) | {"date": details.date or draft.date}
        Turn.objects.filter(pk=turn).update(**changes)


def discard(viewer: Viewer, turn: int) -> None:
    def write() -> int:
        scope.get_draft(viewer, turn).delete()
        return turn

    once(viewer, write)


def assign(viewer: Viewer, turn: int, ships: Sequence[int], mission: Mission) -> int:
    """Add a row for each ship, and return how many. A ship may have several."""
    return once(viewer, lambda: _add(viewer, scope.get_draft(viewer, turn), ships, mission, SYSTEM_DICE))


def draw(viewer: Viewer, turn: int, wanted: Draw, chance: random.Random = SYSTEM_DICE) -> int:
    """Add rows for ships picked at random, each with an Event from the table. Returns how many."""

    def write() -> int:
        draft = scope.get_draft(viewer, turn)
        free = _free_ships(viewer, draft, wanted, viewer.campaign.date)
        if (date := wanted.date or draft.date) < viewer.campaign.date:
            free &= _free_ships(viewer, draft, wanted, date)
        if len(free) < wanted.count:
            raise Refusal(
                f"You asked for {wanted.count:,}, but {plural(len(free), 'ship')} can be drawn. A draw takes "
                "active ships that match the filter, "
                "have a crew and a commander, and are not in this turn yet."
            )
        ships, mission = chance.sample(sorted(free), wanted.count), Mission(date=wanted.date, from_table=True)
        return _add(viewer, draft, ships, mission, chance, drawn=True)

    return once(viewer, write)


def reassign(viewer: Viewer, turn: int, wanted: RowFilter, mission: Mission) -> int:
    """Change the mission of every row that matches and is not rolled yet. Returns how many."""

    def write() -> int:
        rows = list(scope.rows_of(scope.get_draft(viewer, turn), wanted).filter(roll=None))
        _brief(viewer, rows, mission, SYSTEM_DICE)
        changed = [(row.title, row.date, bulk.as_json(row.inputs), row.pk) for row in rows]
        bulk.update(Row, ("title", "date", "inputs"), changed)
        return len(rows)

    return once(viewer, write)


def _free_ships(viewer: Viewer, turn: Turn, wanted: Draw, on: datetime.date) -> set[int]:
    active = Q(status="active") if wanted.ground else Q(status="active", ground=False)
    able = able_ships(viewer, wanted.among.model_copy(update={"as_of": on}), active)
    return set(able.ship_ids().order_by()) - set(turn.rows.values_list("ship", flat=True))


def _add(
    viewer: Viewer,
    turn: Turn,
    ships: Sequence[int],
    mission: Mission,
    chance: random.Random,
    *,
    drawn: bool = False,
) -> int:
    if turn.rows.count() + len(ships) > MOST_ROWS:
        raise Refusal(f"A turn holds at most {MOST_ROWS:,} rows.")
    check_ships(viewer, ships)
    last = turn.rows.aggregate(last=Max("number", default=0))["last"]
    rows = [Row(turn=turn, number=n, ship_id=ship, drawn=drawn) for n, ship in enumerate(ships, last + 1)]
    _brief(viewer, rows, mission, chance)
    Row.objects.bulk_create(rows)
    return len(rows)


def check_ships(viewer: Viewer, ships: Sequence[int]) -> None:
    found = Ship.objects.filter(pk__in=ships).exclude(status=STRUCK).values_list("pk", "campaign")
    if missing := set(ships) - {ship for ship, campaign in found if campaign == viewer.campaign.pk}:
        raise NotInCampaign("ship", min(missing))


def _brief(viewer: Viewer, rows: list[Row], mission: Mission, chance: random.Random) -> None:
    given = mission.model_dump(exclude_unset=True, exclude={"from_table"})
    drawn: list[dict[str, Any]] = [{}] * len(rows)
    if mission.from_table:
        events = draw_events(viewer, len(rows), chance)
        drawn = [{"title": each.title, "level": each.level, "modifier": each.modifier} for each in events]
    for row, event in zip(rows, drawn, strict=True):
        terms = given | event
        row.title, row.date = terms.pop("title", row.title), terms.pop("date", row.date)
        row.inputs = row.inputs | terms
