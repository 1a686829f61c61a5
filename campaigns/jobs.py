"""Hands Celery tasks over without ever making a page wait for them."""

import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.db import connections, transaction
from kombu.exceptions import OperationalError
from redis import RedisError

REST = 5
"""Seconds for which Redis is left alone after it fails, so that each job does not wait to find that out."""

logger = logging.getLogger(__name__)
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="jobs")
_waiting: set[tuple[str, tuple[int, ...], float]] = set()
_resting_until = 0.0


def enqueue(task: Any, *ids: int, after: float = 0) -> None:
    """Once the transaction commits, send a task to the workers or, failing Redis, run it in this process.

    A task can be lost or run twice, so it keeps its state in the database and takes only ids.
    It waits `after` seconds, while other tasks run.
    """
    transaction.on_commit(lambda: _submit(task, ids, after))


def drain() -> None:
    """Wait until everything queued so far has been handed over."""
    _thread.submit(int).result()


def _submit(task: Any, ids: tuple[int, ...], after: float = 0) -> None:
    if (task.name, ids, after) not in _waiting:
        _waiting.add((task.name, ids, after))
        _thread.submit(_hand_over, task, ids, after)


def _hand_over(task: Any, ids: tuple[int, ...], after: float) -> None:
    _waiting.discard((task.name, ids, after))
    try:
        if not _send(task, ids, after):
            _run_here(task, ids, after)
    except Exception:
        logger.exception("The job %s%s did not run", task.name, ids)
    finally:
        connections.close_all()


def _send(task: Any, ids: tuple[int, ...], after: float) -> bool:
    global _resting_until
    if not settings.REDIS_URL or time.monotonic() < _resting_until:
        return False
    try:
        task.apply_async(ids, countdown=after or None, retry=False)
    except (OperationalError, RedisError) as error:
        logger.warning("Redis does not answer, so this process runs its own jobs for now: %s", error)
        _resting_until = time.monotonic() + REST
        return False
    return True


def _run_here(task: Any, ids: tuple[int, ...], after: float) -> None:
    if after:
        # A task that runs in this process ignores Celery's countdown.
        timer = threading.Timer(after, _submit, (task, ids))
        timer.daemon = True
        timer.start()
    else:
        task.apply(ids, throw=True)
