import time
from collections import Counter
from statistics import median, quantiles

from tests.hosting.crowd import Crowd
from tests.hosting.installation import ROOT, scale

CLIENTS = 32


def race(site, writes):
    site.start("--processes", 2)
    crowd, began = Crowd(site), time.monotonic()
    crowd.play(CLIENTS, writes)
    took, faults = time.monotonic() - began, crowd.faults()
    print(
        f"\nSent {dict(crowd.sent)} in {took:.0f} s; median {median(crowd.seconds):.2f} s,",
        f"p95 {quantiles(crowd.seconds, n=20)[-1]:.2f} s, slowest {max(crowd.seconds):.1f} s.",
        f"Statuses {dict(crowd.statuses)}. Faults {dict(Counter(each.split(':')[0] for each in faults))}.",
    )
    return crowd, faults


def test_a_crowd_at_the_same_ships_loses_and_doubles_nothing(new_site, database):
    site, writes = new_site(database), scale(200, 5000)
    crowd, faults = race(site, writes)
    assert faults == []
    assert set(crowd.statuses) == {200}, site.server.output
    assert crowd.sent["writes"] == writes
    assert min(crowd.sent[kind] for kind in ("repeats", "voids", "views")) > 0
    assert not crowd.unanswered
    assert "Traceback" not in site.server.output


def test_the_same_crowd_does_harm_without_the_lock(new_site, database):
    def harm():
        site = new_site(database, DJANGO_SETTINGS_MODULE="tests.hosting.unlocked", PYTHONPATH=str(ROOT))
        crowd, faults = race(site, scale(100, 500))
        # SQLite fails the writer who lost the race. PostgreSQL lets both through, and the ledger goes wrong.
        return crowd.statuses[500] if database == "sqlite" else faults

    # By chance, a late replay can mend every ship before the audit.
    assert any(harm() for _ in range(3))
