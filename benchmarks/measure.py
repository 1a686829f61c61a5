"""One size of campaign on one database. `__main__` runs this with a scratch database in the environment."""

import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

import django


def main(report: str, ships: str, years: str, seed: str, only: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
    django.setup()
    from benchmarks import commands, crowd, reads, routes, writes
    from benchmarks.fleet import build_fleet
    from benchmarks.timer import Timer

    fleet = build_fleet(int(ships), int(years), int(seed))
    timer = Timer(fleet, only)
    for part in (reads, routes, crowd, writes, commands):
        part.measure(timer, fleet)
    Path(report).write_text(json.dumps([asdict(each) for each in timer.results]))


if __name__ == "__main__":
    main(*sys.argv[1:])
