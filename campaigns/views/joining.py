"""The links that make accounts."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns import invitations, setup
from campaigns.models import Invitation, User
from campaigns.views.passwords import BACKEND, NewAccountForm
from rulebook.refusal import Refusal


@never_cache
def first_admin(request: HttpRequest, secret: str) -> HttpResponse:
    setup.check_link(secret)
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        user = form.save(commit=False)
        setup.create_first_admin(secret, user)
        login(request, user, BACKEND)
        return redirect("home")
    return render(
        request, "registration/first_admin.html", {"form": form}, status=422 if form.errors else 200
    )


@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening the link spends nothing, since chat programs open links to preview them."""
    user = request.user if isinstance(request.user, User) else None
    invitation = invitations.find(secret, user)
    if user and (request.method == "POST" or invitations.holds(user, invitation)):
        return _welcome(request, invitations.accept(secret, user))
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        user = form.save(commit=False)
        try:
            invitations.accept(secret, user)
        except Refusal as refusal:
            form.add_error("username", str(refusal))
        else:
            login(request, user, BACKEND)
            return _welcome(request, invitation)
    context = {"form": form, "invitation": invitation}
    return render(request, "registration/join.html", context, status=422 if form.errors else 200)


def _welcome(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    messages.success(request, f"You are a member of {invitation.campaign}.")
    return redirect("dashboard", invitation.campaign.slug)
