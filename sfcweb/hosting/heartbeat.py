"""Each worker keeps a short-lived key in Redis, so that one quick read tells whether any is running."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

KEY = "sfcweb:worker"
LIFETIME = 10
"""Seconds. A worker beats every two."""
TIMEOUT = 0.4


def beat(**signal: Any) -> None:
    with suppress(RedisError), _redis() as redis:
        redis.set(KEY, "alive", ex=LIFETIME)


def worker_is_alive() -> bool:
    with _redis() as redis:
        return bool(redis.exists(KEY))


def _redis() -> Redis:
    return Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=TIMEOUT,
        socket_connect_timeout=TIMEOUT,
        retry=Retry(NoBackoff(), 0),
    )
