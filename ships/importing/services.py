"""What a GM can do with a file. Pages, the API and the command all call these."""

import datetime
import hashlib

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from campaigns import jobs, limits
from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.tables import Factions
from campaigns.writing import locked, once
from rulebook.refusal import Refusal
from ships.importing import job
from ships.importing.models import Content, Stage, Upload
from ships.importing.options import READING, Mending, Options
from ships.importing.plan import Plan, load_grid
from ships.importing.reading import laid_out, read_grid
from ships.importing.tasks import post_import

PASTED = "pasted cells"
KEPT_FOR = datetime.timedelta(days=30)
LONGEST_WAIT = datetime.timedelta(minutes=10)


def uploads(viewer: Viewer) -> QuerySet[Upload]:
    viewer.require(Role.GM)
    return Upload.objects.filter(campaign=viewer.campaign).order_by("-pk")


def get_upload(viewer: Viewer, upload_id: int) -> Upload:
    for upload in uploads(viewer).filter(pk=upload_id):
        return upload
    raise Http404("There is no such import.")


def upload_file(viewer: Viewer, name: str, data: bytes, options: Options | None = None) -> int:
    """Read a file and keep it for previewing. Returns the upload's id."""
    viewer.require(Role.GM)
    options = options or Options()
    Factions().get(options.faction)
    grid = read_grid(data, options)
    settled, packed = laid_out(grid, options).model_dump(mode="json"), grid.pack()
    title = "".join(filter(str.isprintable, name))[: limits.NAME] or PASTED
    viewer.fingerprint = hashlib.sha256(data).hexdigest()

    def write() -> int:
        uploads(viewer).filter(created__lt=timezone.now() - KEPT_FOR).delete()
        upload = Upload.objects.create(campaign=viewer.campaign, name=title, options=settled)
        Content.objects.create(upload=upload, grid=packed, data=data)
        return upload.pk

    return once(viewer, write)


def set_options(viewer: Viewer, upload_id: int, wanted: Options) -> None:
    """Reading the file another way has its columns guessed afresh, and forgets mends to other cells."""
    upload = _editable(viewer, upload_id)
    Factions().get(wanted.faction)
    was, given = (
        Options.model_validate(upload.options),
        {name: getattr(wanted, name) for name in wanted.model_fields_set},
    )
    changed = {name for name, value in given.items() if value != getattr(was, name)}
    reread = not changed.isdisjoint(READING)
    stale = ["columns", "registry_prefix"] * (reread or "header_row" in changed) + ["header_row"] * reread
    options = was.model_copy(update=dict.fromkeys(stale) | given)
    content = Content.objects.filter(upload=upload)
    grid = read_grid(bytes(content.get().data), options) if reread else load_grid(upload)
    settled = laid_out(grid, options).model_dump(mode="json")
    packed = grid.pack() if reread else None
    with locked(viewer.campaign):
        upload = _editable(viewer, upload_id)
        upload.options = settled
        if packed:
            content.update(grid=packed)
        if changed & {"sheet", "separator"}:
            upload.mends, upload.skipped = {}, []
        _save_draft(upload)


def mend_rows(viewer: Viewer, upload_id: int, mending: Mending) -> None:
    upload = _editable(viewer, upload_id)
    numbers = {number for number, _ in load_grid(upload).split(upload.options["header_row"])[1]}
    if unknown := {*mending.mend, *mending.skip, *mending.keep} - numbers:
        raise Refusal(f"Row {min(unknown):,} is not one of the table's rows.")
    with locked(viewer.campaign):
        upload = _editable(viewer, upload_id)
        for number, texts in mending.mend.items():
            typed = {name: text.replace("\r\n", "\n").strip() for name, text in texts.items()}
            upload.mends.setdefault(str(number), {}).update(typed)
        upload.skipped = sorted({*upload.skipped, *mending.skip} - set(mending.keep))
        _save_draft(upload)
    if mending.skip_problems:
        problems = Plan(viewer, upload).showing("problem")
        mend_rows(viewer, upload_id, Mending(skip=[step.row.number for step in problems]))


def preview(viewer: Viewer, upload_id: int) -> Plan:
    return Plan(viewer, get_upload(viewer, upload_id))


def start(viewer: Viewer, upload_id: int, previewed: str | None = None) -> None:
    """Queue the job that posts every row or none. Asking again changes nothing."""
    upload = get_upload(viewer, upload_id)
    if upload.editable:
        accept(Plan(viewer, upload), previewed)
        jobs.enqueue(post_import, upload_id)


def accept(plan: Plan, previewed: str | None = None) -> None:
    """Mark a plan as the one to post, for the job to take up."""
    plan.check(previewed)
    queued = {"stage": Stage.QUEUED, "percent": 0, "attempts": 0, "error": "", "heartbeat": timezone.now()}
    agreed = {"seal": plan.seal, "tally": plan.tally.model_dump(), "author": plan.viewer.user}
    with locked(plan.viewer.campaign):
        if get_upload(plan.viewer, plan.upload.pk).editable:
            uploads(plan.viewer).filter(pk=plan.upload.pk).update(**queued, **agreed)


def watch(viewer: Viewer, upload_id: int) -> Upload:
    """The upload as it stands. A job that has gone quiet is queued again, or else given up."""
    upload = get_upload(viewer, upload_id)
    if not upload.under_way or job.silent_for(upload) < job.patience(upload):
        return upload
    if upload.stage == Stage.QUEUED and job.silent_for(upload) > LONGEST_WAIT:
        waiting = uploads(viewer).filter(pk=upload_id, stage=Stage.QUEUED)
        job.fail(waiting, "No worker took up the job. Check that one is running, and try again.")
        return get_upload(viewer, upload_id)
    jobs.enqueue(post_import, upload_id)
    return upload


def discard(viewer: Viewer, upload_id: int) -> None:
    """Also stops a job that has not begun to write."""
    with locked(viewer.campaign):
        upload = get_upload(viewer, upload_id)
        if upload.record_id:
            raise Refusal("That file has been imported. To take it back, void its record.")
        upload.delete()


def _editable(viewer: Viewer, upload_id: int) -> Upload:
    upload = get_upload(viewer, upload_id)
    if not upload.editable:
        raise Refusal("That file has been sent for import, and can no longer be changed.")
    return upload


def _save_draft(upload: Upload) -> None:
    upload.stage, upload.error = Stage.DRAFT, ""
    upload.save(update_fields=["options", "mends", "skipped", "stage", "error"])
