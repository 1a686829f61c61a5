"""The officers' list and career pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import Viewer
from campaigns.forms import read_query
from campaigns.models import Role
from campaigns.paging import paged
from campaigns.web import campaign_view, is_fragment
from ships import scope
from ships.careers import CareerHistory, OfficerFilter, Officers, duties
from ships.forms.command import PromotionForm, TransferForm
from ships.forms.officers import OfficerDetailsForm
from ships.views.forms import form_page


@campaign_view()
def officers(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    wanted = read_query(request, OfficerFilter)
    context = {"page": paged(request, Officers(viewer, wanted), 30), "wanted": wanted}
    return render(request, "ships/_officers.html" if is_fragment(request) else "ships/officers.html", context)


@campaign_view()
def career(request: HttpRequest, viewer: Viewer, officer: int) -> HttpResponse:
    found = scope.get_officer(viewer, officer)
    context = {
        "officer": found,
        "duty": duties(viewer, [found])[0],
        "page": paged(request, CareerHistory(viewer, found), 25),
    }
    return render(request, "ships/officer.html", context)


@campaign_view(Role.GM)
def add(request: HttpRequest, viewer: Viewer, ship: int) -> HttpResponse:
    found, profile = scope.get_ship(viewer, ship), viewer.url("ship", ship)
    form = OfficerDetailsForm(request, viewer, None, ship)
    return form_page(
        request,
        form,
        lambda _: profile,
        about=found.label,
        back=profile,
        live=False,
        heading="Add an officer",
    )


@campaign_view(Role.GM)
def edit(request: HttpRequest, viewer: Viewer, officer: int) -> HttpResponse:
    found, page = scope.get_officer(viewer, officer), viewer.url("officer", officer)
    form = OfficerDetailsForm(request, viewer, found, found.ship_id)
    return form_page(
        request, form, lambda _: page, about=str(found), back=page, live=False, heading="Edit officer"
    )


@campaign_view(Role.GM)
def move(
    request: HttpRequest, viewer: Viewer, officer: int, form: type[PromotionForm | TransferForm]
) -> HttpResponse:
    found = scope.get_officer(viewer, officer)
    return form_page(
        request,
        form(request, viewer, found),
        lambda record: f"{viewer.url('record', record)}?new",
        about=str(found),
        back=viewer.url("officer", officer),
    )
