"""Discord, and documents for a wiki."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, ConfigDict, Field

from campaigns import limits
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Input, Items, Window
from campaigns.models import Role
from events.sharing import services
from events.sharing.markup import fleet, reports
from events.sharing.markup.document import Document
from events.sharing.markup.formats import Edition
from events.sharing.models import Delivery
from ships.api.fleet import AsOf
from ships.filters import RosterFilter

router = Router(tags=["Sharing"])


class WebhookIn(Input):
    address: str = Field(max_length=limits.LINK)


class WebhookOut(BaseModel):
    address: str | None = Field(description="Without its token. Null if no webhook is set.")


class PostOut(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int
    record: int = Field(validation_alias="record_id")
    state: Delivery
    problem: str = Field(description="Why it failed, or is still waiting.")
    messages: int = Field(description="How many messages Discord has taken.")
    changed: datetime


@router.get("/{slug}/discord", response=WebhookOut, summary="See whether a Discord webhook is set")
def read_webhook(request: HttpRequest, slug: str) -> Any:
    webhook = services.get_webhook(api_viewer(request, slug, Role.GM))
    return {"address": webhook and str(webhook)}


@router.put("/{slug}/discord", response=WebhookOut, summary="Set the Discord webhook")
def set_webhook(request: HttpRequest, slug: str, body: WebhookIn) -> Any:
    services.set_webhook(api_viewer(request, slug, Role.GM), body.address)
    return read_webhook(request, slug)


@router.delete("/{slug}/discord", response={204: None}, summary="Remove the Discord webhook")
def remove_webhook(request: HttpRequest, slug: str) -> None:
    services.remove_webhook(api_viewer(request, slug, Role.GM))


@router.post("/{slug}/records/{int:record}/share", response=PostOut, summary="Share a record on Discord")
def share(request: HttpRequest, slug: str, record: int) -> Any:
    return services.share(api_viewer(request, slug, Role.GM), record)


@router.get("/{slug}/discord/posts", response=Items[PostOut], summary="List Discord posts, newest first")
def list_posts(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    return window.of(services.posts(api_viewer(request, slug, Role.GM)))


@router.post("/{slug}/discord/posts/{int:post}/retry", response=PostOut, summary="Retry a failed post")
def retry(request: HttpRequest, slug: str, post: int) -> Any:
    return services.retry(api_viewer(request, slug, Role.GM), post)


class MarkupOut(BaseModel):
    title: str
    text: str


def _written(edition: Edition, document: Document) -> MarkupOut:
    return MarkupOut(title=document.title, text=edition.write(document))


@router.get("/{slug}/markup/ships/{int:ship}", response=MarkupOut, summary="A profile as markup")
def profile_markup(
    request: HttpRequest, slug: str, ship: int, edition: Query[Edition], when: Query[AsOf]
) -> Any:
    return _written(edition, fleet.profile(edition.audience(api_viewer(request, slug)), ship, when.as_of))


@router.get("/{slug}/markup/ships", response=MarkupOut, summary="A view of the roster as markup")
def roster_markup(
    request: HttpRequest, slug: str, edition: Query[Edition], wanted: Query[RosterFilter]
) -> Any:
    return _written(edition, fleet.roster(edition.audience(api_viewer(request, slug)), wanted))


@router.get("/{slug}/markup/battles/{int:record}", response=MarkupOut, summary="A battle report as markup")
def battle_markup(request: HttpRequest, slug: str, record: int, edition: Query[Edition]) -> Any:
    return _written(edition, reports.battle(edition.audience(api_viewer(request, slug)), record))


@router.get("/{slug}/markup/digest", response=MarkupOut, summary="A digest of a turn or of dates, as markup")
def digest_markup(
    request: HttpRequest, slug: str, edition: Query[Edition], period: Query[reports.Period]
) -> Any:
    return _written(edition, reports.digest(edition.audience(api_viewer(request, slug)), period))
