"""Builds each campaign in a scratch database, measures it in a process of its own, and prints the tables."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from benchmarks.results import BASELINE, BASELINE_SHIPS, Result, table

SERVER = os.environ.get("SFC_TEST_DATABASE_URL", "")


def options() -> Namespace:
    parser = ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("--ships", type=int, nargs="+", default=[100, 10_000, 100_000], metavar="N")
    parser.add_argument("--years", type=int, default=12, help="of history; default: 12")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", metavar="REGEX", help="time only the lines that match")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], help="default: both")
    asked = parser.parse_args()
    if not SERVER and asked.database == "postgresql":
        parser.error("set SFC_TEST_DATABASE_URL to a PostgreSQL server on which you may create databases")
    if not SERVER and not asked.database:
        print("SQLite alone: SFC_TEST_DATABASE_URL names no PostgreSQL server.", file=sys.stderr)
        asked.database = "sqlite"
    return asked


@contextmanager
def scratch_database(kind: str) -> Iterator[str]:
    if kind == "sqlite":
        yield ""
        return
    name = f"sfcweb_bench_{secrets.token_hex(4)}"
    with psycopg.connect(SERVER, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(SERVER)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def measure(kind: str, ships: int, asked: Namespace) -> list[Result]:
    with tempfile.TemporaryDirectory(prefix="sfcweb-bench-") as folder, scratch_database(kind) as url:
        private = {"SFC_DATA_DIR": folder, "DATABASE_URL": url, "REDIS_URL": "", "SFC_URL": ""}
        report = Path(folder, "results.json")
        arguments = [report, ships, asked.years, asked.seed, asked.only]
        command = [sys.executable, "-m", "benchmarks.measure", *map(str, arguments)]
        if subprocess.call(command, env=os.environ | private, stdout=sys.stderr):
            sys.exit(f"The benchmark failed at {ships:,} ships on {kind}.")
        return [Result(**each) for each in json.loads(report.read_text())]


def main() -> None:
    asked = options()
    for kind in [asked.database] if asked.database else ["sqlite", "postgresql"]:
        baseline = None
        for ships in sorted(asked.ships, key=lambda ships: ships != BASELINE_SHIPS):
            results = measure(kind, ships, asked)
            if ships == BASELINE_SHIPS:
                baseline = next(each.median for each in results if each.name == BASELINE)
            print(f"\n## {ships:,} ships on {kind}\n\n{table(results, ships, baseline)}", flush=True)


if __name__ == "__main__":
    main()
