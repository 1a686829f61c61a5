"""The page that asks who should go."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import Viewer
from campaigns.forms import read_query
from campaigns.paging import paged
from campaigns.web import campaign_view, is_fragment
from events.candidates import Candidates, Challenge
from events.forms import ICONS, LEVELS
from events.orders import LARGEST_MODIFIER
from ships.filters import RosterFilter
from ships.views.fleet import filter_choices

PAGE = 25


@campaign_view()
def candidates(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    challenge = read_query(request, Challenge)
    ranked = Candidates(viewer, challenge, read_query(request, RosterFilter))
    context = {"challenge": challenge, "page": paged(request, ranked, PAGE), "size": PAGE}
    if is_fragment(request):
        return render(request, "events/_candidates.html", context)
    choices = {"levels": LEVELS, "icons": ICONS, "most": LARGEST_MODIFIER}
    return render(request, "events/candidates.html", context | choices | filter_choices(viewer))
