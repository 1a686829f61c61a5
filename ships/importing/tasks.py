from celery import shared_task

from ships.importing import job


@shared_task  # type: ignore[untyped-decorator]
def post_import(upload: int) -> None:
    job.run(upload)
