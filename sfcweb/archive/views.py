"""Downloading and uploading an archive, on a page and through the API."""

import tempfile
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from ninja import File, Router, UploadedFile
from pydantic import BaseModel, Field

from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.forms import ServiceForm
from campaigns.models import Role
from campaigns.web import account_of, campaign_view, checked_key, form_key
from sfcweb.archive.exporting import export_campaign, file_name
from sfcweb.archive.header import EXTENSION
from sfcweb.archive.importing import import_upload
from sfcweb.archive.reading import MB, UPLOAD

router = Router(tags=["Archives"])


class UploadForm(ServiceForm):
    file = forms.FileField(
        label="Archive", help_text=f"A {EXTENSION} file of up to {UPLOAD.packed // MB} MB."
    )


class ImportedOut(BaseModel):
    slug: str
    name: str
    factions: list[str] = Field(description="The factions that this request added to the site.")


@campaign_view(Role.GM)
def download(request: HttpRequest, viewer: Viewer) -> FileResponse:
    return _archive(viewer)


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request, files=request.FILES or None)
    if form.is_valid():
        with form.refusals():
            imported = import_upload(
                account_of(request), form.cleaned_data["file"].file, form_key(request)[0]
            )
            messages.success(
                request, "The campaign is imported. It is private until you invite people or publish it."
            )
            if imported.factions:
                messages.info(request, f"Factions added to this site: {', '.join(imported.factions)}.")
            return redirect("dashboard", imported.campaign.slug)
    return render(request, "archive/upload.html", {"form": form}, status=form.http_status)


@router.get("/campaigns/{slug}/archive", summary="Download the campaign's archive")
def read_archive(request: HttpRequest, slug: str) -> FileResponse:
    return _archive(api_viewer(request, slug, Role.GM))


@router.post("/archives", response=ImportedOut, summary="Import an archive as a new campaign")
def add_archive(request: HttpRequest, file: File[UploadedFile]) -> Any:
    key = checked_key(request.headers.get("Idempotency-Key", ""))
    assert file.file is not None
    imported = import_upload(account_of(request), file.file, key)
    return {"slug": imported.campaign.slug, "name": imported.campaign.name, "factions": imported.factions}


def _archive(viewer: Viewer) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    export_campaign(viewer, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=file_name(viewer.campaign))
