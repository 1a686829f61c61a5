"""What every page's view needs: authorising, URLs, and turning a refusal into a message."""

import hashlib
import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect
from pydantic import ValidationError

from campaigns import limits
from campaigns.access import Viewer, viewer_of
from campaigns.models import Role, User
from rulebook.refusal import Forbidden, Refusal

P = ParamSpec("P")
View = Callable[..., HttpResponseBase]

# Fields that say how a form is being sent, and not what it asks for.
ENVELOPE = {"csrfmiddlewaretoken", "key", "action", "previewed", "untouched"}


def campaign_view(
    role: Role | None = None, *systems: str
) -> Callable[[Callable[Concatenate[HttpRequest, Viewer, P], HttpResponseBase]], View]:
    """Swap the URL's slug for a Viewer who has at least `role`, in a campaign with one of `systems` on."""

    def decorate(view: Callable[..., HttpResponseBase]) -> View:
        @wraps(view)
        def authorised(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            viewer = request.viewer = viewer_of(request.user, slug)  # type: ignore[attr-defined]
            viewer.require(role)
            if systems:
                viewer.require_system(*systems)
            try:
                if request.method == "POST":
                    viewer.key, viewer.fingerprint = form_key(request)
                response = view(request, viewer, **kwargs)
            except Refusal as refusal:
                response = problem(
                    request, str(refusal), status=403 if isinstance(refusal, Forbidden) else 409
                )
            patch_vary_headers(response, ["HX-Request"])
            # Browsers show any stored copy on Back, however stale.
            patch_cache_control(response, private=True, no_store=True)
            return response

        return authorised

    return decorate


def problem(request: HttpRequest, message: str, status: int) -> HttpResponse:
    """A failure with no form to show it in. The page's script shows plain text as a notice."""
    if is_fragment(request):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    return render(request, "problem.html", {"message": message, "status": status}, status=status)


def is_fragment(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    """Send the whole page elsewhere, whether or not htmx made the request."""
    return HttpResponseClientRedirect(address) if is_fragment(request) else redirect(address)


def request_key() -> str:
    return secrets.token_urlsafe(16)


def checked_key(key: str) -> str:
    if len(key) > limits.REQUEST_KEY or not key.isprintable():
        raise Refusal(f"A request key is at most {limits.REQUEST_KEY} printable characters.")
    return key


def form_key(request: HttpRequest) -> tuple[str, str]:
    """A posted form's request key, and a digest of what it was sent with."""
    return checked_key(request.POST.get("key", "")), _fingerprint(request)


def account_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def explain_invalid(error: ValidationError) -> str:
    problems = (
        f"{'.'.join(map(str, each['loc']))}: {each['msg'].removeprefix('Value error, ')}".removeprefix(": ")
        for each in error.errors()[:5]
    )
    return "; ".join(problems)


def _fingerprint(request: HttpRequest) -> str:
    # A browser sends a text box's line ends as CRLF, and htmx as LF.
    asked = sorted(
        (name, [value.replace("\r\n", "\n") for value in values])
        for name, values in request.POST.lists()
        if name not in ENVELOPE
    )
    return hashlib.sha256(ascii((request.path, asked)).encode()).hexdigest()
