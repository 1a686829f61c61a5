"""The rules in force, drawn from the same data that the app rolls on."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import factions
from campaigns.access import Viewer
from campaigns.models import ActingMethod, Campaign
from campaigns.web import campaign_view
from rulebook.starfleet import gains, generation, percentile, skills, targets

EXAMPLE_SKILL = 62


def rules(request: HttpRequest, campaign: Campaign | None = None) -> HttpResponse:
    """Without a campaign, the house rules are those that a new one starts with."""
    context = {
        "house": campaign or Campaign(),
        "usual": Campaign(),
        "factions": list(factions.with_tables()),
        "example": EXAMPLE_SKILL,
        "ActingMethod": ActingMethod,
        "gains": gains,
        "generation": generation,
        "percentile": percentile,
        "skills": skills,
        "targets": targets,
    }
    return render(request, "campaigns/rules.html", context)


@campaign_view()
def campaign_rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return rules(request, viewer.campaign)
