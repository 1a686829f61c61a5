from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from rulebook.refusal import Refusal


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(str(refusal)) from refusal


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Shows the `fields` that it lists, and never a GM's notes."""

    list_per_page = 50

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest) -> bool:
        """By default a list can be filtered on any column, as in `?notes__contains=`."""
        listed = lookup.partition("__")[0] in self.list_display
        return listed and super().lookup_allowed(lookup, value, request)


class GuardedAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Deletes one row at a time, and only if `check_deletable` lets it."""

    def check_deletable(self, request: HttpRequest, row: Any) -> None:
        raise NotImplementedError

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {
            name: each for name, each in super().get_actions(request).items() if name != "delete_selected"
        }

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        try:
            for row in objs:
                self.check_deletable(request, row)
        except Refusal as refusal:
            return [], {}, set(), [str(refusal)]
        return super().get_deleted_objects(objs, request)
