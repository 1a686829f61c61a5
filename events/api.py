"""Events, Tests, Fleet Battles and War Games."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaigns import limits
from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Day, Heading, Id, Items, Window
from campaigns.models import Role
from events.assignments import assign_events
from events.candidates import Candidate, Candidates, Challenge
from events.odds import odds
from events.orders import Battle, Event, Icon, Modifier, PlainTest, WarGame
from events.turns.services import Mission, TurnDetails
from rulebook.starfleet.targets import Level, Skill
from ships import scope
from ships.accounts import accounts
from ships.api.operation import heading_of, operation, single
from ships.api.shapes import EntryOut, Posted, ShipOut
from ships.filters import RosterFilter
from ships.history import with_records
from ships.ledger.posting import Posting
from ships.models import Entry
from ships.selection import Selection

router = Router(tags=["Events"])


class EventIn(Heading, Event): ...


class TestIn(Heading, PlainTest): ...


class BattleIn(Heading):
    ships: Annotated[list[Battle], Field(min_length=1, max_length=limits.SHIPS_AT_ONCE)]


class WarGameIn(Heading):
    ships: Annotated[list[Id], Field(min_length=1, max_length=limits.SHIPS_AT_ONCE)]
    untracked: int = Field(
        0, ge=0, le=limits.SHIPS_AT_ONCE, description="Other ships, which count toward the size."
    )


class AssignmentsIn(Selection):
    mission: Mission = Mission()
    turn: Id | TurnDetails = Field(TurnDetails(), description="A draft's id, or the details of a new one.")


class AssignedTo(BaseModel):
    turn: int


class Outcome(Posted):
    target: int
    roll: int
    success: bool
    entry: EntryOut


class OddsQuery(BaseModel):
    date: Day | None = None
    skill: Skill | None = Field(None, description="For a plain Test. Leave it out for an Event.")
    icon: Icon = 0
    modifier: Modifier = 0
    penalty: int | None = Field(None, ge=0, le=95)


class OddsOut(BaseModel):
    level: Level
    target: int
    chance: float = Field(description="From 0 to 1.")
    exact: str = Field(description="The chance as a fraction.")
    success: str
    failure: str


class CandidateOut(BaseModel):
    ship: ShipOut
    target: int
    chance: float = Field(description="From 0 to 1.")
    exact: str = Field(description="The chance as a fraction.")

    @classmethod
    def of(cls, row: Candidate) -> "CandidateOut":
        ship = ShipOut.model_validate(row.ship)
        return cls(ship=ship, target=row.target, chance=float(row.chance), exact=str(row.chance))


def outcome(record: int) -> Outcome:
    entry = EntryOut.of(accounts(with_records(Entry.objects.filter(record=record)))[0])
    return Outcome(record=record, entry=entry, **entry.model_dump(include={"target", "roll", "success"}))


@operation(router, "events", outcome)
def resolve_event(viewer: Viewer, body: EventIn) -> Posting:
    """Resolve an Event"""
    return single(body)


@operation(router, "tests", outcome)
def take_test(viewer: Viewer, body: TestIn) -> Posting:
    """Take a plain Test"""
    return single(body)


@operation(router, "battles")
def fleet_battle(viewer: Viewer, body: BattleIn) -> Posting:
    """Post a Fleet Battle"""
    return Posting.of(body.ships, **heading_of(body))


@operation(router, "wargames")
def war_game(viewer: Viewer, body: WarGameIn) -> Posting:
    """Run a War Game"""
    return Posting.of(
        [WarGame(ship=ship, untracked=body.untracked) for ship in body.ships], **heading_of(body)
    )


@router.post("/{slug}/events/bulk", response=AssignedTo, summary="Give many ships one Event each, in a turn")
def one_event_each(request: HttpRequest, slug: str, body: AssignmentsIn) -> AssignedTo:
    viewer = api_viewer(request, slug, Role.GM)
    return AssignedTo(turn=assign_events(viewer, body.ids(viewer), body.mission, body.turn))


@router.get("/{slug}/ships/{int:ship}/odds", response=Items[OddsOut], summary="A ship's odds at each level")
def read_odds(request: HttpRequest, slug: str, ship: int, asked: Query[OddsQuery]) -> Any:
    viewer = api_viewer(request, slug)
    found = scope.get_ship(viewer, ship)
    order = (PlainTest if asked.skill else Event)(
        ship=ship, **asked.model_dump(exclude={"date"}, exclude_none=True)
    )
    items = [
        OddsOut(
            level=row.level,
            target=row.target.number,
            chance=float(row.chance),
            exact=str(row.chance),
            success=row.success,
            failure=row.failure,
        )
        for row in odds(viewer.campaign, found, order, asked.date or viewer.campaign.date)
    ]
    return {"items": items, "count": len(items)}


@router.get(
    "/{slug}/candidates", response=Items[CandidateOut], summary="Rank ships by their chance at an Event"
)
def list_candidates(
    request: HttpRequest,
    slug: str,
    challenge: Query[Challenge],
    wanted: Query[RosterFilter],
    window: Query[Window],
) -> Any:
    return window.of(Candidates(api_viewer(request, slug), challenge, wanted), CandidateOut.of)
