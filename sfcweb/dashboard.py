"""A campaign's front page, which draws on several apps."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from pydantic import BaseModel

from campaigns.access import Viewer
from campaigns.forms import read_query
from campaigns.models import Role
from campaigns.web import campaign_view, is_fragment
from events.turns import scope as turns
from ships.census import Charted, take_census
from ships.filters import NEED_LABELS
from ships.listing import own_ships
from ships.log import Log

SHOWN = 10


class DashboardQuery(BaseModel):
    skill: Charted = "ship"


@campaign_view()
def dashboard(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    skill = read_query(request, DashboardQuery).skill
    context: dict[str, object] = {"census": take_census(viewer, skill), "skill": skill}
    if is_fragment(request):
        return render(request, "dashboard/_skills.html", context)
    context |= {
        "needs": NEED_LABELS,
        "recent": Log(viewer)[:SHOWN],
        "drafts": turns.draft_list(viewer).objects(slice(SHOWN)) if viewer.is_gm else [],
        "handed": turns.handed_list(viewer).objects(slice(SHOWN)) if viewer.role == Role.PLAYER else [],
        "mine": own_ships(viewer, SHOWN + 1),
        "shown": SHOWN,
    }
    return render(request, "dashboard/dashboard.html", context)
