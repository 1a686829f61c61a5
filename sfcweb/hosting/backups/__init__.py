"""Copies of the whole database, in its own format, made and restored while it is in use."""

import os
import tempfile
from pathlib import Path
from typing import Protocol

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from campaigns.models import Campaign, User
from rulebook.refusal import Refusal
from sfcweb.hosting import schema
from sfcweb.hosting.backups import postgresql, sqlite


class Format(Protocol):
    NAME: str
    SUFFIX: str
    SIGNATURE: bytes

    def dump(self, file: Path) -> None: ...
    def migrations_in(self, file: Path) -> schema.Migrations: ...
    def load(self, file: Path) -> None: ...


FORMATS: dict[str, Format] = {"sqlite": sqlite, "postgresql": postgresql}


def back_up(target: Path, name: str = "sfcweb") -> Path:
    """Write a new file that only its owner can read. In a folder, it is named for the time."""
    own = FORMATS[connection.vendor]
    if target.is_dir():
        target /= f"{name}-{timezone.now():%Y-%m-%d-%H%M%S}{own.SUFFIX}"
    if target.exists():
        raise Refusal(f"{target} already exists. Choose another name.")
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}.")
    if not connection.introspection.table_names():
        raise Refusal("The database is empty, so there is nothing to back up.")
    # The file gets its name only once it is whole.
    with tempfile.TemporaryDirectory(prefix=".sfcweb-", dir=target.parent) as scratch:
        draft = Path(scratch, "backup")
        draft.touch(mode=0o600)
        own.dump(draft)
        with draft.open("r+b") as written:
            os.fsync(written)
        draft.rename(target)
    return target


def keep_copy(occasion: str) -> Path:
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return back_up(folder, f"before-{occasion}")


def restore(file: Path, *, replace: bool) -> Path | None:
    """Make the database what the backup holds, all or nothing. Returns where any data it replaced is kept."""
    _check(file)
    kept = _make_way(replace)
    FORMATS[connection.vendor].load(file)
    schema.migrate()
    return kept


def _check(file: Path) -> None:
    own = FORMATS[connection.vendor]
    with file.open("rb") as opened:
        start = opened.read(64)
    found = next((each for each in FORMATS.values() if start.startswith(each.SIGNATURE)), None)
    if found and found is not own:
        raise Refusal(f"{file} is a backup of {found.NAME}, and this installation uses {own.NAME}.")
    migrations = own.migrations_in(file) if found else set()
    if not any(app == Campaign._meta.app_label for app, _ in migrations):
        raise Refusal(f"{file} is not a backup of SFC Web.")
    if schema.from_a_later_version(migrations):
        raise Refusal(f"{file} is from a later version of SFC Web. Upgrade, then restore it.")


def _make_way(replace: bool) -> Path | None:
    try:
        if not _holds_data():
            return None
        if replace:
            return keep_copy("restore")
    except DatabaseError as error:
        if not sqlite.is_damage(error):
            raise
        if replace:
            return sqlite.set_aside()
    raise Refusal(
        "The database already holds data, which restoring would replace. "
        "To go on, add --replace: a copy of the present data is kept first."
    )


def _holds_data() -> bool:
    """Anything beyond what a first start makes, including the tables of some other program."""
    tables = set(connection.introspection.table_names()) - {MigrationRecorder.Migration._meta.db_table}
    if tables - set(connection.introspection.django_table_names()):
        return True
    return any(model._meta.db_table in tables and model.objects.exists() for model in (User, Campaign))
