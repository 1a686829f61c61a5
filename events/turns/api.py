"""Fleet turns, the Event table, and a player's own rolls."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import Field

from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Faces, Input, Items, Window
from campaigns.models import Role
from events.turns import editing, publishing, reading, rolling, scope, services, table
from events.turns.judging import verdicts_on
from events.turns.scope import RowFilter
from events.turns.shapes import Counted, HandedRollOut, ProofOut, TurnDetail, TurnOut, TurnRowOut
from ships.api.shapes import Posted
from ships.selection import Ships

router = Router(tags=["Fleet turns"])

TURN = "/{slug}/turns/{int:turn}"
ROW = TURN + "/rows/{int:number}"


class TurnIn(services.TurnDetails):
    ships: Ships = Field([], description="Each gets a row with a Routine Event.")


class AssignIn(services.Mission):
    ships: Ships = Field(min_length=1)


class RollIn(Input):
    dice: Faces = Field([], description="Tens, ones, luck dice, then the d2 if a point falls at random.")


def _gm(request: HttpRequest, slug: str) -> Viewer:
    return api_viewer(request, slug, Role.GM)


def _turn(viewer: Viewer, turn: int) -> TurnDetail:
    found, record = scope.get_turn(viewer, turn)
    told = record or found
    return TurnDetail(**asdict(reading.summaries(viewer, [found])[0]), story=told.story, link=told.link)


def _row(viewer: Viewer, turn: int, number: int) -> TurnRowOut:
    row = scope.get_row(viewer, turn, number)
    return TurnRowOut.of(verdicts_on(viewer, row.turn, [row])[0])


def _table(viewer: Viewer) -> dict[str, Any]:
    lines = list(table.event_table(viewer).values(*table.TableLine.model_fields))
    return {"items": lines, "count": len(lines)}


@router.get("/{slug}/event-table", response=Items[table.TableLine], summary="Read the Event table")
def read_event_table(request: HttpRequest, slug: str) -> Any:
    return _table(_gm(request, slug))


@router.put("/{slug}/event-table", response=Items[table.TableLine], summary="Replace the Event table")
def set_event_table(request: HttpRequest, slug: str, body: table.Table) -> Any:
    table.set_table(viewer := _gm(request, slug), body.items)
    return _table(viewer)


@router.post(
    "/{slug}/event-table/starter", response=Items[table.TableLine], summary="Fill an empty Event table"
)
def use_starter_table(request: HttpRequest, slug: str) -> Any:
    table.use_starter(viewer := _gm(request, slug))
    return _table(viewer)


@router.get("/{slug}/turns", response=Items[TurnOut], summary="List turns, drafts first")
def list_turns(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    viewer = api_viewer(request, slug)
    found = window.of(reading.listed_turns(viewer))
    return found | {
        "items": [TurnOut.model_validate(each) for each in reading.summaries(viewer, found["items"])]
    }


@router.post("/{slug}/turns", response=TurnDetail, summary="Start a draft")
def start_turn(request: HttpRequest, slug: str, body: TurnIn) -> TurnDetail:
    viewer, details = _gm(request, slug), services.TurnDetails(**body.model_dump(exclude={"ships"}))
    return _turn(viewer, services.start_turn(viewer, body.ships, details))


@router.get(TURN, response=TurnDetail, summary="Read a turn")
def read_turn(request: HttpRequest, slug: str, turn: int) -> TurnDetail:
    return _turn(api_viewer(request, slug), turn)


@router.patch(TURN, response=TurnDetail, summary="Edit a draft's title, date or introduction")
def edit_turn(request: HttpRequest, slug: str, turn: int, body: services.TurnDetails) -> TurnDetail:
    services.edit_turn(viewer := _gm(request, slug), turn, body)
    return _turn(viewer, turn)


@router.delete(TURN, response={204: None}, summary="Discard a draft")
def discard_turn(request: HttpRequest, slug: str, turn: int) -> None:
    services.discard(_gm(request, slug), turn)


@router.get(TURN + "/rows", response=Items[TurnRowOut], summary="Read a draft's rows")
def list_rows(
    request: HttpRequest, slug: str, turn: int, wanted: Query[RowFilter], window: Query[Window]
) -> Any:
    draft = scope.get_draft(viewer := _gm(request, slug), turn)
    found = window.of(scope.rows_of(draft, wanted))
    return found | {"items": [TurnRowOut.of(each) for each in verdicts_on(viewer, draft, found["items"])]}


@router.post(TURN + "/rows", response=Counted, summary="Assign a mission to ships")
def assign_mission(request: HttpRequest, slug: str, turn: int, body: AssignIn) -> Counted:
    mission = services.Mission(**body.model_dump(exclude={"ships"}, exclude_unset=True))
    return Counted(rows=services.assign(_gm(request, slug), turn, body.ships, mission))


@router.patch(TURN + "/rows", response=Counted, summary="Change the matching rows that are not rolled")
def reassign_rows(
    request: HttpRequest, slug: str, turn: int, wanted: Query[RowFilter], body: services.Mission
) -> Counted:
    return Counted(rows=services.reassign(_gm(request, slug), turn, wanted, body))


@router.delete(TURN + "/rows", response=Counted, summary="Take out the matching rows")
def remove_rows(request: HttpRequest, slug: str, turn: int, wanted: Query[RowFilter]) -> Counted:
    return Counted(rows=editing.remove_rows(_gm(request, slug), turn, wanted))


@router.post(TURN + "/draw", response=Counted, summary="Draw ships at random, with Events from the table")
def draw_ships(request: HttpRequest, slug: str, turn: int, body: services.Draw) -> Counted:
    return Counted(rows=services.draw(_gm(request, slug), turn, body))


@router.post(TURN + "/roll", response=Counted, summary="Roll the matching rows, less those handed to players")
def roll_rows(request: HttpRequest, slug: str, turn: int, wanted: Query[RowFilter]) -> Counted:
    return Counted(rows=rolling.roll_rows(_gm(request, slug), turn, wanted))


@router.post(TURN + "/hand", response=Counted, summary="Hand the matching rows to their ships' players")
def hand_rows(request: HttpRequest, slug: str, turn: int, wanted: Query[RowFilter]) -> Counted:
    return Counted(rows=rolling.hand_rows(_gm(request, slug), turn, wanted))


@router.get(ROW, response=TurnRowOut, summary="Read a row")
def read_row(request: HttpRequest, slug: str, turn: int, number: int) -> TurnRowOut:
    return _row(_gm(request, slug), turn, number)


@router.patch(ROW, response=TurnRowOut, summary="Edit a row, or write its aftermath and story")
def edit_row(request: HttpRequest, slug: str, turn: int, number: int, body: editing.RowChanges) -> TurnRowOut:
    editing.edit_row(viewer := _gm(request, slug), turn, number, body)
    return _row(viewer, turn, number)


@router.delete(ROW, response=Counted, summary="Take out a row; a rolled one is set aside")
def remove_row(request: HttpRequest, slug: str, turn: int, number: int) -> Counted:
    return Counted(rows=editing.remove_rows(_gm(request, slug), turn, RowFilter(number=number)))


@router.post(ROW + "/restore", response=TurnRowOut, summary="Put back a row that is set aside")
def restore_row(request: HttpRequest, slug: str, turn: int, number: int) -> TurnRowOut:
    editing.restore_row(viewer := _gm(request, slug), turn, number)
    return _row(viewer, turn, number)


@router.post(ROW + "/roll", response=TurnRowOut, summary="Roll a row")
def roll_row(request: HttpRequest, slug: str, turn: int, number: int, body: RollIn) -> TurnRowOut:
    rolling.roll_row(viewer := _gm(request, slug), turn, number, body.dice)
    return _row(viewer, turn, number)


@router.post(ROW + "/hand", response=TurnRowOut, summary="Hand a row to its ship's players")
def hand_row(request: HttpRequest, slug: str, turn: int, number: int) -> TurnRowOut:
    rolling.hand_row(viewer := _gm(request, slug), turn, number, handed=True)
    return _row(viewer, turn, number)


@router.delete(ROW + "/hand", response=TurnRowOut, summary="Take a row back from its players")
def recall_row(request: HttpRequest, slug: str, turn: int, number: int) -> TurnRowOut:
    rolling.hand_row(viewer := _gm(request, slug), turn, number, handed=False)
    return _row(viewer, turn, number)


@router.get(TURN + "/preview", response=ProofOut, summary="Preview a draft as it would be published")
def preview_turn(request: HttpRequest, slug: str, turn: int) -> ProofOut:
    return ProofOut.of(publishing.prove(_gm(request, slug), turn))


@router.post(TURN + "/publish", response=Posted, summary="Publish a draft as one record")
def publish_turn(request: HttpRequest, slug: str, turn: int, body: publishing.Publication) -> Posted:
    return Posted(record=publishing.publish(_gm(request, slug), turn, body))


@router.post(TURN + "/undo", response=Posted, summary="Void a turn's record, and go back to the draft")
def undo_turn(request: HttpRequest, slug: str, turn: int) -> Posted:
    return Posted(record=publishing.undo(_gm(request, slug), turn))


@router.get("/{slug}/handed-rolls", response=Items[HandedRollOut], summary="List the rolls handed to you")
def list_handed_rolls(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    viewer = api_viewer(request, slug, Role.PLAYER)
    found = window.of(scope.handed_rows(viewer))
    rolls = reading.handed_rolls(viewer, found["items"])
    return found | {"items": [HandedRollOut.model_validate(each) for each in rolls]}


@router.post(
    "/{slug}/handed-rolls/{int:row}", response=HandedRollOut, summary="Roll one. A repeat gives the same dice"
)
def roll_handed(request: HttpRequest, slug: str, row: int) -> HandedRollOut:
    rolling.roll_handed(viewer := api_viewer(request, slug, Role.PLAYER), row)
    found = get_object_or_404(scope.handed_rows(viewer), pk=row)
    return HandedRollOut.model_validate(reading.handed_rolls(viewer, [found])[0])
