from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.models import Campaign
from campaigns.wording import plural
from ships.ledger.verify import verify


class Command(BaseCommand):
    help = "Fold every ledger again from its facts, and name each cached figure that differs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", nargs="*", help="campaigns to check (default: all)")
        parser.add_argument("--rebuild", action="store_true", help="rewrite the caches from the facts")

    def handle(self, *args: Any, slug: list[str], rebuild: bool, **options: Any) -> None:
        campaigns = Campaign.objects.filter(slug__in=slug) if slug else Campaign.objects.all()
        if unknown := set(slug) - {campaign.slug for campaign in campaigns}:
            raise CommandError(f"There is no campaign “{min(unknown)}”.")
        remaining = 0
        for campaign in campaigns.order_by("slug"):
            found = verify(campaign, rebuild=rebuild)
            for difference in found:
                mended = rebuild and difference.mendable
                remaining += not mended
                self.stdout.write(f"{campaign.slug}: {difference}{' (rebuilt)' * mended}")
            checked = plural(campaign.ships.count(), "ship")
            self.stdout.write(f"{campaign.slug}: {checked}, {plural(len(found), 'difference')}")
        if remaining:
            raise CommandError(
                f"{plural(remaining, 'difference')} found." + " Use --rebuild to mend caches." * (not rebuild)
            )
