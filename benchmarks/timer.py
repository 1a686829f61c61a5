"""Times requests through Django's test client, in turn with the baseline."""

import gc
import re
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks.baseline import ADDRESS
from benchmarks.fleet import Fleet
from benchmarks.queries import counted_queries
from benchmarks.results import BASELINE, BASELINE_SHIPS, Result
from campaigns import jobs

RUNS = 21
SLOW = 2000
BASELINE_EVERY, BASELINE_RUNS = 3, 7
"""A line is compared with the last few runs of the baseline, since a machine's speed drifts."""


class Timer:
    def __init__(self, fleet: Fleet, only: str) -> None:
        self._only = re.compile(only, re.IGNORECASE)
        self._paired = fleet.size == BASELINE_SHIPS
        self._stock_list: Callable[[], Any] = lambda: fleet.gm.get(ADDRESS)
        self._stock_list()
        # As the server does, once it has loaded the program.
        gc.freeze()
        self._baseline = Result(BASELINE, [])
        self.results = [self._baseline]
        for _ in range(RUNS):
            self._sample(self._baseline, self._stock_list)

    def wants(self, name: str) -> bool:
        return bool(self._only.search(name))

    def time(
        self,
        name: str,
        target: float | None,
        request: Callable[[Any], Any],
        given: Callable[[int], Any] = int,
        runs: int = RUNS,
        status: int | None = None,
    ) -> None:
        """`given` sets up each run, off the clock, and `request` takes what it returns.

        One run beforehand is thrown away: it imports modules and compiles templates, as a server does once.
        A request that is SLOW has only that run. `status` is a refusal that is expected.
        """
        if not self.wants(name):
            return
        first, result = Result(name, []), Result(name, [], target=target)
        self._sample(first, partial(request, given(runs)), status)
        if first.median > SLOW:
            result.times, result.queries = first.times, first.queries
        else:
            for run in range(runs):
                self._sample(result, partial(request, given(run)), status)
                if self._paired and target and run % BASELINE_EVERY == 0:
                    self._sample(self._baseline, self._stock_list)
        if self._paired and target:
            result.baseline = statistics.median(self._baseline.times[-BASELINE_RUNS:])
        self.results.append(result)

    def _sample(self, result: Result, request: Callable[[], Any], status: int | None = None) -> None:
        jobs.drain()
        with counted_queries() as tally:
            start = time.perf_counter()
            response = request()
            body = response.getvalue()
            result.times.append(1000 * (time.perf_counter() - start))
        if response.status_code >= 400 and response.status_code != status:
            raise RuntimeError(f"{result.name}: {response.status_code} {body[-3000:]!r}")
        result.queries = max(result.queries or 0, tally.queries)
