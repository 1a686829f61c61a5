"""A campaign's members and invitations."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import invitations, limits, members
from campaigns.access import Viewer
from campaigns.fields import NumberField
from campaigns.forms import ServiceForm
from campaigns.links import absolute, url
from campaigns.models import Role
from campaigns.paging import paged
from campaigns.web import campaign_view
from campaigns.writing import earlier_result
from rulebook.refusal import Refusal

PAGE = 100


class InvitationForm(ServiceForm):
    role = forms.ChoiceField(label="Invite as", choices=Role.choices, initial=Role.PLAYER)
    note = forms.CharField(label="For whom (optional)", max_length=limits.NAME, required=False)
    places = NumberField(1, limits.INVITATION_PLACES, label="People who may use it", initial=1)
    days = NumberField(
        1, limits.INVITATION_DAYS, label="Days until it expires", initial=invitations.USUAL_DAYS
    )


@never_cache
@campaign_view(Role.GM)
def member_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A POST makes an invitation."""
    form, link = InvitationForm(request), ""
    if form.is_valid():
        with form.refusals():
            _, secret = invitations.invite(viewer, invitations.NewInvitation(**form.cleaned_data))
            form, link = InvitationForm(request, data=None), absolute(request, url("join", secret))
    context = {
        "form": form,
        "link": link,
        "page": paged(request, members.members(viewer), PAGE),
        "invitations": invitations.open_invitations(viewer),
    }
    return render(request, "campaigns/members.html", context, status=form.http_status)


@campaign_view(Role.GM)
@require_POST
def change_role(request: HttpRequest, viewer: Viewer, member: int) -> HttpResponse:
    if request.POST.get("role") not in Role.values:
        raise Refusal("A member is a game master or a player.")
    role = Role(request.POST["role"])
    changed = members.set_role(viewer, member, role)
    messages.success(request, f"{changed.user} is now a {role.label.lower()}.")
    return redirect(viewer.url("dashboard" if changed.user == viewer.user else "members"))


@campaign_view(Role.PLAYER)
def remove(request: HttpRequest, viewer: Viewer, member: int) -> HttpResponse:
    if earlier_result(viewer) is not None:
        return redirect(viewer.url("members"))
    membership, form = members.get_member(viewer, member), ServiceForm(request)
    user = membership.user
    leaving = user == viewer.user
    with form.refusals():
        members.check_replaceable(membership)
        if form.is_valid():
            members.remove_member(viewer, member)
            messages.success(request, f"{user} is no longer a member of {viewer.campaign}.")
            return redirect(url("campaigns") if leaving else viewer.url("members"))
    context = {"form": form, "member": user, "leaving": leaving}
    return render(request, "campaigns/remove.html", context, status=form.http_status)


@campaign_view(Role.GM)
@require_POST
def revoke_invitation(request: HttpRequest, viewer: Viewer, invitation: int) -> HttpResponse:
    invitations.revoke(viewer, invitation)
    messages.success(request, "The invitation is revoked. Anyone who has already joined stays a member.")
    return redirect(viewer.url("members"))
