from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rulebook.refusal import Refusal
from sfcweb.hosting.backups import restore


class Command(BaseCommand):
    help = "Make the database what a backup holds, all or nothing. The app can stay in use."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="replace present data, keeping a copy")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            kept = restore(file, replace=replace)
        except (Refusal, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"What it replaced is kept in {kept}")
