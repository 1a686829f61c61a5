"""Fields for ships that are found by search, since a fleet is too long for a drop-down list."""

from typing import Any

from django import forms

from campaigns import limits
from campaigns.access import Viewer
from ships import bulk, scope
from ships.models.fleet import ship_label


class ShipsField(forms.Field):
    """Cleans to a list of ids, in the order in which they were picked."""

    widget = forms.MultipleHiddenInput
    multiple = True

    def __init__(self, viewer: Viewer, **options: Any) -> None:
        super().__init__(**{"error_messages": {"required": "Search for a ship, and pick her."}, **options})
        self.viewer = viewer

    def chosen(self, value: Any) -> dict[int, str]:
        """The labels of those ships among `value` that the viewer may see."""
        ids = _ids(value)
        rows = (scope.visible_ships(self.viewer).filter(pk__in=batch) for batch in bulk.batches(ids))
        labels = {
            row[0]: ship_label(*row) for ships in rows for row in ships.values_list("pk", "name", "registry")
        }
        return {ship: labels[ship] for ship in ids if ship in labels}

    def to_python(self, value: Any) -> Any:
        if len(value or ()) > limits.SHIPS_AT_ONCE:
            raise forms.ValidationError(f"Pick at most {limits.SHIPS_AT_ONCE:,} ships.")
        ships = list(self.chosen(value))
        if len(ships) != len(set(value or ())):
            raise forms.ValidationError("One of those ships is not in this campaign.")
        return ships


class ShipField(ShipsField):
    multiple = False

    def to_python(self, value: Any) -> Any:
        return next(iter(super().to_python(value)), None)


def _ids(value: Any) -> list[int]:
    texts = map(str, value if isinstance(value, list | tuple) else [value])
    return list(
        dict.fromkeys(int(text) for text in texts if text.isascii() and text.isdigit() and len(text) < 18)
    )
