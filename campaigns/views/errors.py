"""Failures, as a page in the site's look, as text for htmx, or as `detail` for the API."""

from typing import Any

from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from campaigns.web import is_fragment, problem

SIGNED_OUT = "Your sign-in has expired. Sign in again in another tab, then try again here."
NOT_FOUND = "There is nothing at this address, or it is not yours to see."
BAD_REQUESTS: dict[type[Exception], str] = {
    DisallowedHost: "This site does not answer to that address. Its admin can add it to ALLOWED_HOSTS.",
    RequestDataTooBig: f"A request holds at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20:g} MB.",
    TooManyFieldsSent: f"A form holds at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields.",
}


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = BAD_REQUESTS.get(type(exception), "The server could not read that request.")
    return _failure(_without_database(request), message, 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _closed_door(request, str(exception) or "Your account may not do that.", 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = next(iter(exception.args), None)
    # Django's own reasons are a list of URL patterns, or the name of a model.
    ours = isinstance(reason, str) and not reason.endswith("matches the given query.")
    return _closed_door(request, str(reason) if ours else NOT_FOUND, 404)


def server_error(request: HttpRequest) -> HttpResponse:
    message = "The server failed, and its log says why. Go back and try again: nothing is recorded twice."
    return _failure(_without_database(request), message, 500)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "That form was out of date, or this browser refuses cookies, so nothing was changed. "
        "Load the form again and send it once more."
    )
    return _closed_door(request, message, 403)


def locked_out(request: HttpRequest, response: HttpResponse, credentials: dict[str, Any]) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    message = (
        f"Too many failed sign-ins for this username. Try again in {minutes} minutes, "
        "or ask the site's admin for a password-reset link."
    )
    return _failure(request, message, 429)


def _failure(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if _for_api(request):
        return JsonResponse({"detail": message}, status=status)
    return problem(request, message, status)


def _closed_door(request: HttpRequest, message: str, status: int) -> HttpResponse:
    """A visitor is asked to sign in whether or not anything is here, so asking gives nothing away."""
    if _for_api(request) or request.user.is_authenticated:
        return _failure(request, message, status)
    if is_fragment(request):
        return problem(request, SIGNED_OUT, status)
    # An address that takes a form may have no page of its own.
    back = request.headers.get("Referer", "") if request.method == "POST" else request.get_full_path()
    context = {"form": AuthenticationForm(), "next": back, "message": message}
    response = render(request, "registration/login.html", context, status=status)
    add_never_cache_headers(response)
    return response


def _for_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _without_database(request: HttpRequest) -> HttpRequest:
    """The request with no account, campaign or session, any of which may be what failed."""
    bare = HttpRequest()
    bare.path, bare.META, bare.COOKIES, bare.user = (
        request.path,
        request.META,
        request.COOKIES,
        AnonymousUser(),
    )
    return bare
