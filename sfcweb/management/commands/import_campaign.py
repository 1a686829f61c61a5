from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.management.accounts import chosen_gm
from rulebook.refusal import Refusal
from sfcweb.archive.importing import import_file


class Command(BaseCommand):
    help = "Load an archive as a new campaign. Nothing that is here already is changed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--gm", metavar="USERNAME", help="default: the first admin")

    def handle(self, *args: Any, file: str | Path, gm: str | None, **options: Any) -> None:
        try:
            with Path(file).open("rb") as archive:
                imported = import_file(archive, chosen_gm(gm))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}") from error
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        for name in imported.factions:
            self.stdout.write(f"Added the faction “{name}”.")
        self.stdout.write(f"{imported.campaign.name} is at /c/{imported.campaign.slug}/")
