import errno
import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from campaigns.models import Campaign
from campaigns.setup import first_admin_link
from sfcweb.hosting import backups, lan, schema, server

MOST_PROCESSES = 32


class Command(BaseCommand):
    help = "Bring the database up to date, and serve SFC Web until Ctrl-C."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let other devices on this network in")
        parser.add_argument("--demo", action="store_true", help="add the demo campaign, if it is not there")
        parser.add_argument("--processes", type=int, default=1, metavar="N", help="default: 1")

    def handle(self, *args: Any, port: int, processes: int, **options: Any) -> None:
        if not 1 <= processes <= MOST_PROCESSES:
            raise CommandError(f"Ask for 1 to {MOST_PROCESSES} processes.")
        host = server.EVERYWHERE if options["lan"] else server.LOOPBACK
        check_port(host, port)
        self.upgrade()
        if options["demo"] and not Campaign.objects.filter(slug="demo").exists():
            self.say("Playing out the demo campaign's history.")
            call_command("demo", stdout=self.stdout)
        address = settings.SITE_URL or f"http://{server.LOOPBACK}:{port}"
        lines = [f"SFC Web is running at {address}/"]
        if options["lan"] and not settings.SITE_URL:
            lines += open_to_lan(port)
        if link := first_admin_link():
            lines.append(f"Create the first admin at {address}{link}")
        if not os.environ.get("DATABASE_URL"):
            lines.append(f"Your data is in {settings.DATA_DIR}")
        connection.close()
        server.serve(host, port, processes, lambda: self.say(*lines, "Press Ctrl-C to stop."))

    def upgrade(self) -> None:
        applied = schema.applied()
        if schema.from_a_later_version(applied):
            raise CommandError(
                "This database is from a later version of SFC Web. Upgrade, or restore a backup."
            )
        if schema.known() - applied:
            if applied and connection.vendor == "sqlite":
                self.say(f"Upgrading the database. A copy from before is in {backups.keep_copy('upgrade')}")
            schema.migrate()

    def say(self, *lines: str) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def check_port(host: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise CommandError("A port is a number from 1 to 65535.")
    try:
        server.check_free(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use, perhaps by SFC Web itself. Choose another with --port."
            ) from error
        raise CommandError(f"Cannot listen on port {port}: {error.strerror}") from error


def open_to_lan(port: int) -> list[str]:
    """Have the serving processes answer to this computer's addresses, and return what to tell the GM."""
    addresses = lan.addresses()
    os.environ["ALLOWED_HOSTS"] = ",".join([*addresses, *lan.names(), *settings.ALLOWED_HOSTS])
    if not addresses:
        return ["This computer is on no network. Join one and start again, for other devices to reach it."]
    first, *others = [f"http://{address}:{port}" for address in addresses]
    os.environ["SFC_URL"] = first
    return [f"Players on this network open {first}/", *(f"  or {other}/" for other in others)]
