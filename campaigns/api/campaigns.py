import datetime

from django.http import HttpRequest
from ninja import Router, Schema

from campaigns.api.auth import api_key
from campaigns.founding import NewCampaign, create_campaign
from campaigns.models import Campaign
from campaigns.web import account_of

router = Router(tags=["Campaigns"])


class CampaignOut(Schema):
    slug: str
    name: str
    date: datetime.date


@router.post("", response=CampaignOut)
def add_campaign(request: HttpRequest, body: NewCampaign) -> Campaign:
    """Create a campaign, with you as its GM."""
    return create_campaign(account_of(request), body, *api_key(request))
