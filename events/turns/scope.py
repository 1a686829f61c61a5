"""Which turns and rows a viewer may see. A player sees published turns, and rows that are handed to them."""

from typing import Annotated, Literal

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.shortcuts import get_object_or_404
from pydantic import BaseModel, Field

from campaigns.access import Viewer, per_viewer
from campaigns.api.schema import Title
from campaigns.models import Role
from campaigns.prepared import Slot
from events.turns.models import Row, Turn
from rulebook.refusal import Refusal
from ships import keys
from ships.models import Kind, Record, State
from ships.scope import get_record, own_ship_ids, visible_records

SHOWN = {
    "unrolled": ("Not rolled yet", Q(roll=None)),
    "untitled": ("With no title", Q(title="", aside=False)),
    "handed": ("Waiting for a player", Q(roll=None, handed=True)),
    "failed": ("Failed", Q(roll__gt=F("target"), aside=False)),
    "passed": ("Passed", Q(roll__lte=F("target"), aside=False)),
    "aside": ("Set aside", Q(aside=True)),
}


class RowFilter(BaseModel):
    q: Title = Field("", description="Words to find in the ship's name, registry or class, or in the title.")
    show: Literal["unrolled", "untitled", "handed", "failed", "passed", "aside"] | None = None
    number: Annotated[int, Field(ge=1, le=10**9)] | None = None


class Published(Refusal):
    status = 409

    def __init__(self) -> None:
        super().__init__("That turn is published. Amend its record, or undo it to go back to the draft.")


def visible_turns(viewer: Viewer) -> QuerySet[Turn]:
    """Each has `current`: the id of the version of its record that is in force, or None for a draft."""
    versions = Record.objects.filter(Q(pk=OuterRef("record")) | Q(original=OuterRef("record")))
    current = Subquery(versions.filter(state=State.LIVE).values("pk"))
    turns = Turn.objects.filter(campaign=viewer.campaign).annotate(current=current)
    return turns if viewer.is_gm else turns.filter(current__in=visible_records(viewer).filter(kind=Kind.TURN))


def drafts(viewer: Viewer) -> QuerySet[Turn]:
    return Turn.objects.filter(Q(record=None) | Q(record__voided_by__isnull=False), campaign=viewer.campaign)


_TURN = per_viewer(lambda viewer: visible_turns(viewer).filter(pk=Slot("turn")))


def get_turn(viewer: Viewer, turn: int) -> tuple[Turn, Record | None]:
    """A turn, and its record if it is published."""
    found = _TURN(viewer).get_or_404(turn=turn)
    return found, get_record(viewer, found.current) if found.current else None


def get_draft(viewer: Viewer, turn: int) -> Turn:
    viewer.require(Role.GM)
    found, record = get_turn(viewer, turn)
    if record:
        raise Published
    return found


def mentioning(text: str) -> Q:
    """For rows or entries: each word is in the title, or finds the ship."""
    words = text.split()
    return Q(
        *(Q(ship__search_key__contains=keys.plain(word)) | keys.in_any_case("title", word) for word in words)
    )


def rows_of(turn: Turn, wanted: RowFilter | None = None) -> QuerySet[Row]:
    wanted = wanted or RowFilter()
    rows = turn.rows.filter(SHOWN[wanted.show][1] if wanted.show else Q(), mentioning(wanted.q))
    return _with_ships(rows.filter(number=wanted.number) if wanted.number else rows)


def get_row(viewer: Viewer, turn: int, number: int) -> Row:
    return get_object_or_404(rows_of(get_draft(viewer, turn)), number=number)


def handed_rows(viewer: Viewer) -> QuerySet[Row]:
    """The rows of drafts that are this member's to roll, those still waiting first."""
    if viewer.role is None:
        return Row.objects.none()
    rows = Row.objects.filter(
        handed=True, aside=False, ship__in=own_ship_ids(viewer), turn__in=drafts(viewer)
    )
    return _with_ships(rows, "turn").alias(done=Q(roll__isnull=False)).order_by("done", "pk")


@per_viewer
def draft_list(viewer: Viewer) -> QuerySet[Turn]:
    return drafts(viewer).defer("story").order_by("-pk")


@per_viewer
def handed_list(viewer: Viewer) -> QuerySet[Row]:
    """For a member: enough of `handed_rows` to link to each."""
    rows = handed_rows(viewer).select_related(None)
    return rows.only("title", "roll").annotate(ship_name=F("ship__name"))


def _with_ships(rows: QuerySet[Row], *more: str) -> QuerySet[Row]:
    own = [field.name for field in Row._meta.fields]
    return rows.select_related("ship", *more).only(*own, "ship__name", "ship__registry", "ship__hidden")
