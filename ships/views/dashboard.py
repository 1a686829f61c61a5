"""A campaign's front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import Viewer
from campaigns.web import campaign_view
from ships.log import Log


@campaign_view()
def dashboard(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "ships/dashboard.html", {"recent": Log(viewer)[:10]})
