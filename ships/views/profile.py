"""A ship's profile."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from pydantic import BaseModel

from campaigns.access import Viewer
from campaigns.api.schema import Day, Id
from campaigns.forms import read_query
from campaigns.paging import counted
from campaigns.prepared import Prepared, Slot
from campaigns.web import campaign_view, is_fragment
from ships import scope
from ships.accounts import accounts
from ships.chain import line_of
from ships.history import History, with_records
from ships.listing import Listing, viewing_day
from ships.models import Officer
from ships.tasks import note_viewed

PAGE = 20


class ProfileQuery(BaseModel):
    as_of: Day | None = None
    result: Id | None = None


@Prepared
def _officers() -> QuerySet[Officer]:
    return Officer.objects.filter(Q(ship=Slot("ship"), removed=False) | Q(pk=Slot("captain"))).defer("story")


@campaign_view()
def profile(request: HttpRequest, viewer: Viewer, ship: int) -> HttpResponse:
    asked, campaign = read_query(request, ProfileQuery), viewer.campaign
    found = scope.get_ship(viewer, ship)
    day = viewing_day(campaign, asked.as_of)
    listing, history = Listing.of(campaign, found, day), History(found, day)
    captain = listing.standing.captain if listing.standing and listing.in_service else None
    past, ledger = day < campaign.date, counted(request, history, PAGE)
    listed = not past or captain != listing.commander_id
    officers = _officers.objects(ship=found.pk, captain=captain) if listed else []
    context = {
        "ship": found,
        "listing": listing,
        "day": day,
        "past": past,
        "page": ledger,
        "chart": [(date.isoformat(), *skills) for date, *skills in history.chart(ledger.count or 0)],
        "away": next((each for each in officers if each.pk == captain != listing.commander_id), None),
        "chain": [] if past else line_of(officers, found.pk),
        "results": accounts(with_records(found.entries.filter(record=asked.result))) if asked.result else [],
    }
    page = render(request, "ships/_profile.html" if is_fragment(request) else "ships/profile.html", context)
    # Last, or the job's thread would compete with this one.
    note_viewed(campaign, found)
    return page
