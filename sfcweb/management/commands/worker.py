import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from sfcweb.celery import app


class Command(BaseCommand):
    help = "Run a Celery worker, which takes January gains and imports off the web server."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--processes", type=int, default=2, metavar="N", help="default: 2")

    def handle(self, *args: Any, processes: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without Redis, the web server runs its own jobs.")
        if processes < 1:
            raise CommandError("Ask for at least 1 process.")
        # Django's checks import every page and endpoint, which a worker does not need.
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        app.worker_main(
            [
                "worker",
                f"--concurrency={processes}",
                "--loglevel=INFO",
                "--without-mingle",
                "--without-gossip",
            ]
        )
