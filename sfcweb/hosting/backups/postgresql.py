"""A backup of PostgreSQL is pg_dump's custom format."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from django.db import connection

from campaigns.models import Campaign
from rulebook.refusal import Refusal
from sfcweb.hosting.schema import Migrations

NAME, SUFFIX, SIGNATURE = "PostgreSQL", ".dump", b"PGDMP"

# Writers all begin at the campaign's row, so the first lock holds them back. A reader may still hold one
# table and want another. Giving way to it, before PostgreSQL looks for deadlocks, keeps both alive.
DROP_TABLES = """
LOCK TABLE {campaigns} IN EXCLUSIVE MODE;
DO $$ BEGIN
    SET LOCAL lock_timeout = '100ms';
    FOR attempt IN 1..600 LOOP
        BEGIN
            LOCK TABLE {tables};
            RETURN;
        EXCEPTION WHEN lock_not_available THEN
            PERFORM pg_sleep(0.1);
        END;
    END LOOP;
    RAISE 'The tables stayed busy for two minutes.';
END $$;
DROP TABLE {tables} CASCADE;
"""


def dump(file: Path) -> None:
    _run("pg_dump", "--format=custom", f"--file={file}", *(f"--table={table}" for table in _tables()))


def migrations_in(file: Path) -> Migrations:
    script = _run("pg_restore", "--data-only", "--table=django_migrations", "--file=-", file.resolve())
    rows = [line.split("\t") for line in script.splitlines() if "\t" in line]
    return {(app, name) for _, app, name, _ in rows}


def load(file: Path) -> None:
    """In one transaction. pg_restore's own --clean would leave tables that an older backup does not know."""
    tables, campaigns = ", ".join(_tables()), Campaign._meta.db_table
    drop = [f"--command={DROP_TABLES.format(campaigns=campaigns, tables=tables)}"] if tables else []
    # Unpacked whole first: from a pipe, psql would commit the first half of a damaged backup.
    with tempfile.TemporaryDirectory() as scratch:
        script = f"--file={Path(scratch, 'restore.sql')}"
        _run("pg_restore", "--no-owner", "--no-privileges", script, file.resolve())
        _run(
            "psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", *drop, script, "-cANALYZE"
        )


def _tables() -> list[str]:
    return [connection.ops.quote_name(name) for name in connection.introspection.table_names()]


def _run(program: str, *arguments: str | Path) -> str:
    if not shutil.which(program):
        raise Refusal(f"This needs {program}, one of PostgreSQL's client programs, on PATH.")
    # What Django's dbshell would use, with the password in the environment and out of the process list.
    (_, *address), secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = [program, *arguments, *(address if program != "pg_restore" else [])]
    done = subprocess.run(command, env={**os.environ, **(secrets or {})}, capture_output=True, text=True)
    if done.returncode:
        raise Refusal(f"{program} failed, and nothing was changed. {done.stderr.strip()}")
    return done.stdout
