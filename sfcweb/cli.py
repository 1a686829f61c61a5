"""The `sfcweb` command."""

import sys

from django.core.management import execute_from_command_line


def main() -> None:
    execute_from_command_line(["sfcweb", *sys.argv[1:]])
