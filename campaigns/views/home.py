"""The site's front page, and starting or deleting a campaign."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import limits, setup
from campaigns.access import Viewer
from campaigns.fields import DayField
from campaigns.forms import ServiceForm
from campaigns.founding import NewCampaign, campaigns_for, check_deletable, create_campaign, delete_campaign
from campaigns.models import Role, User
from campaigns.paging import paged
from campaigns.web import account_of, campaign_view, form_key

PAGE = 60


class CampaignForm(ServiceForm):
    name = forms.CharField(max_length=limits.NAME, widget=forms.TextInput({"autofocus": True}))
    date = DayField(
        label="Campaign date",
        initial="2372-01-01",
        help_text="Today, in the game. Ships can be commissioned earlier, and you can move it later.",
    )


class DeleteForm(ServiceForm):
    INTRO = (
        "Only a campaign with no ships and no records can be deleted. Its members' places, invitations, "
        "notes, drafts and games go with it, and this cannot be undone."
    )
    SUBMIT = "Delete the campaign"
    DESTROYS = True


def home(request: HttpRequest, *, shortcut: bool = False) -> HttpResponse:
    """With `shortcut`, someone who only plays in one campaign goes straight to its dashboard."""
    user = request.user if isinstance(request.user, User) else None
    if shortcut and user and not user.is_staff:
        match list(user.memberships.values_list("campaign__slug", "role")[:2]):
            case [(slug, Role.PLAYER)]:
                return redirect("dashboard", slug)
    page = paged(request, campaigns_for(user).defer("notes"), PAGE)
    unclaimed = user is None and not setup.admin_exists()
    return render(request, "campaigns/home.html", {"page": page, "unclaimed": unclaimed, "Role": Role})


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request)
    if form.is_valid():
        with form.refusals():
            new = NewCampaign(**form.cleaned_data)
            return redirect("dashboard", create_campaign(account_of(request), new, *form_key(request)).slug)
    return render(request, "campaigns/new.html", {"form": form}, status=form.http_status)


@campaign_view(Role.GM)
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = DeleteForm(request)
    with form.refusals():
        check_deletable(viewer)
        if form.is_valid():
            delete_campaign(viewer)
            messages.success(request, f"{viewer.campaign} is deleted.")
            return redirect("campaigns")
    context = {"form": form, "heading": f"Delete {viewer.campaign}?", "about": "Settings"}
    return render(
        request, "tabletop/form.html", context | {"back": viewer.url("settings")}, status=form.http_status
    )
