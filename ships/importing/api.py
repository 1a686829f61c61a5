"""Upload a file, preview it, mend it, and post it."""

import datetime
from typing import Any

from django.http import HttpRequest
from ninja import File, Query, Router, Status, UploadedFile
from pydantic import BaseModel, Field

from campaigns.access import Viewer, viewer_of
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Input, Items, Label, Window
from campaigns.models import Role
from campaigns.web import checked_key
from ships.importing import limits, services
from ships.importing.models import Upload
from ships.importing.options import Mending, Options
from ships.importing.plan import Plan, Show, Step, Tally, Verdict

router = Router(tags=["Import and export"])

IMPORT = "/{slug}/imports/{int:upload}"


class ImportOut(BaseModel):
    id: int
    name: str
    state: str = Field(description="draft, queued, checking, writing, done or failed.")
    percent: int
    error: str
    record: int | None = Field(description="Once it is done, unless there was nothing to change.")
    options: Options
    tally: Tally | None


class ImportPreviewOut(ImportOut):
    header: list[str] = []
    questions: dict[str, str] = Field({}, description="By the option that answers each.")
    previewed: str | None = Field(None, description="Send this back to post only what was previewed.")


class RowOut(BaseModel):
    row: int
    verdict: Verdict
    ship: int | None = Field(description="The ship in the fleet that the row matches.")
    values: dict[str, Any]
    problems: list[dict[str, str]]
    notes: list[str]
    differences: list[dict[str, str]]
    status: str | None = Field(description="With which she would enter the fleet.")
    computed: datetime.date | None
    januaries: int | None = Field(description="January gains due.")

    @classmethod
    def of(cls, step: Step) -> "RowOut":
        row, arrival = step.row, step.arrival
        return cls(
            row=row.number,
            verdict=step.verdict,
            ship=step.ship.today.id if step.ship else None,
            values=row.values | ({"rank": row.values["rank"].name} if "rank" in row.values else {}),
            problems=[{"field": name, "cause": cause} for name, cause in row.problems.items()],
            notes=list(row.notes),
            differences=[each._asdict() for each in step.revision.differences] if step.revision else [],
            status=arrival.status if arrival else None,
            computed=arrival.computed if arrival else None,
            januaries=arrival.januaries if arrival else None,
        )


class RowsQuery(Window):
    show: Show = "all"


class PostIn(Input):
    previewed: Label | None = None


def _gm(request: HttpRequest, slug: str) -> Viewer:
    return api_viewer(request, slug, Role.GM)


def _state(upload: Upload) -> dict[str, Any]:
    names = ("name", "percent", "error", "options", "tally")
    return {name: getattr(upload, name) for name in names} | {
        "id": upload.pk,
        "state": upload.stage,
        "record": upload.record_id,
    }


def _preview(viewer: Viewer, upload_id: int) -> dict[str, Any]:
    upload = services.watch(viewer, upload_id)
    if not upload.editable:
        return _state(upload)
    plan = Plan(viewer, upload)
    found = {"header": plan.table.header, "questions": plan.questions, "previewed": plan.seal}
    return _state(upload) | found | {"tally": plan.tally}


@router.get("/{slug}/imports", response=Items[ImportOut], summary="List recent imports")
def list_imports(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    return window.of(services.uploads(_gm(request, slug)), _state)


@router.post("/{slug}/imports", response={201: ImportPreviewOut}, summary="Upload a CSV, TSV or XLSX file")
def upload_file(request: HttpRequest, slug: str, file: File[UploadedFile]) -> Any:
    # A multipart body cannot be read twice, so the service takes the request's digest from the file.
    viewer = viewer_of(request.user, slug)
    viewer.key = checked_key(request.headers.get("Idempotency-Key", ""))
    made = services.upload_file(viewer, file.name or "", file.read(limits.FILE + 1))
    return Status(201, _preview(viewer, made))


@router.get(IMPORT, response=ImportPreviewOut, summary="Preview an import, or follow its job")
def read_import(request: HttpRequest, slug: str, upload: int) -> Any:
    return _preview(_gm(request, slug), upload)


@router.patch(IMPORT, response=ImportPreviewOut, summary="Remap columns, set defaults and answer questions")
def set_options(request: HttpRequest, slug: str, upload: int, body: Options) -> Any:
    services.set_options(viewer := _gm(request, slug), upload, body)
    return _preview(viewer, upload)


@router.delete(IMPORT, response={204: None}, summary="Discard an import that is not posted")
def discard(request: HttpRequest, slug: str, upload: int) -> Any:
    services.discard(_gm(request, slug), upload)
    return Status(204, None)


@router.get(IMPORT + "/rows", response=Items[RowOut], summary="List what each row would do")
def list_rows(request: HttpRequest, slug: str, upload: int, wanted: Query[RowsQuery]) -> Any:
    return wanted.of(services.preview(_gm(request, slug), upload).showing(wanted.show), RowOut.of)


@router.patch(IMPORT + "/rows", response=ImportPreviewOut, summary="Mend or skip rows")
def mend_rows(request: HttpRequest, slug: str, upload: int, body: Mending) -> Any:
    services.mend_rows(viewer := _gm(request, slug), upload, body)
    return _preview(viewer, upload)


@router.post(IMPORT + "/post", response={202: ImportOut}, summary="Post every row as one record")
def post_import(request: HttpRequest, slug: str, upload: int, body: PostIn) -> Any:
    services.start(viewer := _gm(request, slug), upload, body.previewed)
    return Status(202, _state(services.get_upload(viewer, upload)))
