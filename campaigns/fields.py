"""Form fields that read values as people type them."""

import re
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator

from campaigns import limits
from rulebook.dice import parse_faces
from rulebook.refusal import Refusal


class DayField(forms.DateField):
    """A game date. Only forms in which the day and month cannot be confused are read."""

    widget = forms.DateInput(
        {"type": "date", "min": limits.FIRST_DAY.isoformat(), "max": limits.LAST_DAY.isoformat()}, "%Y-%m-%d"
    )
    input_formats = ("%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")
    default_error_messages = {"invalid": "Enter a date such as 2372-03-12 or 12 Mar 2372."}
    default_validators = [MinValueValidator(limits.FIRST_DAY), MaxValueValidator(limits.LAST_DAY)]


class NumberField(forms.IntegerField):
    """A whole number, with or without thousands separators or a typographic minus."""

    def __init__(self, lowest: int, highest: int, **options: Any) -> None:
        super().__init__(min_value=lowest, max_value=highest, **options)

    def to_python(self, value: Any) -> int | None:
        return super().to_python(tidy_number(value) if isinstance(value, str) else value)


def tidy_number(text: str) -> str:
    text = text.strip().replace("−", "-")
    return re.sub(r"[, ]", "", text) if re.fullmatch(r"[+-]?\d{1,3}([, ]\d{3})+", text) else text


class DiceField(forms.Field):
    """Faces that the user rolled for themselves, as a list; empty to let the app roll."""

    def __init__(self, example: str = "6 6 7", **options: Any) -> None:
        widget = forms.TextInput({"placeholder": f"e.g. {example}", "autocomplete": "off"})
        super().__init__(
            **{"label": "Your own dice (optional)", "required": False, "widget": widget, **options}
        )

    def to_python(self, value: Any) -> list[int]:
        try:
            return parse_faces(value or "")
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class StoryField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        defaults = {
            "required": False,
            "widget": forms.Textarea({"rows": 4}),
            "help_text": "Markdown works here.",
        }
        super().__init__(max_length=limits.STORY, **{**defaults, **options})


class LinkField(forms.URLField):
    default_validators = [URLValidator(["http", "https"])]

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "url", "placeholder": "https://"})
        super().__init__(
            max_length=limits.LINK, required=False, assume_scheme="https", widget=widget, **options
        )
