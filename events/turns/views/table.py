"""Editing the Event table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from pydantic import BaseModel

from campaigns.access import Viewer
from campaigns.api.schema import Id
from campaigns.forms import read_query
from campaigns.models import Role
from campaigns.web import campaign_view
from events.turns import table
from events.turns.forms import TableForm


class Origin(BaseModel):
    turn: Id | None = None
    """The draft to go back to."""


@campaign_view(Role.GM)
def event_table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    lines = list(table.event_table(viewer).values(*table.TableLine.model_fields))
    form = TableForm(request.POST) if request.method == "POST" else TableForm(initial=lines)
    if form.is_valid():
        table.set_table(viewer, [each.line() for each in form if each.has_changed()])
        messages.success(request, "The Event table is saved.")
        return redirect(request.get_full_path())
    context = {
        "form": form,
        "total": sum(line["weight"] for line in lines),
        "empty": not lines,
        "turn": read_query(request, Origin).turn,
    }
    return render(request, "turns/table.html", context, status=422 if form.is_bound else 200)


@require_POST
@campaign_view(Role.GM)
def starter(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    turn = read_query(request, Origin).turn
    table.use_starter(viewer)
    messages.success(request, "The starter table is now yours to edit.")
    return redirect(viewer.url("turn", turn) if turn else viewer.url("event-table"))
