import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from tests.hosting.fleet import COMMISSIONED, Fleet
from tests.hosting.installation import scale
from tests.hosting.processes import wait_until

SHIPS = scale(50, 10_000)
ENDLESS = "WITH RECURSIVE ever(n) AS (SELECT 1 UNION ALL SELECT n FROM ever) SELECT count(*) FROM ever"


class Import:
    def __init__(self, site):
        self.site, self.fleet = site, Fleet(site, "Reach", ships=0)
        rows = [f"USS Number {n},NCC-{n},{COMMISSIONED}-06-01,442\n" for n in range(1, SHIPS + 1)]
        file = ("ships.csv", "".join(["Name,Registry,Commissioned,Complement\n", *rows]))
        made = self.fleet.client.post("reach/imports", files={"file": file}).raise_for_status()
        self.path = f"imports/{made.json()['id']}"

    def post(self):
        self.fleet.post(f"{self.path}/post")

    def watch(self):
        """As its progress bar does."""
        return self.fleet.get(self.path)

    def go_quiet(self):
        """A job is taken for dead after 20 silent seconds, which only the full form waits out."""
        if scale(True, False):
            then = datetime.now(UTC) - timedelta(seconds=21)
            self.site.query(f"UPDATE importing_upload SET heartbeat = '{then}'")

    def outcome(self):
        wait_until(lambda: self.watch()["state"] in ("done", "failed"), "the import to end")
        return self.watch()

    def check_whole(self):
        assert self.outcome()["state"] == "done"
        assert self.site.count("ships_ship") == SHIPS
        assert self.site.query(
            "SELECT count(DISTINCT ship_id), count(DISTINCT record_id) FROM ships_entry"
        ) == [(SHIPS, 1)]
        self.site.run("verify")


@contextmanager
def sqlite_snare(site):
    """Stalls a writer in mid-transaction, its ships saved and their entries not. Gives a test for that."""

    def sprung():
        with closing(sqlite3.connect(site.data / "sfcweb.sqlite3", timeout=0.5)) as db:
            try:
                db.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                return db.execute("SELECT stage FROM importing_upload").fetchall() == [("writing",)]
        return False

    site.query(f"CREATE TRIGGER snare BEFORE INSERT ON ships_entry BEGIN SELECT ({ENDLESS}); END")
    yield sprung
    site.query("DROP TRIGGER snare")


@contextmanager
def postgresql_snare(site):
    with psycopg.connect(site.env["DATABASE_URL"]) as db:
        db.execute("LOCK TABLE ships_entry IN SHARE MODE")
        yield lambda: site.count("pg_locks WHERE relation = 'ships_entry'::regclass AND NOT granted")


def test_an_import_finishes_after_the_server_that_ran_it_is_killed(new_site):
    site = new_site()
    site.start()
    job = Import(site)
    with sqlite_snare(site) as sprung:
        job.post()
        wait_until(sprung, "the job to be writing")
        site.server.kill()
    assert site.count("ships_ship") == 0

    job.go_quiet()
    site.start()
    job.check_whole()


def test_an_import_whose_worker_keeps_dying_says_that_it_failed_and_can_be_posted_again(new_site, redis):
    site = new_site("postgresql", REDIS_URL=redis.url)
    site.start()
    job = Import(site)
    job.post()
    for attempt in (1, 2, 3):
        with postgresql_snare(site) as sprung:
            site.start_worker()
            wait_until(lambda: job.watch() and sprung(), "the job to be writing")
            site.worker.kill()
        assert site.query("SELECT attempts FROM importing_upload") == [(attempt,)]
        job.go_quiet()

    site.start_worker()
    failed = job.outcome()
    assert failed["state"] == "failed"
    assert failed["error"].startswith("Nothing was imported. The job was interrupted 3 times.")
    assert site.count("ships_ship") == 0

    job.post()
    job.check_whole()


@pytest.mark.parametrize("fail", ["stop", "freeze"])
def test_an_import_finishes_though_redis_fails_with_the_job_in_its_queue(new_site, redis, fail):
    site = new_site("postgresql", REDIS_URL=redis.url)
    site.start()
    job = Import(site)
    job.post()
    wait_until(lambda: redis.holds("post_import"), "the job to be queued")
    getattr(redis, fail)()
    job.go_quiet()
    job.check_whole()
