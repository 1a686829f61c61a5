"""Ledger operations on one ship, and the calendar."""

from django.http import HttpRequest
from ninja import Router

from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Day, Heading, Id, Input, Reason
from campaigns.models import Role
from ships import fleet
from ships.api.operation import heading_of, operation, single
from ships.api.shapes import Posted
from ships.ledger.calendar import move_calendar
from ships.ledger.posting import Posting
from ships.orders.base import Complement
from ships.orders.command import ChangeOfCommand
from ships.orders.crew import Adjust, Replacements
from ships.orders.service import ChangeOfFaction, ChangeOfStatus, Commission, Recommission, Shakedown

router = Router(tags=["Ledger"])


class CommissionIn(Heading, Commission):
    """Whatever is left out is as she was listed."""

    complement: Complement | None = None  # type: ignore[assignment]
    faction: Id | None = None


class RecommissionIn(Heading, Recommission): ...


class ShakedownIn(Heading, Shakedown): ...


class StatusIn(Heading, ChangeOfStatus): ...


class FactionIn(Heading, ChangeOfFaction): ...


class ReplacementsIn(Heading, Replacements): ...


class CommandIn(Heading, ChangeOfCommand): ...


class AdjustmentIn(Heading, Adjust):
    reason: Reason


class CalendarIn(Input):
    date: Day


class Moved(Posted):
    date: Day


@operation(router, "commissionings")
def commission_built_ship(viewer: Viewer, body: CommissionIn) -> Posting:
    """Commission a ship that was building"""
    given = body.model_dump(include=set(Commission.model_fields), exclude_unset=True)
    return Posting.of([fleet.commissioning(viewer, body.ship, given)], **heading_of(body))


@operation(router, "recommissionings")
def recommission(viewer: Viewer, body: RecommissionIn) -> Posting:
    """Recommission a ship, with new skills"""
    return single(body)


@operation(router, "shakedowns")
def shakedown(viewer: Viewer, body: ShakedownIn) -> Posting:
    """Record a shakedown"""
    return single(body)


@operation(router, "status-changes")
def change_status(viewer: Viewer, body: StatusIn) -> Posting:
    """Record time in dock or missing, a loss, or a decommissioning"""
    return single(body)


@operation(router, "faction-changes")
def change_faction(viewer: Viewer, body: FactionIn) -> Posting:
    """Record a change of faction"""
    return single(body)


@operation(router, "replacements")
def replacements(viewer: Viewer, body: ReplacementsIn) -> Posting:
    """Take on replacements"""
    return single(body)


@operation(router, "command-changes")
def change_command(viewer: Viewer, body: CommandIn) -> Posting:
    """Record a change of command"""
    return single(body)


@operation(router, "adjustments")
def adjust(viewer: Viewer, body: AdjustmentIn) -> Posting:
    """Adjust a skill or a complement by hand"""
    return single(body, reason=body.reason)


@router.post("/{slug}/calendar", response=Moved, summary="Move the calendar")
def calendar(request: HttpRequest, slug: str, body: CalendarIn) -> Moved:
    return Moved(record=move_calendar(api_viewer(request, slug, Role.GM), body.date), date=body.date)
