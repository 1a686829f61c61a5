"""Posts an upload. Its state is in the database, so the job may be lost, cut off or run twice."""

import datetime
import logging
import time
from typing import Any

from django.db.models import Max, QuerySet
from django.utils import timezone

from campaigns.access import Viewer
from campaigns.garbage import sparing_collector
from campaigns.models import Campaign, Role
from campaigns.writing import locked
from rulebook.refusal import Refusal
from ships.importing.models import UNDER_WAY, Content, Stage, Upload
from ships.importing.plan import Plan, Progress
from ships.importing.posting import Cargo

logger = logging.getLogger(__name__)

SILENCE = datetime.timedelta(seconds=20)
"""After this long with no sign of life, and the campaign's lock free, a job is taken to have died."""
MOST_ATTEMPTS = 3
CHECKED, READY = 30, 50
"""Percent of the bar. What follows is one transaction, which cannot be watched from outside."""
NOTHING_POSTED = "Nothing was imported."

Stamp = tuple[Any, ...]


@sparing_collector()
def run(upload_id: int, made: tuple[Stamp, Plan] | None = None) -> None:
    """A caller that has just made the plan may hand it over, with a stamp that was taken before it."""
    upload = Upload.objects.select_related("campaign", "author").filter(pk=upload_id).first()
    if upload is None or not _claim(upload):
        return
    try:
        _post(upload, made)
    except Refusal as refusal:
        fail(_own(upload), str(refusal))
    except Exception:
        logger.exception("The import of upload %s failed", upload_id)
        fail(_own(upload), "The server met an error, which is in its log.")


def fail(uploads: QuerySet[Upload], cause: str) -> None:
    uploads.update(stage=Stage.FAILED, error=f"{NOTHING_POSTED} {cause}")


def silent_for(upload: Upload) -> datetime.timedelta:
    return timezone.now() - (upload.heartbeat or upload.created)


def patience(upload: Upload) -> datetime.timedelta:
    """Longer for a large file, whose rows are compared with the fleet in one stretch."""
    rows: int = upload.tally["rows"] if upload.tally else 0
    return SILENCE * (1 + rows // 5000)


def _claim(upload: Upload) -> bool:
    # A job that is writing holds this lock, so a second one waits here and then finds the work done.
    with locked(upload.campaign):
        found = Upload.objects.filter(pk=upload.pk, stage__in=UNDER_WAY)
        if not found.exists():
            return False
        upload.refresh_from_db(
            fields=["stage", "heartbeat", "attempts", "seal", "options", "mends", "skipped"]
        )
        if upload.stage != Stage.QUEUED and silent_for(upload) < patience(upload):
            return False
        if upload.attempts >= MOST_ATTEMPTS:
            fail(found, f"The job was interrupted {MOST_ATTEMPTS} times. Try again, or split the file.")
            return False
        upload.attempts += 1
        found.update(stage=Stage.CHECKING, attempts=upload.attempts, percent=0, heartbeat=timezone.now())
        return True


def _own(upload: Upload) -> QuerySet[Upload]:
    """The upload, unless it was discarded or settled. Of two attempts, the first to take the lock posts."""
    return Upload.objects.filter(pk=upload.pk, seal=upload.seal, stage__in=(Stage.CHECKING, Stage.WRITING))


def _post(upload: Upload, made: tuple[Stamp, Plan] | None) -> None:
    viewer = Viewer(upload.campaign, upload.author, Role.GM)
    stamp, plan = made or (stamp_of(upload.campaign), Plan(viewer, upload, _reporter(upload, 0, CHECKED)))
    plan.check(upload.seal)
    cargo = Cargo(plan, _reporter(upload, CHECKED, READY))
    _own(upload).update(stage=Stage.WRITING, percent=READY, heartbeat=timezone.now())
    with locked(upload.campaign):
        if not _own(upload).exists():
            return
        if stamp_of(upload.campaign) != stamp:
            Plan(viewer, upload).check(upload.seal)
        record = cargo.write(viewer) if plan.to_post else None
        _own(upload).update(stage=Stage.DONE, percent=100, record=record, mends={}, skipped=[])
        Content.objects.filter(upload=upload).delete()


def stamp_of(campaign: Campaign) -> Stamp:
    """Changes whenever something happens that could change which ship a row is, or her figures."""
    ships = campaign.ships.order_by("pk").values_list("pk", "name", "registry", "status")
    return campaign.date, campaign.records.aggregate(last=Max("pk"))["last"], hash(tuple(ships))


def _reporter(upload: Upload, start: int, end: int) -> Progress:
    last = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal last
        if done % 500 == 0 and time.monotonic() - last > 0.4:
            last = time.monotonic()
            _own(upload).update(percent=start + (end - start) * done // total, heartbeat=timezone.now())

    return report
