"""What can be done to a selection of ships."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse

from campaigns.access import Viewer
from campaigns.forms import read_query
from campaigns.models import Role
from campaigns.web import campaign_view
from campaigns.wording import plural
from ships import selection
from ships.filters import RosterFilter
from ships.forms.selection import AssignForm, BulkForm, SelectionForm
from ships.views.forms import form_page


def selection_page(
    request: HttpRequest, form: SelectionForm, done: Callable[[int], str], **context: Any
) -> HttpResponse:
    context = {"about": "Fleet", "back": form.viewer.url("roster"), **context}
    return form_page(request, form, done, template="ships/selection.html", **context)


@campaign_view(Role.GM)
def matching(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The id of every ship that the roster's filter finds, on any page."""
    return JsonResponse({"ships": selection.matching(viewer, read_query(request, RosterFilter))})


@campaign_view(Role.GM)
def bulk(request: HttpRequest, viewer: Viewer, form: type[BulkForm]) -> HttpResponse:
    return selection_page(request, form(request, viewer), lambda made: f"{viewer.url('record', made)}?new")


@campaign_view(Role.GM)
def assign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def done(moved: int) -> str:
        messages.success(request, f"{plural(moved, 'ship')} moved.")
        return viewer.url("task-forces")

    return selection_page(request, AssignForm(request, viewer), done, live=False)
