"""The JSON API: every app's router under one schema, and one shape for refusals."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from pydantic import ValidationError

from campaigns import web
from campaigns.api.auth import TokenAuth
from campaigns.views import errors
from rulebook.refusal import Refusal

INTRODUCTION = (
    "Create a token on [your account page](/accounts/), and send it as `Authorization: Bearer TOKEN`. "
    "To try a call here, paste it under **Authorize**."
)

api = NinjaAPI(
    title="SFC Web",
    version="1",
    description=INTRODUCTION,
    auth=TokenAuth(),
    urls_namespace="api",
    # Deep links would nest inside buttons, and the highlighter's colours have too little contrast.
    docs=Swagger(settings={"docExpansion": "none", "deepLinking": False, "syntaxHighlight": False}),
)
api.add_router("/account", "campaigns.api.account.router")
api.add_router("/accounts", "campaigns.api.accounts.router")
api.add_router("/factions", "campaigns.api.factions.router")
api.add_router("/campaigns", "campaigns.api.campaigns.router")
api.add_router("/campaigns", "ships.api.router")
api.add_router("/campaigns", "ships.exporting.api.router")
api.add_router("/campaigns", "ships.importing.api.router")
api.add_router("/campaigns", "events.api.router")
api.add_router("/campaigns", "events.battles.api.router")
api.add_router("/campaigns", "events.sharing.api.router")
api.add_router("/campaigns", "events.turns.api.router")
api.add_router("/campaigns", "tabletop.bridge.api.router")
api.add_router("/campaigns", "tabletop.thrust.api.router")
api.add_router("/campaigns", "tabletop.checks.api.router")
api.add_router("", "sfcweb.archive.views.router")


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    body = {"detail": str(refusal), **getattr(refusal, "context", {})}
    return api.create_response(request, body, status=getattr(refusal, "status", 422))


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return api.create_response(request, {"detail": web.explain_invalid(error)}, status=422)


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return errors.not_found(request, error)


@api.exception_handler(PermissionDenied)
def forbidden(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=403)
