"""The base of every form that calls a service."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, TypeVar

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from pydantic import BaseModel, ValidationError

from campaigns.web import explain_invalid, go_to, request_key
from campaigns.writing import KeyReused
from rulebook.refusal import Refusal

M = TypeVar("M", bound=BaseModel)


class ServiceForm(forms.Form):
    WHEN: ClassVar[dict[str, str]] = {}
    """Fields shown only while others have certain values: `kind=acting assigned;officer=new`. `*` is any."""
    DESTROYS: ClassVar[bool] = False
    """Whether sending it cannot be undone."""

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        data = request.POST if request.method == "POST" else None
        super().__init__(**{"data": data, "label_suffix": "", "use_required_attribute": False, **options})
        self.key = (self.data.get("key") if self.is_bound else "") or request_key()
        self.refusal: Refusal | None = None

    @property
    def http_status(self) -> int:
        """For the response that shows this form."""
        return (
            getattr(self.refusal, "status", 422) if self.is_bound and (self.refusal or self.errors) else 200
        )

    def shown(self, name: str) -> bool:
        """Whether a field is on the screen, given what the others hold."""
        conditions = (each.split("=") for each in self.WHEN.get(name, "").split(";") if each)
        return all(
            (self._text(other) != "" if values == "*" else self._text(other) in values.split(" "))
            and self.shown(other)
            for other, values in conditions
            if other in self.fields
        )

    def given(self, *names: str) -> dict[str, Any]:
        """The cleaned values among `names` that are on the screen and not empty."""
        values = ((name, self.cleaned_data.get(name)) for name in names)
        return {name: value for name, value in values if value not in (None, "") and self.shown(name)}

    def full_clean(self) -> None:
        super().full_clean()
        for name in [name for name in self.errors if name in self.fields and not self.shown(name)]:
            del self.errors[name]

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show what a service refuses in the form, and carry on after the block."""
        try:
            yield
        except ValidationError as error:
            self.refusal = Refusal(_sentence(explain_invalid(error)))
        except Refusal as refusal:
            self.refusal = refusal
            if isinstance(refusal, KeyReused):
                self.key = request_key()

    def _text(self, name: str) -> str:
        value = self[name].value()
        return "on" if value is True else str(value or "")


def saving_page(
    request: HttpRequest, form: ServiceForm, template: str, save: Callable[[], str], **context: Any
) -> HttpResponse:
    """Go where `save` says once the form is accepted. Until then, show it."""
    if form.is_valid():
        with form.refusals():
            return go_to(request, save())
    return render(request, template, {"form": form, **context}, status=form.http_status)


def read_query(request: HttpRequest, model: type[M]) -> M:
    """A page's URL parameters, as the model that the API takes for the same purpose."""
    try:
        return model.model_validate({name: value for name, value in request.GET.items() if value})
    except ValidationError as error:
        raise Refusal(f"The page's address has a bad value. {explain_invalid(error)}") from error


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:].rstrip('.')}."
