"""Each command, once, in a process of its own: from starting Python to its exit."""

import json
import subprocess
import sys
import time
from pathlib import Path

from django.conf import settings

from benchmarks.fleet import SLUG, Fleet
from benchmarks.results import Result
from benchmarks.timer import Timer


def run(timer: Timer, name: str, *arguments: object, target: float | None = None) -> None:
    if not timer.wants(name):
        return
    report = settings.DATA_DIR / "command.json"
    start = time.perf_counter()
    command = [sys.executable, "-m", "benchmarks.watched", str(report), *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    times = [1000 * (time.perf_counter() - start)]
    timer.results.append(Result(name, times, target=target, **json.loads(report.read_text())))


def measure(timer: Timer, fleet: Fleet) -> None:
    archive = Path(settings.DATA_DIR, "campaign.zip")
    run(timer, "sfcweb token", "token", "gm")
    run(timer, "sfcweb verify", "verify")
    run(timer, "sfcweb export_campaign", "export_campaign", SLUG, archive)
