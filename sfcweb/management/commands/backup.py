from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rulebook.refusal import Refusal
from sfcweb.hosting.backups import back_up


class Command(BaseCommand):
    help = "Copy the whole database to a new file. The app can stay in use."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or a folder in which to make a dated one")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            self.stdout.write(f"Backed up to {back_up(file)}")
        except (Refusal, OSError) as error:
            raise CommandError(error) from error
