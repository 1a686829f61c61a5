"""Drafts of Fleet Battles, and battle reports."""

import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Input, Items, Label, Window
from campaigns.models import Role
from events.battles import amending, drafts
from events.battles.drafts import DraftEdit
from events.battles.grid import read_heading, read_rows
from events.battles.paste import MOST_CHARACTERS, Pasted, paste
from events.battles.report import Force, battle_report
from ships.api.shapes import EntryOut, Posted, PreviewOut
from ships.selection import Selection

router = Router(tags=["Fleet Battles"])
DRAFT = "/{slug}/battle-drafts/{int:draft}"


class DraftListed(BaseModel):
    id: int
    title: str
    date: str
    author: str
    ships: int


class BattleRowOut(BaseModel):
    ship: int
    label: str
    cells: dict[str, str] = Field(description="As typed. Empty cells are left out.")
    problems: dict[str, str] = Field(description="By column, or under `ship` for the whole row.")


class DraftOut(BaseModel):
    id: int
    title: str
    date: str
    story: str
    link: str
    reason: str
    amends: int | None = Field(description="The version of a posted battle that the draft will replace.")
    record: int | None = Field(description="Set once the draft is posted.")
    problems: list[str] = Field(description="With the draft as a whole, such as its date.")
    ships: list[BattleRowOut]


class AddIn(Selection):
    side: Label = ""


class PasteIn(Input):
    text: str = Field(
        max_length=MOST_CHARACTERS, description="Tab-separated lines: a name or registry, then any cells."
    )
    side: Label = ""


class PostBattleIn(Input):
    move_calendar: bool = False


class CombatantOut(BaseModel):
    ship: int
    name: str
    lost: bool
    casualties: int
    fate: str | None
    fallen: str
    successor: str
    entry: EntryOut


class Totals(BaseModel):
    engaged: int
    lost: int
    casualties: int
    fallen: int


class SideOut(Totals):
    name: str
    ships: list[CombatantOut]


class ReportOut(Totals):
    record: int = Field(description="The battle's current version.")
    state: str
    date: datetime.date
    title: str
    story: str
    link: str
    sides: list[SideOut]


def _draft(viewer: Viewer, draft: int) -> DraftOut:
    found = drafts.get_draft(viewer, draft)
    rows = [BattleRowOut.model_validate(row, from_attributes=True) for row in read_rows(viewer, found)]
    heading = {name: getattr(found, name) for name in found.HEADING}
    records = {"amends": found.amends_id, "record": found.record_id}
    return DraftOut(id=found.pk, problems=read_heading(found).problems, ships=rows, **records, **heading)


def _totals(force: Force) -> dict[str, int]:
    counts = {"engaged": len(force.ships), "lost": len(force.lost), "fallen": len(force.fallen)}
    return counts | {"casualties": force.casualties}


def _side(side: Force) -> SideOut:
    ships = [
        CombatantOut(
            ship=each.ship.pk,
            name=each.ship.name,
            entry=EntryOut.of(each.account),
            **{name: getattr(each, name) for name in ("lost", "casualties", "fate", "fallen", "successor")},
        )
        for each in side.ships
    ]
    return SideOut(name=side.name, ships=ships, **_totals(side))


@router.get("/{slug}/battles/{int:record}", response=ReportOut, summary="Read a battle report")
def read_battle(request: HttpRequest, slug: str, record: int) -> Any:
    report = battle_report(api_viewer(request, slug), record)
    heading = {name: getattr(report.record, name) for name in ("state", "date", "title", "story", "link")}
    sides = [_side(side) for side in report.sides]
    return {"record": report.record.pk, "sides": sides, **heading, **_totals(report.total)}


@router.post("/{slug}/battles/{int:record}/reopen", response=DraftOut, summary="Reopen a voided battle")
def reopen_battle(request: HttpRequest, slug: str, record: int) -> DraftOut:
    viewer = api_viewer(request, slug, Role.GM)
    return _draft(viewer, amending.reopen(viewer, record))


@router.post("/{slug}/battles/{int:record}/amend", response=DraftOut, summary="Start a draft that amends it")
def amend_battle(request: HttpRequest, slug: str, record: int) -> DraftOut:
    viewer = api_viewer(request, slug, Role.GM)
    return _draft(viewer, amending.amend(viewer, record))


@router.get("/{slug}/battle-drafts", response=Items[DraftListed], summary="List drafts")
def list_battle_drafts(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    found = drafts.open_drafts(api_viewer(request, slug, Role.GM))
    return window.of(found, lambda draft: DraftListed.model_validate(draft, from_attributes=True))


@router.post("/{slug}/battle-drafts", response=DraftOut, summary="Start a draft")
def start_battle_draft(request: HttpRequest, slug: str, body: DraftEdit) -> DraftOut:
    viewer = api_viewer(request, slug, Role.GM)
    return _draft(viewer, drafts.start(viewer, body))


@router.get(DRAFT, response=DraftOut, summary="Read a draft")
def read_battle_draft(request: HttpRequest, slug: str, draft: int) -> DraftOut:
    return _draft(api_viewer(request, slug, Role.GM), draft)


@router.patch(DRAFT, response=DraftOut, summary="Edit a draft")
def edit_battle_draft(request: HttpRequest, slug: str, draft: int, body: DraftEdit) -> DraftOut:
    viewer = api_viewer(request, slug, Role.GM)
    return _draft(viewer, drafts.edit(viewer, draft, body).pk)


@router.delete(DRAFT, response={204: None}, summary="Discard a draft")
def discard_battle_draft(request: HttpRequest, slug: str, draft: int) -> None:
    drafts.discard(api_viewer(request, slug, Role.GM), draft)


@router.post(f"{DRAFT}/ships", response=DraftOut, summary="Add ships to a draft")
def add_battle_ships(request: HttpRequest, slug: str, draft: int, body: AddIn) -> DraftOut:
    viewer = api_viewer(request, slug, Role.GM)
    drafts.add_ships(viewer, draft, body.ids(viewer), body.side)
    return _draft(viewer, draft)


@router.post(f"{DRAFT}/paste", response=Pasted, summary="Paste rows into a draft")
def paste_battle_rows(request: HttpRequest, slug: str, draft: int, body: PasteIn) -> Pasted:
    return paste(api_viewer(request, slug, Role.GM), draft, body.text, body.side)


@router.post(f"{DRAFT}/preview", response=PreviewOut, summary="Preview a draft")
def preview_battle_draft(
    request: HttpRequest, slug: str, draft: int, body: PostBattleIn | None = None
) -> Any:
    viewer = api_viewer(request, slug, Role.GM)
    return PreviewOut.of(drafts.preview_draft(viewer, draft, **dict(body or PostBattleIn())))


@router.post(f"{DRAFT}/post", response=Posted, summary="Post a draft")
def post_battle_draft(
    request: HttpRequest, slug: str, draft: int, body: PostBattleIn | None = None
) -> Posted:
    viewer = api_viewer(request, slug, Role.GM)
    return Posted(record=drafts.post_draft(viewer, draft, **dict(body or PostBattleIn())))
