"""Fifty players at once, over real HTTP, against `sfcweb start`."""

import random
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from django.conf import settings

from benchmarks.fleet import PAGES, Fleet
from benchmarks.results import Result
from benchmarks.timer import Timer
from campaigns.models import Role, User
from tests.support import signed_in

PLAYERS, SECONDS = 50, 15
PACES = {"each opening a page about every 2 s": 2.0, "none pausing": 0.0}


@contextmanager
def server() -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "manage.py", "start", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not any("is running" in line for line in process.stdout or ()):
                raise RuntimeError("The server did not start.")
            yield port
        finally:
            process.terminate()


def browse(fleet: Fleet, port: int, session: str, pause: float) -> list[float]:
    chance, times, end = random.Random(session), [], time.monotonic() + SECONDS
    headers = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}", "Accept-Encoding": "gzip"}
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as link:
        while time.monotonic() < end:
            time.sleep(chance.uniform(0, 2 * pause))
            profile = f"ships/{chance.choice(fleet.able)}/"
            path = chance.choice([profile] * 4 + ["", "ships/", "ships/?sort=-ship", "log/"])
            start = time.perf_counter()
            link.request("GET", PAGES + path, headers=headers)
            response = link.getresponse()
            response.read()
            times.append(1000 * (time.perf_counter() - start))
            if response.status != 200:
                raise RuntimeError(f"{path} gave {response.status}.")
    return times


def measure(timer: Timer, fleet: Fleet) -> None:
    if not timer.wants(f"{PLAYERS} players"):
        return
    sessions = []
    for number in range(PLAYERS):
        player = User.objects.create_user(f"player{number}")
        fleet.campaign.memberships.create(user=player, role=Role.PLAYER)
        player.ships.add(fleet.ship(number))
        sessions.append(signed_in(player).cookies[settings.SESSION_COOKIE_NAME].value)
    with server() as port, ThreadPoolExecutor(PLAYERS) as pool:
        for pace, pause in PACES.items():
            start = time.monotonic()
            visits = [pool.submit(browse, fleet, port, session, pause) for session in sessions]
            times = [each for visit in visits for each in visit.result()]
            rate = len(times) / (time.monotonic() - start)
            timer.results.append(Result(f"{PLAYERS} players, {pace} ({rate:.0f} pages a second)", times))
