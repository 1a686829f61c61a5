"""Someone's own password, API tokens and memberships."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import limits, tokens
from campaigns.forms import ServiceForm
from campaigns.views.passwords import ChangeForm
from campaigns.web import account_of, form_key


class TokenForm(ServiceForm):
    name = forms.CharField(label="What it is for (optional)", max_length=limits.NAME, required=False)


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    """A POST creates a token."""
    user, form, secret = account_of(request), TokenForm(request), ""
    if form.is_valid():
        with form.refusals():
            secret = tokens.issue_token(user, form.cleaned_data["name"], form_key(request)[0])
            form = TokenForm(request, data=None)
    context: dict[str, Any] = {
        "form": form,
        "secret": secret,
        "tokens": tokens.live_tokens(user),
        "memberships": user.memberships.select_related("campaign").order_by("campaign__name", "pk"),
    }
    return render(request, "campaigns/account.html", context, status=form.http_status)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token: int) -> HttpResponse:
    tokens.revoke_token(account_of(request), token)
    messages.success(request, "The token is revoked.")
    return redirect("account")


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangeForm(request, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and your other devices are signed out.")
        return redirect("account")
    return render(request, "registration/password.html", {"form": form}, status=422 if form.errors else 200)
