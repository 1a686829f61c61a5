"""/healthz: 200 if this server can serve, 503 if not, and the state of each part."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import RedisError

from sfcweb.hosting import heartbeat, schema


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    database, jobs = _database(), _jobs()
    # Pages are right without jobs, so a lost Redis is no reason to take a server out of service.
    status = "down" if database != "ok" else "ok" if jobs in ("ok", "in process") else "degraded"
    body = {"status": status, "database": database, "jobs": jobs}
    return JsonResponse(body, status=503 if status == "down" else 200)


def _database() -> str:
    try:
        return "not migrated" if schema.known() - schema.applied() else "ok"
    except Error:
        return "unreachable"


def _jobs() -> str:
    if not settings.REDIS_URL:
        return "in process"
    try:
        return "ok" if heartbeat.worker_is_alive() else "no worker"
    except RedisError:
        return "redis unreachable"
