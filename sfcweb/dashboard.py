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
from ships.log import Log
from ships.roster import NEED_LABELS, Roster, RosterFilter

SHOWN = 10


class DashboardQuery(BaseModel):
    skill: Charted = "ship"


@campaign_view()
def dashboard(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    skill = read_query(request, DashboardQuery).skill
    context: dict[str, object] = {"census": take_census(viewer, skill), "skill": skill}
    if is_fragment(request):
        return render(request, "dashboard/_skills.html", context)
    playing = viewer.role == Role.PLAYER
    context |= {
        "needs": NEED_LABELS,
        "recent": Log(viewer)[:SHOWN],
        "drafts": turns.drafts(viewer).defer("story").order_by("-pk")[:SHOWN] if viewer.is_gm else [],
        "handed": turns.handed_rows(viewer)[:SHOWN] if playing else [],
        "mine": Roster(viewer, RosterFilter(mine=True)).first(SHOWN + 1) if playing else [],
        "shown": SHOWN,
    }
    return render(request, "dashboard/dashboard.html", context)
