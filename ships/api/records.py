"""The log, and correcting what is in it."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaigns import limits
from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Day, Faces, Id, Input, Items, Link, Reason, Story, Title, Window
from campaigns.models import Role
from campaigns.writing import once
from ships import scope
from ships.accounts import accounts
from ships.api.shapes import EntryOut, Posted, PreviewOut, RecordOut
from ships.ledger import amending, write
from ships.ledger.posting import Posting
from ships.ledger.preview import preview, preview_void
from ships.ledger.verify import verify
from ships.log import Log, LogFilter

router = Router(tags=["Records"])


class RecordDetail(RecordOut):
    story: str
    link: str
    entries: list[EntryOut]


class StoryIn(Input):
    story: Story = ""
    link: Link = ""


class VoidIn(Input):
    reason: Reason


class AmendIn(Input):
    reason: Reason
    date: Day | None = None
    title: Title | None = None
    ships: Annotated[list[amending.ShipChanges], Field(max_length=limits.SHIPS_AT_ONCE)] = []
    remove: Annotated[list[Id], Field(max_length=limits.SHIPS_AT_ONCE)] = []
    dice: Faces = Field([], description="Only for dice that the record does not have yet.")
    move_calendar: bool = False


class VerifyIn(Input):
    rebuild: bool = False


class Verified(BaseModel):
    differences: list[str]


@router.get("/{slug}/records", response=Items[RecordOut], summary="Read the log, newest first")
def list_records(request: HttpRequest, slug: str, wanted: Query[LogFilter], window: Query[Window]) -> Any:
    return window.of(
        Log(api_viewer(request, slug), wanted), lambda line: RecordOut.of(line.record, line.ships)
    )


@router.get(
    "/{slug}/records/{int:record}",
    response=RecordDetail,
    summary="Read a record, with a window of its entries",
)
def read_record(request: HttpRequest, slug: str, record: int, window: Query[Window]) -> RecordOut:
    viewer = api_viewer(request, slug)
    found = scope.get_record(viewer, record)
    entries = window.of(scope.visible_entries(viewer, found))
    told = [EntryOut.of(account) for account in accounts(entries["items"])]
    return RecordDetail.of(found, entries["count"], story=found.story, link=found.link, entries=told)


@router.patch("/{slug}/records/{int:record}", response=Posted, summary="Edit a record's story and link")
def edit_record(request: HttpRequest, slug: str, record: int, body: StoryIn) -> Posted:
    viewer = api_viewer(request, slug, Role.GM)
    found = scope.get_record(viewer, record)
    amending.edit_story(
        viewer, found, **{"story": found.story, "link": found.link, **body.model_dump(exclude_unset=True)}
    )
    return Posted(record=record)


@router.post(
    "/{slug}/records/{int:record}/void", response=Posted, summary="Void a record, an amendment or a void"
)
def void(request: HttpRequest, slug: str, record: int, body: VoidIn) -> Posted:
    viewer = api_viewer(request, slug, Role.GM)
    return Posted(record=write.void(viewer, scope.get_record(viewer, record).pk, body.reason))


@router.post(
    "/{slug}/records/{int:record}/void/preview", response=PreviewOut, summary="Preview: void a record"
)
def void_preview(request: HttpRequest, slug: str, record: int) -> PreviewOut:
    viewer = api_viewer(request, slug, Role.GM)
    return PreviewOut.of(preview_void(viewer, scope.get_record(viewer, record).pk))


@router.post(
    "/{slug}/records/{int:record}/amend", response=Posted, summary="Amend a record, keeping its dice"
)
def amend(request: HttpRequest, slug: str, record: int, body: AmendIn) -> Posted:
    viewer = api_viewer(request, slug, Role.GM)
    return Posted(record=once(viewer, lambda: write.post(viewer, _amendment(viewer, record, body))))


@router.post(
    "/{slug}/records/{int:record}/amend/preview", response=PreviewOut, summary="Preview: amend a record"
)
def amend_preview(request: HttpRequest, slug: str, record: int, body: AmendIn) -> PreviewOut:
    viewer = api_viewer(request, slug, Role.GM)
    return PreviewOut.of(preview(viewer, _amendment(viewer, record, body)))


@router.post("/{slug}/verify", response=Verified, summary="Check every cached figure against the facts")
def verify_campaign(request: HttpRequest, slug: str, body: VerifyIn) -> Verified:
    campaign = api_viewer(request, slug, Role.GM).campaign
    return Verified(differences=[str(found) for found in verify(campaign, rebuild=body.rebuild)])


def _amendment(viewer: Viewer, record: int, body: AmendIn) -> Posting:
    posting = amending.reopen(scope.get_record(viewer, record), body.reason)
    amending.patch(posting, body.ships, body.remove)
    posting.date, posting.dice, posting.move_calendar = (
        body.date or posting.date,
        body.dice,
        body.move_calendar,
    )
    if body.title is not None:
        posting.title = body.title
    return posting
