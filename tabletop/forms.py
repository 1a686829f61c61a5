"""The base of a tabletop game's forms."""

from collections.abc import Iterable
from typing import Any, ClassVar, cast

from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.access import Viewer
from campaigns.forms import ServiceForm, saving_page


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

        def save() -> str:
            self.write()
            return back

        return saving_page(self.request, self, template, save, back=back, **context)
