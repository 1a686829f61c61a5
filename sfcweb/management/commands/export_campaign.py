from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.access import Viewer
from campaigns.models import Campaign
from sfcweb.archive.exporting import export_campaign


class Command(BaseCommand):
    help = "Save one campaign, with its rule tables, as an archive."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, slug: str, file: str | Path, **options: Any) -> None:
        campaign = Campaign.objects.filter(slug=slug).first()
        if campaign is None:
            raise CommandError(f"There is no campaign “{slug}”.")
        # An export that fails must not take an earlier archive of that name with it.
        partial = Path(f"{file}.partial")
        try:
            with partial.open("wb") as out:
                try:
                    export_campaign(Viewer.console(campaign), out)
                    out.close()
                    partial.replace(file)
                finally:
                    partial.unlink(missing_ok=True)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from error
        self.stdout.write(f"{campaign.name} is saved in {file}")
