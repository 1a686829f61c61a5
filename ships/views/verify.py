"""The GM's check of every cached figure."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.web import campaign_view
from ships.ledger.verify import verify

MOST_DIFFERENCES = 500


@campaign_view(Role.GM)
def verify_ledgers(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    rebuild = "rebuild" in request.POST
    found = verify(viewer.campaign, rebuild=rebuild) if request.method == "POST" else None
    return render(
        request, "ships/verify.html", {"found": found, "rebuilt": rebuild, "most": MOST_DIFFERENCES}
    )
