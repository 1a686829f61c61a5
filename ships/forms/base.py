"""A form that becomes a posting, and is previewed and posted the same way whatever it records."""

from contextlib import suppress
from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest

from campaigns import limits
from campaigns.access import Viewer
from campaigns.fields import DayField, DiceField, LinkField, StoryField
from campaigns.forms import ServiceForm
from campaigns.writing import earlier_result, once
from ships.ledger.posting import Posting
from ships.ledger.preview import Preview, preview
from ships.ledger.write import NeedsPreview, post
from ships.models import Ship
from ships.orders.base import Appointee, Order

FORMS: dict[str, type["OrderForm"]] = {}
"""The form for each kind of entry, which also amends it."""


class LedgerForm(ServiceForm):
    HEADING: ClassVar[str] = ""
    INTRO: ClassVar[str] = ""
    SUBMIT: ClassVar[str] = "Record"
    FOLDED: ClassVar[tuple[str, ...]] = ("story", "link")
    """Fields under “More”."""
    PREVIEW: ClassVar[str] = "ships/_preview.html"

    def __init__(self, request: HttpRequest, viewer: Viewer, **options: Any) -> None:
        super().__init__(request, **options)
        self.request, self.viewer = request, viewer
        self.preview: Preview | None = None
        self.previewing = self.is_bound and self.data.get("action") == "preview"
        self.confirming = False
        """Set when a posting was held back until its preview has been seen."""

    def full_clean(self) -> None:
        # A reason changes no figure, so the preview does not wait for one.
        if self.previewing and "reason" in self.fields:
            self.fields["reason"].required = False
        super().full_clean()

    def posting(self) -> Posting:
        raise NotImplementedError

    def foresee(self) -> Preview | None:
        return preview(self.viewer, self.posting())

    def write(self, *, previewed: bool) -> int:
        # Built under the lock, since it may read the ledger, and not at all for a repeat.
        return once(self.viewer, lambda: post(self.viewer, self.posting(), previewed=previewed))

    def submit(self) -> int | None:
        """The id of what was written; or None, with the form holding its errors or its preview."""
        if not self.is_bound:
            return None
        with self.refusals():
            if not self.is_valid():
                # The first sending may be the very reason why a repeat is no longer valid.
                return None if self.previewing else earlier_result(self.viewer)
            if not self.previewing:
                with suppress(NeedsPreview):
                    return self.write(previewed=self.request.POST.get("previewed") == self.viewer.fingerprint)
                self.confirming = True
            self.preview = self.foresee()
        return None

    @property
    def later_date(self) -> Any:
        """The date entered, if the calendar would have to move to it."""
        days = [getattr(self, "cleaned_data", {}).get(name) for name in ("date", "commissioned", "computed")]
        latest = max(filter(None, days), default=self.viewer.campaign.date)
        return latest if latest > self.viewer.campaign.date and "move_calendar" in self.fields else None


class HeadedForm(LedgerForm):
    """With the fields that any record has."""

    DICE: ClassVar[str] = ""
    """An example of the dice that may be typed. Empty if nothing is rolled."""

    date = DayField(required=False)
    title = forms.CharField(label="Title (optional)", max_length=limits.TITLE, required=False)
    story = StoryField()
    link = LinkField()
    move_calendar = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, viewer: Viewer, **options: Any) -> None:
        super().__init__(request, viewer, **options)
        self.initial.setdefault("date", viewer.campaign.date)
        self.add_fields()
        if self.DICE:
            self.fields["dice"] = DiceField(self.DICE)
        self.order_fields([name for name in self.fields if name not in ("date", "title", "dice", "reason")])

    def add_fields(self) -> None:
        """For fields whose choices come from the database."""

    def heading(self) -> dict[str, Any]:
        return self.given("date", "title", "story", "link", "reason", "dice", "move_calendar")


class OrderForm(HeadedForm):
    """One order for one ship. Its fields are named for the order's."""

    ORDER: ClassVar[type[Order]]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "ORDER" in vars(cls):
            FORMS[cls.ORDER.KIND] = cls

    def __init__(self, request: HttpRequest, viewer: Viewer, ship: Ship, **options: Any) -> None:
        self.ship = ship
        super().__init__(request, viewer, **options)

    @classmethod
    def initial_for(cls, order: Order) -> dict[str, Any]:
        initial = order.model_dump(mode="json")
        for name, value in vars(order).items():
            if isinstance(value, Appointee):
                details = value.model_dump(mode="json") | {
                    "promotion": value.rank.name if value.rank else None
                }
                initial |= {
                    name: value.id,
                    **{f"{name}_{key}": each for key, each in details.items() if each is not None},
                }
        return initial

    def values(self) -> dict[str, Any]:
        return self.given(*self.ORDER.model_fields)

    def order(self) -> Order:
        return self.ORDER(ship=self.ship.pk, **self.values())

    def posting(self) -> Posting:
        return Posting.of([self.order()], **self.heading())
