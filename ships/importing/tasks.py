from celery import shared_task

from campaigns import jobs
from ships.importing import job
from ships.importing.models import UNDER_WAY, Upload


@shared_task  # type: ignore[untyped-decorator]
def post_import(upload: int) -> None:
    job.run(upload)


@shared_task  # type: ignore[untyped-decorator]
def resume_imports() -> None:
    """Take up what was under way when the server last stopped, once it is plain that no worker has it."""
    for upload in Upload.objects.filter(stage__in=UNDER_WAY).only("tally"):
        jobs.enqueue(post_import, upload.pk, after=job.patience(upload).total_seconds())
