"""A battle's report."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import Viewer
from campaigns.web import campaign_view
from events.battles.report import battle_report


@campaign_view()
def report(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    return render(request, "events/battles/report.html", {"report": battle_report(viewer, record)})
