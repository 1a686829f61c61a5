"""A Fleet Battle's grid.

Every request from the page carries the cells typed since the last, and the revision that it has seen.
The reply holds the rows changed since then, by whichever GM.
"""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from pydantic import BaseModel, Field, Json, ValidationError

from campaigns.access import Viewer
from campaigns.api.schema import Label
from campaigns.models import Role
from campaigns.web import campaign_view, explain_invalid, go_to
from campaigns.wording import plural
from events.battles import drafts
from events.battles.drafts import DraftEdit, RowEdit
from events.battles.forms import PostDraftForm
from events.battles.grid import WHOLE_ROW, read_heading, read_rows
from events.battles.paste import paste
from events.models import BattleDraft
from rulebook.refusal import Refusal
from ships.forms.selection import picked

OVERTAKEN = "Another GM has just changed this draft. Check the figures, then post it."


class Sync(BaseModel):
    since: int | None = Field(None, ge=0, le=2**31 - 1)
    edits: Json[DraftEdit] | None = None
    action: str = ""
    side: Label = ""
    pasted: str = ""


@require_POST
@campaign_view(Role.GM)
def start(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    ships = [RowEdit(ship=ship) for ship in picked(request, viewer)[: drafts.MOST_SHIPS + 1]]
    return redirect(viewer.url("battle-draft", drafts.start(viewer, DraftEdit(ships=ships))))


@require_POST
@campaign_view(Role.GM)
def discard(request: HttpRequest, viewer: Viewer, draft: int) -> HttpResponse:
    drafts.discard(viewer, draft)
    messages.success(request, "The draft is discarded.")
    return redirect(viewer.url("battles"))


@campaign_view(Role.GM)
def grid(request: HttpRequest, viewer: Viewer, draft: int) -> HttpResponse:
    found = drafts.get_draft(viewer, draft)
    if found.record_id:
        return redirect(viewer.url("battle", found.record_id))
    context = {"draft": found, "heading": read_heading(found), "rows": read_rows(viewer, found)}
    forces = list(viewer.campaign.task_forces.values_list("pk", "name"))
    return render(request, "events/battles/draft.html", context | {"task_forces": forces})


@campaign_view(Role.GM)
def sync(request: HttpRequest, viewer: Viewer, draft: int) -> HttpResponse:
    found, asked = drafts.get_draft(viewer, draft), _read(request)
    if found.record_id:
        return go_to(request, viewer.url("battle", found.record_id))
    since = found.revision if asked.since is None else asked.since
    overtaken = since < found.revision
    if request.method != "POST":
        return _reply(request, viewer, found, since, {}) if overtaken else HttpResponse(status=204)
    if asked.edits:
        found = drafts.edit(viewer, draft, asked.edits)
    outcome: dict[str, Any] = {}
    if asked.action in ("add", "paste"):
        outcome = _add(request, viewer, draft, asked)
        found = drafts.get_draft(viewer, draft)
    elif asked.action in ("preview", "post"):
        form = PostDraftForm(request, viewer, found)
        outcome = {"form": form, "warning": OVERTAKEN if overtaken and not form.previewing else ""}
        form.previewing |= overtaken
        if (record := form.submit()) is not None:
            return go_to(request, viewer.url("battle", record))
    return _reply(request, viewer, found, since, outcome)


def _read(request: HttpRequest) -> Sync:
    try:
        return Sync.model_validate((request.POST if request.method == "POST" else request.GET).dict())
    except ValidationError as error:
        raise Refusal(f"That change could not be saved. {explain_invalid(error)}") from error


def _add(request: HttpRequest, viewer: Viewer, draft: int, asked: Sync) -> dict[str, Any]:
    try:
        if asked.action == "paste":
            pasted = paste(viewer, draft, asked.pasted, asked.side)
            note = f"{plural(pasted.ships, 'ship')} pasted."
            return {"note": note, "problems": pasted.problems, "left": pasted.left}
        ships = picked(request, viewer)
        added = drafts.add_ships(viewer, draft, ships, asked.side)
    except Refusal as refusal:
        return {"note": "", "problems": [str(refusal)]}
    already = f" {len(ships) - added:,} already in the battle." if added < len(ships) else ""
    return {"note": f"{plural(added, 'ship')} added.{already}", "problems": []}


def _reply(
    request: HttpRequest, viewer: Viewer, draft: BattleDraft, since: int, outcome: dict[str, Any]
) -> HttpResponse:
    refusal = outcome["form"].refusal if "form" in outcome else None
    blamed = getattr(refusal, "context", {})
    marked = blamed.get("ships", [blamed["ship"]] if "ship" in blamed else [])
    rows = read_rows(viewer, draft, since, marked)
    for row in rows:
        if row.ship in marked and not row.problems:
            row.problems[WHOLE_ROW] = str(refusal).removeprefix(f"{row.label}: ")
    state: dict[str, Any] = {"revision": draft.revision, "checked": "form" in outcome}
    heading = read_heading(draft)
    if since < draft.revision:
        state["ships"] = list(draft.rows.values_list("ship", flat=True))
        state["heading"] = {name: getattr(draft, name) for name in draft.HEADING}
        state["heading"]["date"] = draft.date and str(heading.date or draft.date)
    if "left" in outcome:
        state["left"] = outcome["left"]
    context = {"rows": rows, "state": state, "heading": heading, "blamed": blamed.get("ship")}
    return render(request, "events/battles/_reply.html", context | outcome)
