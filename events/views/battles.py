"""The list of battles, a battle's report, and War Games."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.web import campaign_view
from campaigns.wording import plural
from events.battles import drafts
from events.battles.report import battle_report
from events.wargames import WarGameForm
from ships.log import Log, LogFilter
from ships.models import Entry, Kind, State
from ships.views.selection import selection_page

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
    told = battle_report(viewer, record)
    undone = viewer.is_gm and told.record.state == State.VOIDED
    context = {"report": told, "reopens": undone and drafts.posted_as(viewer, told.record.root_id).exists()}
    return render(request, "events/battles/report.html", context)


@require_POST
@campaign_view(Role.GM)
def reopen(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    return redirect(viewer.url("battle-draft", drafts.reopen(viewer, record)))


@campaign_view(Role.GM)
def war_game(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def done(record: int) -> str:
        entries = Entry.objects.filter(record=record)
        won = entries.filter(facts__has_key="gain").count()
        messages.success(request, f"{won:,} of {plural(entries.count(), 'ship')} gained from the War Game.")
        return f"{viewer.url('record', record)}?new"

    form = WarGameForm(request, viewer)
    return selection_page(request, form, done, about="Battles", back=viewer.url("battles"))
