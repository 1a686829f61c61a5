"""A backup of SQLite is a database file."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.db import DatabaseError, connection

from rulebook.refusal import Refusal
from sfcweb.hosting.schema import Migrations

NAME, SUFFIX, SIGNATURE = "SQLite", ".sqlite3", b"SQLite format 3\0"


def dump(file: Path) -> None:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(file)])


def migrations_in(file: Path) -> Migrations:
    try:
        with _reading(file) as backup:
            (verdict,) = backup.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
            if not backup.execute("PRAGMA table_info(django_migrations)").fetchall():
                return set()
            return set(backup.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError as error:
        raise Refusal(f"{file} is damaged: {error}") from error


def load(file: Path) -> None:
    """Written as one transaction, so a running server sees the old data and then the new."""
    if file.resolve() == _database():
        raise Refusal(f"{file} is the database itself.")
    connection.ensure_connection()
    with _reading(file) as backup:
        backup.backup(connection.connection)


def is_damage(error: DatabaseError) -> bool:
    return getattr(error.__cause__, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def set_aside() -> Path:
    """Move a database that cannot be read, with its journal, to a folder of its own."""
    connection.close()
    database = _database()
    folder = Path(tempfile.mkdtemp(prefix="damaged-", dir=database.parent))
    for name in (database.name, f"{database.name}-wal", f"{database.name}-shm"):
        if database.with_name(name).exists():
            database.with_name(name).rename(folder / name)
    return folder


def _database() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def _reading(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True))
