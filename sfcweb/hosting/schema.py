"""Which migrations this version has, and which the database has had."""

from functools import cache

from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migrations = set[tuple[str, str]]


@cache
def known() -> Migrations:
    return set(MigrationLoader(None).disk_migrations)


def applied() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def from_a_later_version(migrations: Migrations) -> bool:
    apps = {app for app, _ in known()}
    return any(app in apps for app, _ in migrations - known())


def migrate() -> None:
    if connection.vendor == "postgresql":
        # Servers that start together take turns. Closing the connection lets the next one go.
        connection.cursor().execute("SELECT pg_advisory_lock(hashtext('sfcweb migrate'))")
    try:
        call_command("migrate", verbosity=0, interactive=False)
    finally:
        connection.close()
