"""The `sfcweb` command."""

import sys
from importlib.metadata import version
from io import TextIOWrapper
from typing import cast

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError


def main() -> None:
    arguments = sys.argv[1:]
    # A console that cannot show a ship's name must not stop a command half-way.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    if arguments == ["--version"]:
        print(version("sfcweb"))
        return
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments.insert(0, "start")
    try:
        # Left to itself, Django would report bad settings as an unknown command.
        django.setup()
        execute_from_command_line(["sfcweb", *arguments])
    except (ImproperlyConfigured, DatabaseError) as error:
        if "--traceback" in arguments:
            raise
        sys.exit(f"Database error: {error}" if isinstance(error, DatabaseError) else str(error))
