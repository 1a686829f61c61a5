"""Runs an `sfcweb` command, and writes its queries and peak memory to the file that is named first."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import django

from benchmarks.queries import counted_queries
from sfcweb import cli


def peak_megabytes() -> float | None:
    """From Linux. `getrusage` would count the memory of the process that started this one."""
    status = Path("/proc/self/status")
    found = re.search(r"VmHWM:\s*(\d+) kB", status.read_text()) if status.exists() else None
    return int(found[1]) / 1024 if found else None


def export_roster(form: str) -> None:
    """Not a command, but only a process of its own shows the memory that it takes."""
    django.setup()
    from benchmarks.fleet import PAGES
    from campaigns.models import User
    from tests.support import signed_in

    response: Any = signed_in(User.objects.get(username="gm")).get(f"{PAGES}ships.{form}")
    for _ in response.streaming_content:
        pass


def main() -> None:
    report = Path(sys.argv.pop(1))
    with counted_queries() as tally:
        export_roster(sys.argv[2]) if sys.argv[1] == "export-roster" else cli.main()
    report.write_text(json.dumps({"queries": tally.queries, "megabytes": peak_megabytes()}))


if __name__ == "__main__":
    main()
