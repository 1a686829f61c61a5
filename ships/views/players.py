"""Giving a member their ships."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import Viewer
from campaigns.forms import ServiceForm
from campaigns.members import get_member
from campaigns.models import Role
from campaigns.web import campaign_view
from campaigns.wording import plural
from ships import players
from ships.forms.picker import ShipsField


@campaign_view(Role.GM)
def assign(request: HttpRequest, viewer: Viewer, member: int) -> HttpResponse:
    user = get_member(viewer, member).user
    held = [ship for ship, _ in players.ships_by_player(viewer, [member])[member]]
    form = ServiceForm(request, initial={"ships": held})
    form.fields["ships"] = ShipsField(viewer, label="Add a ship", required=False)
    if form.is_valid():
        with form.refusals():
            ships = form.cleaned_data["ships"]
            players.assign_ships(viewer, member, ships)
            messages.success(request, f"{user} has {plural(len(ships), 'ship')}.")
            return redirect(viewer.url("members"))
    return render(
        request, "campaigns/member_ships.html", {"form": form, "member": user}, status=form.http_status
    )
