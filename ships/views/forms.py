"""The page that every ledger form is shown on."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.web import go_to
from ships.forms.base import LedgerForm


def form_page(
    request: HttpRequest,
    form: LedgerForm,
    done: Callable[[int], str],
    *,
    about: str,
    back: str,
    **context: Any,
) -> HttpResponse:
    """Post the form and go to `done(id)`, or show it: whole, or only its live preview."""
    if (made := form.submit()) is not None:
        return go_to(request, done(made))
    if form.previewing:
        return render(request, form.PREVIEW, {"form": form})
    template = context.pop("template", "ships/form.html")
    context = {"form": form, "about": about, "back": back, "live": True, "heading": form.HEADING, **context}
    return render(request, template, context, status=form.http_status)
