"""Pages that show a document as markup to copy or download, or laid out for paper."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.access import Viewer
from campaigns.forms import read_query
from campaigns.web import campaign_view
from events.sharing.audience import Audience
from events.sharing.markup import fleet, markdown, reports
from events.sharing.markup.document import Document
from events.sharing.markup.formats import EXTENSIONS, Edition
from rulebook.refusal import Refusal
from ships.api.fleet import AsOf
from ships.filters import RosterFilter


@campaign_view()
def profile(request: HttpRequest, viewer: Viewer, ship: int) -> HttpResponse:
    as_of = read_query(request, AsOf).as_of
    return _page(
        request, viewer, lambda audience: fleet.profile(audience, ship, as_of), viewer.url("ship", ship)
    )


@campaign_view()
def roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    wanted = read_query(request, RosterFilter)
    return _page(request, viewer, lambda audience: fleet.roster(audience, wanted), viewer.url("roster"))


@campaign_view()
def battle(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    back = viewer.url("battle", record)
    return _page(request, viewer, lambda audience: reports.battle(audience, record), back)


@campaign_view()
def digest(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    period = read_query(request, reports.Period)
    back = viewer.url("record", period.record) if period.record else viewer.url("log")
    days = None if period.record else period.days(viewer.campaign.date)
    return _page(request, viewer, lambda audience: reports.digest(audience, period), back, days)


def _page(
    request: HttpRequest, viewer: Viewer, build: Callable[[Audience], Document], back: str, days: Any = None
) -> HttpResponse:
    edition, paper = read_query(request, Edition), "paper" in request.GET
    context = {"edition": edition, "paper": paper, "back": back, "days": days, "document": None}
    try:
        document = _build(viewer, edition.audience(viewer), build)
    except Refusal as refusal:
        return render(request, "sharing/markup.html", context | {"refusal": refusal}, status=409)
    text = markdown.write(document) if paper else edition.write(document)
    if "download" not in request.GET:
        return render(request, "sharing/markup.html", context | {"document": document, "text": text})
    name = f"{slugify(document.title)[:80] or 'document'}.{EXTENSIONS[edition.format]}"
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(text, "text/plain; charset=utf-8", headers={"Content-Disposition": disposition})


def _build(viewer: Viewer, audience: Audience, build: Callable[[Audience], Document]) -> Document:
    try:
        return build(audience)
    except Http404:
        build(Audience(viewer))  # If it is not there for the viewer either, that is a plain 404.
        raise Refusal("This is hidden from the players, so their view of it is empty.") from None
