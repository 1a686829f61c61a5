"""Officers and their careers."""

from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Heading, Id, Items, Window
from campaigns.models import Role
from rulebook.starfleet.ranks import Rank
from ships import appointments, officers, scope
from ships.api.operation import heading_of, operation
from ships.api.shapes import EntryOut
from ships.careers import CareerHistory, Duty, OfficerFilter, Officers, duties
from ships.ledger.posting import Posting
from ships.orders.base import Appointee, RankName, SkillLevel

router = Router(tags=["Officers"])


class OfficerOut(BaseModel):
    id: int
    name: str
    rank: RankName
    post: str
    ship: int | None
    command_skill: int | None

    @classmethod
    def of(cls, duty: Duty) -> "OfficerOut":
        officer, ship = duty.officer, duty.ship.id if duty.ship else None
        return cls(
            id=officer.pk,
            name=officer.name,
            rank=Rank(officer.rank),
            post=duty.post,
            ship=ship,
            command_skill=duty.skill,
        )


class TransferIn(Heading):
    officer: Id
    ship: Id = Field(description="The ship that they take command of.")
    rank: RankName | None = Field(None, description="A promotion on arrival.")
    carry: bool | None = Field(None, description="Keep their skill. Defaults to the campaign's house rule.")
    skill: SkillLevel | None = None
    successor: Appointee | None = Field(None, description="The acting captain of the ship that they leave.")


class PromotionIn(Heading):
    officer: Id
    rank: RankName


def _read(viewer: Viewer, officer: int) -> OfficerOut:
    return OfficerOut.of(duties(viewer, [scope.get_officer(viewer, officer)])[0])


@router.get("/{slug}/officers", response=Items[OfficerOut], summary="List officers")
def list_officers(
    request: HttpRequest, slug: str, wanted: Query[OfficerFilter], window: Query[Window]
) -> Any:
    return window.of(Officers(api_viewer(request, slug), wanted), OfficerOut.of)


@router.post("/{slug}/officers", response=OfficerOut, summary="Add an officer to a ship's chain of command")
def add_officer(request: HttpRequest, slug: str, body: officers.NewOfficer) -> OfficerOut:
    viewer = api_viewer(request, slug, Role.GM)
    return _read(viewer, officers.add_officer(viewer, body))


@router.get("/{slug}/officers/{int:officer}", response=OfficerOut, summary="Read an officer")
def read_officer(request: HttpRequest, slug: str, officer: int) -> OfficerOut:
    return _read(api_viewer(request, slug), officer)


@router.patch("/{slug}/officers/{int:officer}", response=OfficerOut, summary="Edit an officer")
def edit_officer(request: HttpRequest, slug: str, officer: int, body: officers.OfficerDetails) -> OfficerOut:
    viewer = api_viewer(request, slug, Role.GM)
    officers.edit_officer(viewer, officer, body)
    return _read(viewer, officer)


@router.get(
    "/{slug}/officers/{int:officer}/career", response=Items[EntryOut], summary="Read a career, newest first"
)
def read_career(request: HttpRequest, slug: str, officer: int, window: Query[Window]) -> Any:
    viewer = api_viewer(request, slug)
    return window.of(CareerHistory(viewer, scope.get_officer(viewer, officer)), EntryOut.of)


@operation(router, "transfers")
def transfer(viewer: Viewer, body: TransferIn) -> Posting:
    """Transfer an officer to the command of a ship"""
    who = Appointee(rank=body.rank, carry=body.carry, skill=body.skill)
    return appointments.transfer(
        scope.get_officer(viewer, body.officer), body.ship, who, body.successor, **heading_of(body)
    )


@operation(router, "promotions")
def promote(viewer: Viewer, body: PromotionIn) -> Posting:
    """Promote an officer"""
    return appointments.promotion(scope.get_officer(viewer, body.officer), body.rank, **heading_of(body))
