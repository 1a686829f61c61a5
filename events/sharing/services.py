"""Setting a campaign's Discord webhook, and sharing records through it."""

import re
from datetime import timedelta

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns import jobs
from campaigns.access import Viewer
from campaigns.models import Campaign, Role
from campaigns.writing import locked
from events.sharing.models import UNDER_WAY, Delivery, Post, Webhook
from events.sharing.tasks import post_to_discord
from rulebook.refusal import Refusal
from ships import scope
from ships.models import State

ADDRESS = re.compile(
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(?P<number>\d{1,20})/(?P<token>[\w-]{1,200})/?(?:\?thread_id=(?P<thread>\d{1,20}))?",
    re.ASCII | re.IGNORECASE,
)
OVERDUE = timedelta(seconds=15)


def has_webhook(campaign: Campaign) -> bool:
    return Webhook.objects.filter(campaign=campaign).exists()


def get_webhook(viewer: Viewer) -> Webhook | None:
    viewer.require(Role.GM)
    return Webhook.objects.filter(campaign=viewer.campaign).first()


def set_webhook(viewer: Viewer, address: str) -> None:
    viewer.require(Role.GM)
    parts = ADDRESS.fullmatch(address.strip())
    if parts is None:
        raise Refusal(
            "That is not a Discord webhook's address, which looks like "
            "https://discord.com/api/webhooks/NUMBER/TOKEN. Use Copy Webhook URL in Discord."
        )
    with locked(viewer.campaign):
        Webhook.objects.update_or_create(campaign=viewer.campaign, defaults=parts.groupdict(""))


def remove_webhook(viewer: Viewer) -> None:
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        Webhook.objects.filter(campaign=viewer.campaign).delete()
        waiting = viewer.campaign.discord_posts.filter(state=Delivery.WAITING)
        waiting.update(state=Delivery.FAILED, problem="The webhook was removed.", changed=timezone.now())


def share(viewer: Viewer, record_id: int) -> Post:
    """Queue a record for Discord, once for each version of it. If its post failed, try that again."""
    viewer.require(Role.GM)
    campaign = viewer.campaign
    with locked(campaign):
        record = scope.get_current_record(viewer, record_id)
        if not has_webhook(campaign):
            raise Refusal("Set a Discord webhook for this campaign first.")
        if record.state == State.VOIDED:
            raise Refusal("That record is voided, so it cannot be shared.")
        earlier = campaign.discord_posts.filter(record__in=record.versions()).order_by("-pk")
        post = earlier.filter(state__in=UNDER_WAY).first() or earlier.filter(record=record).first()
        post = post or campaign.discord_posts.create(record=record)
        if post.state == Delivery.FAILED:
            post.state, post.problem, post.attempts = Delivery.WAITING, "", 0
            post.save()
        if post.under_way:
            jobs.enqueue(post_to_discord, campaign.pk)
    return post


def retry(viewer: Viewer, post: int) -> Post:
    """Carries on from the message that failed."""
    return share(viewer, get_post(viewer, post).record_id)


def posts(viewer: Viewer) -> QuerySet[Post]:
    """Newest first. Looking also restarts a queue whose job was lost, as it is if Redis is down."""
    viewer.require(Role.GM)
    campaign, overdue = viewer.campaign, timezone.now() - OVERDUE
    stalled = campaign.discord_posts.filter(state__in=UNDER_WAY, changed__lt=overdue)
    if stalled.exclude(campaign__webhook__resume_at__gt=overdue).exists():
        jobs.enqueue(post_to_discord, campaign.pk)
    return campaign.discord_posts.select_related("record").defer("record__story").order_by("-pk")


def get_post(viewer: Viewer, post: int) -> Post:
    return get_object_or_404(posts(viewer), pk=post)
