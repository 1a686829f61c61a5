"""Many clients writing to the same few ships, and an audit of the database against what they were told."""

import itertools
import random
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import httpx

from tests.hosting.fleet import COMMISSIONED, Fleet
from tests.hosting.installation import sign_in
from tests.hosting.processes import wait_until

COMPLEMENT, ABOARD = 1_000_000, 900_000
MOST_WRITES = 20_000


@dataclass
class Write:
    key: str
    """Its request key, and also its title or reason, by which the audit finds it."""
    path: str
    body: dict
    arrivals: dict
    """The change in crew aboard each ship that it touches."""
    voids: str = ""


def invent(key, ships, chance):
    ship, few, count = chance.choice(ships), chance.sample(ships, 3), chance.randint(1, 9)
    event = {"ship": ship, "level": "challenging", "casualties": count}
    path, body, arrivals = chance.choice(
        [
            *3 * [("events", event, {ship: -count})],
            ("events", {**event, "date": f"{COMMISSIONED + 1}-0{chance.randint(1, 5)}-01"}, {ship: -count}),
            *2 * [("replacements", {"ship": ship, "count": count, "skill": 50}, {ship: count})],
            (
                "battles",
                {"ships": [{"ship": s, "casualties": count} for s in few]},
                dict.fromkeys(few, -count),
            ),
            ("wargames", {"ships": few}, dict.fromkeys(few, 0)),
        ]
    )
    return Write(key, path, {**body, "title": key}, arrivals)


class Crowd:
    def __init__(self, site, ships=4):
        self.site, self.fleet = site, Fleet(site, "Crowd", ships, COMPLEMENT)
        for ship in self.fleet.ships:
            self.fleet.post("adjustments", ship=ship, aboard=ABOARD - COMPLEMENT, reason="Room for more")
        with site.browser() as browser:
            sign_in(browser)
            self.cookies = browser.cookies
        self.writes, self.receipts, self.unanswered = {}, defaultdict(set), {}
        self.statuses, self.sent, self.seconds = Counter(), Counter(), []
        self.numbers, self.stopping, self.tally = itertools.count(), threading.Event(), threading.Lock()
        self.calendar = threading.Lock()

    def play(self, clients, writes):
        """Until this many writes have been sent in all, `stopping` is set, or the server goes."""
        with ThreadPoolExecutor(clients) as pool:
            for client in [pool.submit(self._client, writes) for _ in range(clients)]:
                client.result()

    @contextmanager
    def writing(self, clients=8):
        """Keeps clients writing throughout the block, which begins once they are well under way."""
        self.stopping.clear()
        enough = len(self.receipts) + 2 * clients
        with ThreadPoolExecutor(1) as pool:
            playing = pool.submit(self.play, clients, MOST_WRITES)
            try:
                wait_until(lambda: len(self.receipts) >= enough, "writes")
                yield
            finally:
                self.stopping.set()
            playing.result()

    def _client(self, writes):
        with self.site.client() as api, self.site.browser(cookies=self.cookies) as browser:
            try:
                while not self.stopping.is_set() and (number := next(self.numbers)) < writes:
                    self._turn(number, api, browser)
            except httpx.TransportError:
                return

    def _turn(self, number, api, browser):
        chance, slug = random.Random(number), self.fleet.slug
        write = invent(f"write {number}", self.fleet.ships, chance)
        if chance.random() < 0.15:
            with ThreadPoolExecutor(1) as double_click:
                twin = double_click.submit(self.send, api, write, "repeats")
                self.send(api, write)
                twin.result()
        else:
            self.send(api, write)
        if chance.random() < 0.05 and (made := self.receipts.get(write.key)):
            key = f"void {number}"
            self.send(api, Write(key, f"records/{min(made)}/void", {"reason": key}, {}, write.key), "voids")
        if chance.random() < 0.1:
            self.send(api, self.writes.get(f"write {chance.randint(0, number)}", write), "repeats")
        if chance.random() < 0.3:
            ship = chance.choice(self.fleet.ships)
            self._request("views", api, "GET", f"{slug}/ships/{ship}")
            self._request(
                "views", browser, "GET", f"/c/{slug}/{chance.choice(['ships', f'ships/{ship}', 'log'])}/"
            )
        if number % 100 == 50:
            # Gains fall due, so that the jobs queued by views race with the writes.
            # One move at a time: one that was overtaken would go back past history, and be refused.
            with self.calendar:
                self.fleet.year += 2
                self._request(
                    "calendar moves", api, "POST", f"{slug}/calendar", json={"date": self.fleet.today}
                )

    def send(self, api, write, kind="writes"):
        self.writes[write.key] = self.unanswered[write.key] = write
        address, key = f"{self.fleet.slug}/{write.path}", {"Idempotency-Key": write.key}
        response = self._request(kind, api, "POST", address, json=write.body, headers=key)
        if response.is_success:
            self.receipts[write.key].add(response.json()["record"])
            self.unanswered.pop(write.key, None)

    def _request(self, kind, client, *request, **options):
        began = time.monotonic()
        response = client.request(*request, **options)
        with self.tally:
            self.sent[kind] += 1
            self.statuses[response.status_code] += 1
            self.seconds.append(time.monotonic() - began)
        return response

    def send_again(self):
        """What a client does about a write that got no answer: send it again with the same key."""
        with self.site.client() as api:
            for write in list(self.unanswered.values()):
                self.send(api, write, "retries")

    def stored(self, site=None):
        """The records that bear each key, with the ships that each has entries for."""
        found = defaultdict(lambda: defaultdict(list))
        for record, title, reason, ship in (site or self.site).query(
            "SELECT r.id, r.title, r.reason, e.ship_id "
            "FROM ships_record r LEFT JOIN ships_entry e ON e.record_id = r.id ORDER BY e.ship_id"
        ):
            if (reason or title) in self.writes:
                found[reason or title][record] += [ship] if ship else []
        return found

    def faults(self, site=None, acknowledged=None):
        """Every way in which a database differs from the writes that were sent."""
        site, stored = site or self.site, self.stored(site)
        faults, aboard = [], dict.fromkeys(self.fleet.ships, ABOARD)
        for key in self.receipts if acknowledged is None else acknowledged:
            if set(stored.get(key, ())) != self.receipts[key]:
                faults.append(f"lost: {key}")
        voided = {self.writes[key].voids for key in stored}
        for key, records in stored.items():
            arrivals = self.writes[key].arrivals
            faults += [f"doubled: {key}"] * (len(records) > 1)
            faults += [f"partial: {key}" for ships in records.values() if ships != sorted(arrivals)]
            for ship in () if key in voided else arrivals:
                aboard[ship] += arrivals[ship]
        for ship, cached in site.query("SELECT id, aboard FROM ships_ship"):
            if aboard.get(ship, cached) != cached:
                faults.append(f"miscounted: ship {ship} has {cached} aboard, not {aboard[ship]}")
        verified = site.attempt("verify")
        return faults + [f"verify: {verified.stderr.strip()}"] * bool(verified.returncode)
