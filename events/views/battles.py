"""The list of battles and War Games, and a battle's report."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.web import campaign_view
from events.battles import amending, drafts
from events.battles.report import battle_report
from ships.log import Log, LogFilter
from ships.models import Kind

RECENT = 15


@campaign_view()
def battles(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    recent = {
        kind.value: Log(viewer, LogFilter(kind=kind, order="date"))[:RECENT]
        for kind in (Kind.BATTLE, Kind.WARGAME)
    }
    context = {"recent": recent, "drafts": drafts.open_drafts(viewer) if viewer.is_gm else []}
    return render(request, "events/battles/battles.html", context)


@campaign_view()
def report(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    return render(request, "events/battles/report.html", {"report": battle_report(viewer, record)})


@require_POST
@campaign_view(Role.GM)
def amend(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    return redirect(viewer.url("battle-draft", amending.amend(viewer, record)))


@require_POST
@campaign_view(Role.GM)
def reopen(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    return redirect(viewer.url("battle-draft", amending.reopen(viewer, record)))
