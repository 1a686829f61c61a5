"""The page that this app's forms are shown on."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.forms import ServiceForm
from campaigns.web import go_to


def saving_page(
    request: HttpRequest, form: ServiceForm, template: str, save: Callable[[], str], **context: Any
) -> HttpResponse:
    """Go where `save` says once the form is accepted. The context needs `heading`, `about` and `back`."""
    if form.is_valid():
        with form.refusals():
            return go_to(request, save())
    return render(request, f"bridge/{template}.html", {"form": form, **context}, status=form.http_status)
