"""Forms for a draft, its rows and the Event table."""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns import limits
from campaigns.access import Viewer
from campaigns.fields import DayField, LinkField, NumberField, StoryField
from campaigns.forms import ServiceForm
from events.forms import ICONS, LEVELS, EventForm, PercentileField, modifier_field
from events.turns import editing, table
from events.turns.judging import order_of
from events.turns.models import Row
from events.turns.services import MOST_ROWS, Mission
from rulebook.starfleet.targets import Level
from ships.forms.appointee import NEW
from ships.forms.picker import ShipField, ShipsField

UNCHANGED = ("", "As it is")
BY_THE_TURN = "Leave empty for the turn's date."


class DetailsForm(ServiceForm):
    title = forms.CharField(max_length=limits.TITLE, required=False)
    date = DayField(help_text="It may be later than the campaign's date.")
    story = StoryField(label="Introduction")
    link = LinkField()


class MissionFields(ServiceForm):
    WHEN = dict.fromkeys(("title", "level", "modifier"), "from_table=")

    from_table = forms.BooleanField(label="Draw the Events from my table", required=False)
    title = forms.CharField(label="Mission", max_length=limits.TITLE, required=False)
    level = forms.ChoiceField(choices=LEVELS, initial=Level.ROUTINE, required=False)
    modifier = modifier_field()
    icon = forms.TypedChoiceField(label="ICON bonus", choices=ICONS, initial=0, coerce=int, required=False)
    date = DayField(label="Date (optional)", required=False)

    def mission(self) -> Mission:
        return Mission(**self.given(*Mission.model_fields))


class AssignForm(MissionFields):
    def __init__(self, request: HttpRequest, viewer: Viewer, **options: Any) -> None:
        super().__init__(request, auto_id="assign-%s", **options)
        self.fields["ships"] = ShipsField(viewer, label="Ships")


class ReassignForm(MissionFields):
    level = forms.ChoiceField(choices=[UNCHANGED, *LEVELS], required=False)
    modifier = modifier_field(UNCHANGED[1])
    icon = forms.TypedChoiceField(label="ICON bonus", choices=[UNCHANGED, *ICONS], coerce=int, required=False)

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, auto_id="all-%s", **options)


class DrawForm(ServiceForm):
    count = NumberField(1, MOST_ROWS, label="How many ships", initial=5)
    date = DayField(label="Date (optional)", required=False)
    ground = forms.BooleanField(label="Ground units too", required=False)

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, auto_id="draw-%s", **options)


class RowForm(EventForm):
    """The aftermath's fields are there once the row is rolled."""

    link = move_calendar = None  # type: ignore[assignment]

    def __init__(self, request: HttpRequest, viewer: Viewer, row: Row) -> None:
        # Several rows may be open at once, and a picker's id comes from its name.
        self.row, self.ship_field = row, f"ship_{row.number}"
        order = order_of(row)
        initial = self.initial_for(order) | {"title": row.title, "date": row.date, "story": row.story}
        initial |= {self.ship_field: [row.ship_id], "modifier": order.modifier or None}
        self.DICE = "22 (the successor's skill)" if row.rolled else "6 6 7"  # type: ignore[misc]
        super().__init__(request, viewer, row.ship, initial=initial, auto_id=f"row-{row.number}-%s")
        if order.successor and order.successor.id is None:
            self.initial["successor"] = NEW
        self.fields["title"].label, self.fields["date"].help_text = "Mission", BY_THE_TURN
        if row.rolled:
            self.WHEN = self.WHEN | {"dice": "successor=*"}  # type: ignore[misc]
            if self.ship.ground:
                del self.fields["dice"]
        else:
            self.fields["dice"] = PercentileField()

    def add_fields(self) -> None:
        self.fields[self.ship_field] = ShipField(self.viewer, label="Ship")
        if self.row.rolled:
            super().add_fields()
        else:
            del self.fields["casualties"], self.fields["destroyed"]

    def write(self, *, previewed: bool) -> int:
        row, cleaned = self.row, self.cleaned_data
        changes = {name: cleaned[name] for name in ("title", "date", "story", "penalty")}
        changes |= {"icon": 0, "modifier": 0} | self.given("level", "icon", "modifier", "dice")
        # A form opened before the row was rolled has no aftermath, and must not wipe one.
        if row.rolled and "casualties" in self.data:
            changes |= self.aftermath()
        if (ship := cleaned[self.ship_field]) != row.ship_id:
            changes |= {"ship": ship, "successor": None}
        editing.edit_row(self.viewer, row.turn_id, row.number, editing.RowChanges(**changes))
        return row.pk


class PublishForm(ServiceForm):
    previewed = forms.CharField(max_length=limits.NAME)
    move_calendar = forms.BooleanField(required=False, initial=True)
    share = forms.BooleanField(label="Post it to Discord", required=False, initial=True)


class TableLineForm(forms.Form):
    title = forms.CharField(label="Event", max_length=limits.TITLE, required=False)
    level = forms.ChoiceField(choices=LEVELS, initial=Level.ROUTINE)
    modifier = modifier_field()
    weight = NumberField(0, table.HEAVIEST, initial=1)

    def has_changed(self) -> bool:
        """A line whose title is empty is left out, whatever else it holds."""
        return bool((self["title"].value() or "").strip())

    def line(self) -> table.TableLine:
        return table.TableLine(**self.cleaned_data | {"modifier": self.cleaned_data["modifier"] or 0})


TableForm = forms.formset_factory(
    TableLineForm, extra=5, max_num=table.LONGEST_TABLE, absolute_max=table.LONGEST_TABLE, validate_max=True
)
