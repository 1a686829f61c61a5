import random
import time
from collections import Counter

from tests.hosting.crowd import Crowd
from tests.hosting.fleet import Fleet
from tests.hosting.installation import scale
from tests.hosting.processes import wait_until


def test_kill_9_in_mid_write_keeps_what_was_acknowledged_and_nothing_partial(new_site, database, redis):
    site = new_site(database, REDIS_URL=redis.url)
    chance, kills, seen = random.Random(1), scale(2, 50), Counter()
    site.start()
    crowd, idle = Crowd(site), Fleet(site, "Idle", ships=20)
    for _ in range(kills):
        idle.advance(years=8)
        for ship in idle.ships:
            idle.get(f"ships/{ship}")
        with crowd.writing(clients=4):
            site.start_worker()
            wait_until(lambda: site.gains_jobs("succeeded"), "the worker")
            time.sleep(chance.uniform(0, 0.1))
            site.worker.kill()
            site.server.kill()
        seen["kills with writes under way"] += bool(crowd.unanswered)
        seen["kills with a job under way"] += site.gains_jobs("received") > site.gains_jobs("succeeded")
        seen["writes unanswered"] += len(crowd.unanswered)
        stored = crowd.stored()
        seen["of those, committed"] += len(crowd.unanswered.keys() & stored.keys())
        # Checked before any retry, which could put back a write that was lost.
        assert crowd.receipts.keys() <= stored.keys()
        site.start()
        crowd.send_again()

    print(f"\n{kills} kills of each; {len(crowd.receipts)} writes acknowledged; {dict(seen)}")
    assert crowd.faults() == []
    assert seen["kills with writes under way"]
    assert not crowd.unanswered
    assert set(crowd.statuses) == {200}
    site.start_worker()
    for ship in idle.ships:
        idle.get(f"ships/{ship}")
    wait_until(lambda: {*map(idle.gains_recorded, idle.ships)} == {idle.gains_due}, "the gains")


def test_the_server_and_the_worker_ride_out_a_crash_of_postgresql(new_site, postgres, redis):
    site, crashes = new_site("postgresql", REDIS_URL=redis.url), scale(1, 5)
    site.start()
    site.start_worker()
    crowd, idle = Crowd(site), Fleet(site, "Idle", ships=1)
    for _ in range(crashes):
        with crowd.writing():
            postgres.crash()
        try:
            health = site.browser().get("/healthz")
        finally:
            postgres.start()
        assert (health.status_code, health.json()["database"]) == (503, "unreachable")
        assert crowd.receipts.keys() <= crowd.stored().keys()
        crowd.send_again()
        assert not crowd.unanswered
        idle.advance(years=2)
        idle.get(f"ships/{idle.ships[0]}")
        wait_until(lambda: idle.gains_recorded(idle.ships[0]) == idle.gains_due, "the worker")

    print(
        f"\n{crashes} crashes; {len(crowd.receipts)} writes acknowledged, {crowd.sent['retries']} on a retry"
    )
    assert crowd.faults() == []
    assert site.browser().get("/healthz").json()["status"] == "ok"
