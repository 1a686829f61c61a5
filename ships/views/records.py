"""The log, a record's page, and correcting a record."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from pydantic import BaseModel, Field

from campaigns.access import Viewer
from campaigns.api.schema import Id
from campaigns.forms import read_query
from campaigns.models import Role
from campaigns.paging import paged
from campaigns.web import campaign_view, is_fragment
from rulebook.refusal import Refusal
from ships import scope
from ships.accounts import accounts
from ships.forms.base import LedgerForm
from ships.forms.corrections import AmendHeadingForm, StoryForm, VoidForm, amend_entry_form
from ships.log import Log, LogFilter
from ships.models import Kind, Record
from ships.views.forms import form_page

PAGE = 25


class AmendQuery(BaseModel):
    entry: int | None = Field(None, ge=0, le=10**9)
    remove: bool = False
    ship: Id | None = None


@campaign_view()
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    wanted = read_query(request, LogFilter)
    context = {"page": paged(request, Log(viewer, wanted), 30), "wanted": wanted}
    return render(request, "ships/_log.html" if is_fragment(request) else "ships/log.html", context)


@campaign_view()
def record(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    found = scope.get_record(viewer, record)
    page = paged(request, scope.visible_entries(viewer, found), PAGE)
    page.rows = accounts(page.rows)
    shifts = paged(
        request,
        found.shifts.filter(scope.on_visible_ships(viewer))
        .select_related("ship")
        .order_by("ship__name_key", "ship"),
        PAGE,
    )
    page.has_next |= shifts.has_next
    context = {"record": found, "page": page, "shifts": shifts.rows, "related": _related(viewer, found)}
    return render(request, "ships/record.html", context)


@campaign_view(Role.GM)
def void(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    found = scope.get_record(viewer, record)
    heading = (
        "Undo the void"
        if found.kind == Kind.VOID
        else "Withdraw the amendment"
        if found.original_id
        else "Void"
    )
    if found.kind == Kind.VOID and found.voids_id != found.subject_id:
        heading = "Undo"
    if found.aftermath:
        heading = "Withdraw the aftermath"
    return _correct(
        request, viewer, found, VoidForm(request, viewer, found), heading=heading, submit=heading, live=False
    )


@campaign_view(Role.GM)
def amend(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    """`?entry=N` amends one entry, with `&remove=1` takes it out, and `?ship=ID` adds a ship."""
    found, asked = scope.get_record(viewer, record), read_query(request, AmendQuery)
    if not found.size:
        raise Refusal("That record has no entries to amend.")
    if asked.entry is None and asked.ship is None and found.size > 1:
        return _correct(request, viewer, found, AmendHeadingForm(request, viewer, found, None))
    entry = get_object_or_404(found.entries.select_related("ship"), position=asked.entry or 0)
    if asked.remove:
        form = AmendHeadingForm(request, viewer, found, entry)
        return _correct(request, viewer, found, form, heading=f"Take out {entry.ship.name}")
    ship = scope.get_ship(viewer, asked.ship) if asked.ship else None
    heading = f"Add {ship.name}" if ship else f"Amend {entry.ship.name}"
    return _correct(
        request, viewer, found, amend_entry_form(request, viewer, found, entry, ship), heading=heading
    )


@campaign_view(Role.GM)
def story(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    found, page = scope.get_record(viewer, record), viewer.url("record", record)
    return form_page(
        request, StoryForm(request, viewer, found), lambda _: page, about=str(found), back=page, live=False
    )


def _correct(
    request: HttpRequest, viewer: Viewer, found: Record, form: LedgerForm, **context: object
) -> HttpResponse:
    back = viewer.url("record", found.pk)
    return form_page(
        request,
        form,
        lambda made: f"{viewer.url('record', made)}?new",
        about=str(found),
        back=back,
        **context,
    )


def _related(viewer: Viewer, found: Record) -> list[Record]:
    """Every version and void of the record, oldest first."""
    root = found.subject.root_id if found.subject else found.root_id
    versions = Record.objects.filter(Q(pk=root) | Q(original=root)).values("pk")
    ids = [
        *versions.values_list("pk", flat=True),
        *Record.objects.filter(subject__in=versions).values_list("pk", flat=True),
    ]
    return (
        list(scope.visible_records(viewer).filter(pk__in=ids).defer("story").order_by("pk"))
        if len(ids) > 1
        else []
    )
