from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.management.accounts import named_account
from campaigns.tokens import issue_token


class Command(BaseCommand):
    help = "Print a new API token for an account."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        user = named_account(options["username"])
        if not user.is_active:
            raise CommandError(f"The account “{user}” is deactivated, so a token would not work.")
        self.stdout.write(issue_token(user, "From the command line"))
