from celery import shared_task

from campaigns import jobs
from campaigns.models import Campaign
from rulebook.starfleet.gains import januaries_due
from ships.ledger.write import record_januaries
from ships.models import Ship


@shared_task  # type: ignore[untyped-decorator]
def record_january_gains(ship: int) -> None:
    for campaign in Campaign.objects.filter(ships=ship):
        record_januaries(campaign, [ship])


def note_viewed(campaign: Campaign, ship: Ship) -> None:
    """Queue the job if the ship has gains due. Pages show them whether or not it ever runs."""
    if januaries_due(ship.next_gain, campaign.date):
        jobs.enqueue(record_january_gains, ship.pk)
