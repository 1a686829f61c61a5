import time
from collections import defaultdict
from contextlib import contextmanager
from statistics import median

import pytest

from tests.hosting.fleet import SKILL, Fleet
from tests.hosting.installation import scale, sign_in
from tests.hosting.processes import wait_until


def health(site):
    response = site.browser().get("/healthz")
    return response.status_code, response.json()["status"], response.json()["jobs"]


def skills(fleet, ship):
    found = fleet.get(f"ships/{ship}")
    return found["crew_skill"], found["command_skill"]


def test_with_neither_postgresql_nor_redis_a_view_has_her_gains_recorded(new_site):
    site = new_site()
    site.start()
    fleet = Fleet(site, "Reach", ships=2)
    viewed, unseen = fleet.ships
    fleet.advance(years=10)
    assert fleet.gains_recorded(viewed) == 0

    with site.browser() as browser:
        sign_in(browser)
        browser.get(f"/c/reach/ships/{viewed}/").raise_for_status()
    wait_until(lambda: fleet.gains_recorded(viewed) == 5, "the job")
    assert fleet.gains_recorded(unseen) == 0
    assert health(site) == (200, "ok", "in process")
    assert "needs REDIS_URL" in site.refused("worker")


def test_a_celery_worker_records_gains_and_the_figures_never_wait_for_it(new_site, redis):
    site = new_site("postgresql", REDIS_URL=redis.url)
    site.start()
    fleet = Fleet(site, "Reach", ships=2)
    viewed, unseen = fleet.ships
    fleet.advance(years=10)

    assert skills(fleet, viewed) == (SKILL + 5, SKILL + 5)
    wait_until(lambda: redis.holds("record_january_gains"), "the job to be queued")
    assert fleet.gains_recorded(viewed) == 0
    assert health(site) == (200, "degraded", "no worker")

    site.start_worker()
    wait_until(lambda: site.gains_jobs("succeeded"), "the worker")
    assert (fleet.gains_recorded(viewed), fleet.gains_recorded(unseen)) == (5, 0)
    assert skills(fleet, viewed) == (SKILL + 5, SKILL + 5)
    wait_until(lambda: health(site) == (200, "ok", "ok"), "the worker's heartbeat")

    site.worker.kill()
    wait_until(lambda: health(site) == (200, "degraded", "no worker"), "the worker to be missed")


@pytest.mark.parametrize(("fail", "mend"), [("stop", "start"), ("freeze", "thaw")])
def test_play_goes_on_without_redis_and_the_worker_resumes_with_it(new_site, redis, fail, mend):
    site, seconds = new_site("postgresql", REDIS_URL=redis.url), defaultdict(list)
    site.start()
    site.start_worker()
    fleet = Fleet(site, "Reach", ships=2)
    viewed, written = fleet.ships
    fleet.advance(years=2)
    skills(fleet, viewed)
    wait_until(lambda: site.gains_jobs("succeeded"), "the worker")

    @contextmanager
    def timed(kind):
        began = time.monotonic()
        yield
        seconds[kind].append(time.monotonic() - began)

    pages = [f"/c/reach/{page}/" for page in (f"ships/{viewed}", "ships", "log")]
    with site.browser() as browser:
        sign_in(browser)
        # A page's first visitor waits for its template to compile, with or without Redis.
        for page in pages:
            browser.get(page).raise_for_status()
    getattr(redis, fail)()
    with site.browser() as browser:
        sign_in(browser)
        for _ in range(scale(3, 25)):
            fleet.advance(years=2)
            for page in pages:
                with timed(page):
                    browser.get(page).raise_for_status()
            with timed("read"):
                assert skills(fleet, viewed) == (SKILL + fleet.gains_due,) * 2
            with timed("write"):
                fleet.post("events", ship=written, level="simple")
            assert health(site) == (200, "degraded", "redis unreachable")
            time.sleep(scale(0, 2))
    every = [each for kind in seconds.values() for each in kind]
    print(f"\n{len(every)} requests: median {median(every):.3f} s, slowest {max(every):.3f} s")
    # The quick form takes the best of each kind, since a busy machine can delay any one request.
    assert max(map(scale(min, max), seconds.values())) < 1
    wait_until(lambda: fleet.gains_recorded(viewed) == fleet.gains_due, "the server to run the job itself")

    getattr(redis, mend)()
    wait_until(lambda: health(site) == (200, "ok", "ok"), "the worker to reconnect")
    newcomer = fleet.commission("USS Newcomer", 442)

    def a_view_reaches_the_worker():
        fleet.advance(years=2)
        skills(fleet, newcomer)
        time.sleep(1)
        return site.gains_jobs("succeeded") > done

    done = site.gains_jobs("succeeded")
    wait_until(a_view_reaches_the_worker, "the worker to get jobs again")
    wait_until(lambda: fleet.gains_recorded(newcomer) == fleet.gains_due, "the gains")
    site.run("verify")
