from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.core.validators import slug_re

from campaigns.management.accounts import chosen_gm
from rulebook.refusal import Refusal
from sfcweb.demo import build_demo

MOST_SHIPS, MOST_YEARS = 200_000, 200


class Command(BaseCommand):
    help = "Add an invented campaign with years of history."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--slug", default="demo")
        parser.add_argument("--ships", type=int, default=60)
        parser.add_argument("--years", type=int, default=12)
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--gm", metavar="USERNAME", help="default: the first admin")

    def handle(self, *args: Any, **options: Any) -> None:
        slug, ships, years = options["slug"], options["ships"], options["years"]
        if not (1 <= ships <= MOST_SHIPS and 1 <= years <= MOST_YEARS):
            raise CommandError(f"Ask for 1 to {MOST_SHIPS:,} ships, and 1 to {MOST_YEARS} years.")
        if not slug_re.match(slug) or len(slug) > 50:
            raise CommandError("A slug is up to 50 letters, digits, hyphens and underscores.")
        gm = chosen_gm(options["gm"])
        try:
            build_demo(slug, ships=ships, years=years, seed=options["seed"], gm=gm)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        self.stdout.write(f"The demo campaign is at /c/{slug}/")
