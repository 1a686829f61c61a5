from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from pydantic import BaseModel

from campaigns.access import Viewer
from campaigns.forms import ServiceForm, read_query
from campaigns.models import Role
from campaigns.paging import paged
from campaigns.web import campaign_view, go_to, is_fragment
from ships.importing import limits, services
from ships.importing.columns import FIELDS
from ships.importing.forms import OptionsForm, ReadingForm, RowForm, UploadForm, read_mending
from ships.importing.models import Upload
from ships.importing.options import Options
from ships.importing.plan import Plan, Show, load_grid
from ships.importing.text import ENCODINGS

PAGE = 50


class Showing(BaseModel):
    show: Show | None = None


@campaign_view(Role.GM)
def upload(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = UploadForm(request)
    if form.is_valid():
        with form.refusals():
            return redirect(viewer.url("import", services.upload_file(viewer, *form.source())))
    recent = services.uploads(viewer).select_related("record").defer("mends", "skipped")[:10]
    context = {"form": form, "recent": recent, "limits": limits}
    return render(request, "importing/upload.html", context, status=form.http_status)


@campaign_view(Role.GM)
def show(request: HttpRequest, viewer: Viewer, upload: int) -> HttpResponse:
    """The preview and its forms, or else the job's progress."""
    found = services.watch(viewer, upload)
    if not found.editable:
        return render(request, "importing/job.html", {"upload": found})
    if request.method != "POST":
        return _preview(request, viewer, found)
    action, form = _form(request, found)
    if form.is_valid():
        with form.refusals():
            if isinstance(form, OptionsForm | ReadingForm):
                if (typed := read_mending(request)).mend:
                    services.mend_rows(viewer, upload, typed)
                services.set_options(viewer, upload, form.options())
            elif action == "post":
                services.start(viewer, upload, request.POST.get("previewed"))
            else:
                services.mend_rows(viewer, upload, read_mending(request))
            if is_fragment(request):
                return _preview(request, viewer, services.get_upload(viewer, upload))
            return redirect(viewer.url("import", upload))
    return _preview(request, viewer, found, form)


@campaign_view(Role.GM)
def progress(request: HttpRequest, viewer: Viewer, upload: int) -> HttpResponse:
    found = services.watch(viewer, upload)
    if not (found.under_way and is_fragment(request)):
        return go_to(request, viewer.url("import", upload))
    return render(request, "importing/_progress.html", {"upload": found})


@campaign_view(Role.GM)
def row(request: HttpRequest, viewer: Viewer, upload: int, number: int) -> HttpResponse:
    plan = services.preview(viewer, upload)
    found = next((step.row for step in plan.steps if step.row.number == number), None)
    if found is None:
        raise Http404("There is no such row.")
    form = RowForm(request, found)
    if form.is_valid():
        with form.refusals():
            services.mend_rows(viewer, upload, form.mending())
            return redirect(viewer.url("import", upload))
    cells = next(cells for each, cells in plan.table.body if each == number)
    context = {"form": form, "upload": plan.upload, "row": found, "cells": cells}
    return render(request, "importing/row.html", context, status=form.http_status)


@require_POST
@campaign_view(Role.GM)
def discard(request: HttpRequest, viewer: Viewer, upload: int) -> HttpResponse:
    services.discard(viewer, upload)
    return redirect(viewer.url("imports"))


def _form(request: HttpRequest, upload: Upload) -> tuple[str, ServiceForm]:
    action, options = request.POST.get("do", ""), Options.model_validate(upload.options)
    if action == "reading":
        return action, ReadingForm(request, options, load_grid(upload))
    return action, OptionsForm(request, options) if action == "options" else ServiceForm(request)


def _preview(
    request: HttpRequest, viewer: Viewer, upload: Upload, sent: ServiceForm | None = None
) -> HttpResponse:
    plan = Plan(viewer, upload)
    tally = plan.tally
    show = read_query(request, Showing).show
    if not (show and (steps := plan.showing(show))):
        show = "problem" if tally.problem else "changed" if tally.changed else "all"
        steps = plan.showing(show)
    context: dict[str, Any] = {"plan": plan, "upload": upload, "tally": tally, "show": show, "sent": sent}
    context |= {"page": paged(request, steps, PAGE, len(steps)), "FIELDS": FIELDS, "ENCODINGS": ENCODINGS}
    status = sent.http_status if sent else 200
    if is_fragment(request):
        return render(request, "importing/_preview.html", context, status=status)
    context["options"] = (
        sent if isinstance(sent, OptionsForm) else OptionsForm(request, plan.options, data=None)
    )
    context["reading"] = (
        sent if isinstance(sent, ReadingForm) else ReadingForm(request, plan.options, plan.grid, data=None)
    )
    return render(request, "importing/preview.html", context, status=status)
