"""Hands Celery tasks over without ever making a page wait for them."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.db import connections, transaction

logger = logging.getLogger(__name__)
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="jobs")
_waiting: set[tuple[str, tuple[int, ...]]] = set()


def enqueue(task: Any, *ids: int, after: float = 0) -> None:
    """Once the transaction commits, send a task to the workers or, with no Redis, run it in this process.

    A task can be lost or run twice, so it keeps its state in the database and takes only ids.
    It waits `after` seconds, while other tasks run.
    """

    def submit() -> None:
        if (task.name, ids) not in _waiting:
            _waiting.add((task.name, ids))
            _thread.submit(_hand_over, task, ids)

    def schedule() -> None:
        if settings.REDIS_URL:
            _thread.submit(_hand_over, task, ids, after)
        else:
            # A task that runs in this process ignores Celery's countdown.
            timer = threading.Timer(after, submit)
            timer.daemon = True
            timer.start()

    transaction.on_commit(schedule if after else submit)


def drain() -> None:
    """Wait until everything queued so far has been handed over."""
    _thread.submit(int).result()


def _hand_over(task: Any, ids: tuple[int, ...], after: float | None = None) -> None:
    _waiting.discard((task.name, ids))
    try:
        if settings.REDIS_URL:
            task.apply_async(ids, countdown=after, retry=False)
        else:
            task.apply(ids, throw=True)
    except Exception:
        logger.exception("The job %s%s did not run", task.name, ids)
    finally:
        connections.close_all()
