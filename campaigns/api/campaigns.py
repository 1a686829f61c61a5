import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Schema

from campaigns.access import Viewer
from campaigns.api import members
from campaigns.api.auth import api_key, api_viewer
from campaigns.api.schema import Items, Window
from campaigns.founding import NewCampaign, campaigns_for, create_campaign, delete_campaign
from campaigns.models import ActingMethod, Role, System
from campaigns.options import CampaignOptions, Penalty, set_options
from campaigns.web import account_of

router = Router(tags=["Campaigns"])
router.add_router("", members.router)


class CampaignOut(Schema):
    slug: str
    name: str
    date: datetime.date
    published: bool
    role: Role | None


class CampaignDetail(CampaignOut):
    systems: list[System]
    penalties: list[Penalty]
    acting_method: ActingMethod
    carry_skill: bool
    notes: str | None


def _detail(viewer: Viewer) -> dict[str, Any]:
    campaign = viewer.campaign
    return vars(campaign) | {
        "role": viewer.role,
        "penalties": [Penalty(percent=percent, penalty=penalty) for percent, penalty in campaign.penalties],
        "notes": campaign.notes if viewer.is_gm else None,
    }


@router.get("", response=Items[CampaignOut], summary="List your campaigns, then the published ones")
def list_campaigns(request: HttpRequest, window: Query[Window]) -> Any:
    return window.of(campaigns_for(account_of(request)))


@router.post("", response=CampaignDetail, summary="Create a campaign, with you as its GM")
def add_campaign(request: HttpRequest, body: NewCampaign) -> Any:
    user = account_of(request)
    return _detail(Viewer(create_campaign(user, body, *api_key(request)), user, Role.GM))


@router.get("/{slug}", response=CampaignDetail, summary="Read a campaign and its house rules")
def read_campaign(request: HttpRequest, slug: str) -> Any:
    return _detail(api_viewer(request, slug))


@router.patch("/{slug}", response=CampaignDetail, summary="Change a campaign's settings and house rules")
def edit_campaign(request: HttpRequest, slug: str, body: CampaignOptions) -> Any:
    viewer = api_viewer(request, slug, Role.GM)
    set_options(viewer, body)
    return _detail(viewer)


@router.delete("/{slug}", response={204: None}, summary="Delete a campaign that has no ships or records")
def remove_campaign(request: HttpRequest, slug: str) -> None:
    delete_campaign(api_viewer(request, slug, Role.GM))
