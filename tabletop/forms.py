"""The base of a tabletop game's forms."""

from collections.abc import Iterable
from typing import Any, ClassVar, cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import Viewer
from campaigns.forms import ServiceForm
from campaigns.web import go_to


class GameForm(ServiceForm):
    """It calls one service, and posts nothing to the ledger."""

    INTRO: ClassVar[str] = ""
    SUBMIT: ClassVar[str] = "Save"

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, **options)
        self.request = request
        self.viewer: Viewer = request.viewer  # type: ignore[attr-defined]

    def write(self) -> int:
        raise NotImplementedError

    def submit(self) -> int | None:
        """What the service returned; or None, with the form holding its errors."""
        if self.is_valid():
            with self.refusals():
                return self.write()
        return None

    def offer(self, name: str, choices: Iterable[tuple[Any, str]]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = list(choices)

    def page(self, back: str, template: str = "tabletop/form.html", **context: Any) -> HttpResponse:
        """Post the form and go `back`, or show it."""
        if self.submit() is not None:
            return go_to(self.request, back)
        return render(
            self.request, template, {"form": self, "back": back, **context}, status=self.http_status
        )
