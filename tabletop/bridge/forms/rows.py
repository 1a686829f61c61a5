"""A short table of like rows inside a form, such as a sheet's weapons."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.forms.boundfield import BoundField

SPARE_ROWS = 3


class Rows:
    """Adds its fields to the form. A row whose `name` is blank is not there."""

    def __init__(
        self,
        form: forms.Form,
        noun: str,
        columns: Callable[[], dict[str, forms.Field]],
        initial: list[dict[str, Any]],
        most: int,
    ) -> None:
        self.form, self.noun, self.columns = form, noun, list(columns())
        sent = sum(self._name(row, "name") in form.data for row in range(most))
        self.count = min(most, max(sent, len(initial) + SPARE_ROWS))
        for row in range(self.count):
            for column, field in columns().items():
                field.required = False
                form.fields[self._name(row, column)] = field
        for row, values in enumerate(initial):
            form.initial.update({self._name(row, column): values[column] for column in self.columns})

    def _name(self, row: int, column: str) -> str:
        return f"{self.noun}{row + 1}_{column}"

    def bound(self) -> list[list[BoundField]]:
        return [[self.form[self._name(row, column)] for column in self.columns] for row in range(self.count)]

    def values(self) -> list[dict[str, Any]]:
        """Each named row, less its empty cells."""
        cleaned = self.form.cleaned_data
        rows = [
            {column: cleaned[self._name(row, column)] for column in self.columns} for row in range(self.count)
        ]
        return [
            {column: value for column, value in row.items() if value not in (None, "")}
            for row in rows
            if row["name"]
        ]
