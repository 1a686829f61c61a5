"""Forms for a Test, and for the aftermath that an Event or a battle may have."""

import re
from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest

from campaigns import limits
from campaigns.access import Viewer
from campaigns.fields import DiceField, NumberField, tidy_number
from campaigns.wording import signed
from events.orders import LARGEST_MODIFIER, Battle, Event, Perilous, PlainTest, Rolled, WarGame
from rulebook.starfleet.facts import Fate
from rulebook.starfleet.skills import HIGHEST, LARGEST_COMPLEMENT
from rulebook.starfleet.targets import Level, Skill, icon_points
from ships.forms.appointee import add_appointee, appointee
from ships.forms.base import OrderForm
from ships.ledger import amending
from ships.ledger.posting import Posting
from ships.models import Entry, Ship
from ships.orders.base import Order, load_order

FATES = [("", "Is unharmed"), (Fate.INCAPACITATED, "Is incapacitated"), (Fate.KILLED, "Is killed")]
ICONS = [
    (icon, f"{signed(icon)} ({signed(icon_points(icon))})" if icon else "None") for icon in range(5, -6, -1)
]
LEVELS = [(level, level.title()) for level in Level]
SKILLS = [(skill, f"Plain Test of {skill.title()} skill") for skill in Skill]


def modifier_field(placeholder: str = "None") -> NumberField:
    widget = forms.NumberInput({"placeholder": placeholder})
    return NumberField(-LARGEST_MODIFIER, LARGEST_MODIFIER, required=False, widget=widget)


def parse_casualties(text: str) -> dict[str, int]:
    """`75` or `17%`, as an order's fields."""
    match = re.fullmatch(r"([0-9]{1,7})\s*(%?)", tidy_number(text) or "0")
    if not match or int(match[1]) > (100 if match[2] else LARGEST_COMPLEMENT):
        raise forms.ValidationError(
            "Enter a count, such as 75, or a whole percentage up to 100, such as 17%."
        )
    return {
        "casualties": 0,
        "casualty_percent": 0,
        "casualty_percent" if match[2] else "casualties": int(match[1]),
    }


def casualties_text(order: Perilous) -> str:
    return f"{order.casualty_percent}%" if order.casualty_percent else str(order.casualties or "")


class AftermathFields(OrderForm):
    casualties = forms.CharField(required=False, widget=forms.TextInput({"placeholder": "e.g. 75 or 17%"}))
    destroyed = forms.BooleanField(label="The ship is lost", required=False)

    def add_fields(self) -> None:
        if self.ship.ground:
            self.fields["destroyed"].label = "The unit is lost"
            return
        self.fields["fate"] = forms.ChoiceField(label="The commander", choices=FATES, required=False)
        add_appointee(
            self,
            "successor",
            "Successor",
            self.ship.pk,
            nobody="Nobody yet",
            when="fate=*;destroyed=",
            acting=True,
        )

    @classmethod
    def initial_for(cls, order: Order) -> dict[str, Any]:
        assert isinstance(order, Perilous)
        initial = super().initial_for(order) | {"casualties": casualties_text(order)}
        if order.fate is None:
            del initial["successor"]
        return initial

    def clean_casualties(self) -> dict[str, int]:
        return parse_casualties(self.cleaned_data["casualties"])

    def aftermath(self) -> dict[str, Any]:
        given = {"fate": None, **self.given("fate", "destroyed"), **self.cleaned_data["casualties"]}
        return given | {"successor": appointee(self, "successor")}

    def values(self) -> dict[str, Any]:
        return super().values() | self.aftermath()


class PercentileField(DiceField):
    """The first dice are d10s, so they may be run together: `59` is 5 and 9."""

    def to_python(self, value: Any) -> list[int]:
        text = re.sub(r"^100\b", "00", (value or "").strip())
        return super().to_python(re.sub(r"^[0-9]{2,4}\b", lambda digits: " ".join(digits[0]), text))


class TestFields(OrderForm):
    DICE = "6 6 7"

    level = forms.ChoiceField(choices=LEVELS, initial=Level.ROUTINE, required=False)
    icon = forms.ChoiceField(label="ICON bonus", choices=ICONS, initial=0, required=False)
    modifier = modifier_field()
    penalty = NumberField(
        0,
        HIGHEST,
        label="Crew Penalty",
        required=False,
        widget=forms.NumberInput({"placeholder": "By the table"}),
    )


class RollForm(TestFields):
    """An Event or a plain Test, before its aftermath."""

    skill = forms.ChoiceField(label="Kind", choices=[("", "Event"), *SKILLS], required=False)
    title = forms.CharField(label="What happens", max_length=limits.TITLE, required=False)

    def __init__(self, request: HttpRequest, viewer: Viewer, ship: Ship, **options: Any) -> None:
        super().__init__(request, viewer, ship, **options)
        self.fields["dice"] = PercentileField()

    def order(self) -> Rolled:
        kind = PlainTest if self.cleaned_data.get("skill") else Event
        return kind(ship=self.ship.pk, **self.given(*kind.model_fields))


class AftermathForm(AftermathFields):
    """Completes an Event that has been rolled."""

    DICE = "22 (the successor's skill)"
    WHEN = {"dice": "successor=*"}

    date = title = move_calendar = None  # type: ignore[assignment]

    def __init__(self, request: HttpRequest, viewer: Viewer, entry: Entry, **options: Any) -> None:
        assert entry.record is not None
        self.record = entry.record
        initial = self.initial_for(load_order(entry)) | {"story": self.record.story, "link": self.record.link}
        super().__init__(request, viewer, entry.ship, initial=initial, **options)
        if self.ship.ground:
            del self.fields["dice"]

    def posting(self) -> Posting:
        posting = amending.reopen(self.record)
        line = posting.lines[0]
        line.order, line.dice = line.order.changed(self.aftermath()), self.given("dice").get("dice", ())
        posting.story, posting.link, posting.aftermath = (
            self.cleaned_data["story"],
            self.cleaned_data["link"],
            True,
        )
        return posting


class EventForm(AftermathFields, TestFields):
    ORDER: ClassVar[type[Order]] = Event


class PlainTestForm(EventForm):
    ORDER = PlainTest

    skill = forms.ChoiceField(label="Kind", choices=SKILLS)


class BattleShipForm(AftermathFields):
    ORDER = Battle
    DICE = "22 (the successor's skill)"

    side = forms.CharField(max_length=limits.NAME, required=False)


class WarGameShipForm(OrderForm):
    ORDER = WarGame
    DICE = "24 2"

    untracked = NumberField(
        0,
        limits.SHIPS_AT_ONCE,
        label="Untracked ships",
        help_text="Others that take part. They count toward the size.",
        required=False,
        widget=forms.NumberInput({"placeholder": "None"}),
    )
