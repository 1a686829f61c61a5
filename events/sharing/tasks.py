from celery import shared_task

from campaigns import jobs
from campaigns.models import Campaign
from events.sharing.discord import delivery
from events.sharing.models import UNDER_WAY, Post


@shared_task  # type: ignore[untyped-decorator]
def post_to_discord(campaign: int) -> None:
    """Queues itself again for each message and each wait, so that other jobs get their turn."""
    for found in Campaign.objects.filter(pk=campaign):
        if (wait := delivery.step(found)) is not None:
            jobs.enqueue(post_to_discord, campaign, after=wait)


@shared_task  # type: ignore[untyped-decorator]
def resume_posts() -> None:
    """Take up what was waiting when the server last stopped."""
    for campaign in Post.objects.filter(state__in=UNDER_WAY).values_list("campaign", flat=True).distinct():
        jobs.enqueue(post_to_discord, campaign)
