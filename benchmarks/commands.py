"""Each command, once, in a process of its own: from starting Python to its exit."""

import csv
import json
import random
import subprocess
import sys
import time
from pathlib import Path

from django.conf import settings
from django.db import connection
from openpyxl import Workbook

from benchmarks.fleet import SLUG, Fleet
from benchmarks.results import Result
from benchmarks.timer import Timer
from campaigns.models import Campaign
from sfcweb.demo import names

HEADER = [
    "Name",
    "Registry",
    "Class",
    "Commissioned",
    "Complement",
    "Captain",
    "Rank",
    "Crew",
    "Command",
    "Computed",
]


def run(timer: Timer, name: str, *arguments: object, target: float | None = None) -> None:
    report = settings.DATA_DIR / "command.json"
    start = time.perf_counter()
    command = [sys.executable, "-m", "benchmarks.watched", str(report), *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    times = [1000 * (time.perf_counter() - start)]
    timer.results.append(Result(name, times, target=target, **json.loads(report.read_text())))


def spreadsheets(ships: int, folder: Path) -> list[Path]:
    """As a GM keeps one: about half of the ships have known skills, and the rest are to be rolled."""
    chance, rows = random.Random(ships), [HEADER]
    for number in range(ships):
        known = [str(chance.randint(50, 90)), str(chance.randint(50, 90)), "2368-06-01"] * (number % 2)
        person = f"{chance.choice(names.GIVEN)} {chance.choice(names.FAMILY)}"
        ship = [f"USS {chance.choice(names.SHIPS)}", f"NCC-{number + 1}", chance.choice(list(names.CLASSES))]
        rows.append([*ship, f"June {chance.randint(2350, 2367)}", "1,012", person, "Cmdr.", *known])
    with (folder / "fleet.csv").open("w", newline="", encoding="utf-8") as text:
        csv.writer(text).writerows(rows)
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(folder / "fleet.xlsx")
    return [folder / "fleet.csv", folder / "fleet.xlsx"]


def measure(timer: Timer, fleet: Fleet) -> None:
    """This comes last, since it adds ships that the baseline would list."""
    if not timer.wants("sfcweb"):
        return
    folder = settings.DATA_DIR
    run(timer, "sfcweb token", "token", "gm")
    run(timer, "sfcweb verify", "verify")
    run(timer, "sfcweb export_campaign", "export_campaign", SLUG, folder / "campaign.archive")
    for form in ("csv", "xlsx"):
        run(timer, f"Export the roster as {form.upper()}, in a new process", "export-roster", form)
    run(timer, "sfcweb backup", "backup", folder / "site.backup")
    for file in spreadsheets(fleet.size, folder):
        empty = Campaign.objects.create(slug=file.suffix[1:], name="Imported", date=fleet.campaign.date)
        name = f"sfcweb import_ships, {fleet.size:,} rows of {file.suffix[1:].upper()}"
        run(timer, name, "import_ships", empty.slug, file, target=250)
    run(timer, "sfcweb demo, 60 ships", "demo")
    run(timer, "sfcweb import_campaign", "import_campaign", folder / "campaign.archive")
    connection.close()
    run(timer, "sfcweb restore", "restore", "--replace", folder / "site.backup")
