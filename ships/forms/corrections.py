"""Forms that void and amend records."""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns import limits
from campaigns.access import Viewer
from campaigns.fields import LinkField, StoryField
from ships.forms.base import FORMS, HeadedForm, LedgerForm, OrderForm
from ships.ledger import amending, write
from ships.ledger.posting import Line, Posting
from ships.ledger.preview import Preview, preview_void
from ships.models import Entry, Kind, Record, Ship
from ships.orders.base import load_order

OWN_HEADINGS = (Kind.TURN, Kind.IMPORT)
"""Records whose entries each have their own date and title."""


def reason_field(**options: Any) -> forms.CharField:
    return forms.CharField(label="Reason", max_length=limits.TITLE, **options)


class VoidForm(LedgerForm):
    reason = reason_field()

    def __init__(self, request: HttpRequest, viewer: Viewer, record: Record) -> None:
        super().__init__(request, viewer, initial={"reason": "Undone" if "undo" in request.GET else ""})
        self.record = record

    def foresee(self) -> Preview:
        return preview_void(self.viewer, self.record.pk)

    def submit(self) -> int | None:
        """The figures depend on no field, so they are shown from the start."""
        if (made := super().submit()) is None and self.refusal is None:
            with self.refusals():
                self.preview = self.foresee()
        return made

    def write(self, *, previewed: bool) -> int:
        return write.void(self.viewer, self.record.pk, self.cleaned_data["reason"])


class StoryForm(LedgerForm):
    HEADING = "Story"
    SUBMIT = "Save"
    FOLDED = ()

    story = StoryField(widget=forms.Textarea({"rows": 12}))
    link = LinkField()

    def __init__(self, request: HttpRequest, viewer: Viewer, record: Record) -> None:
        super().__init__(request, viewer, initial={"story": record.story, "link": record.link})
        self.record = record

    def write(self, *, previewed: bool) -> int:
        amending.edit_story(self.viewer, self.record, **self.cleaned_data)
        return self.record.pk


class AmendHeadingForm(HeadedForm):
    """The date and title of a whole record, and ships to take out of it."""

    HEADING = "Amend"
    INTRO = "Every die is kept. The record stays in its place in the history."
    SUBMIT = "Amend"

    reason = reason_field()
    story = link = None  # type: ignore[assignment]

    def __init__(self, request: HttpRequest, viewer: Viewer, record: Record, without: Entry | None) -> None:
        super().__init__(request, viewer, initial={"date": record.date, "title": record.title})
        self.record, self.without = record, without

    def posting(self) -> Posting:
        posting = amending.reopen(self.record, self.cleaned_data["reason"])
        posting.date, posting.title = self.cleaned_data["date"] or posting.date, self.cleaned_data["title"]
        posting.move_calendar = self.cleaned_data["move_calendar"]
        if self.without:
            del posting.lines[self.without.position]
        return posting


def amend_entry_form(
    request: HttpRequest, viewer: Viewer, record: Record, entry: Entry, ship: Ship | None
) -> OrderForm:
    """The form that made `entry`, now amending it; or, given a `ship`, adding one like it for her."""
    base = FORMS[entry.kind]
    own_heading = record.kind in OWN_HEADINGS

    class Amendment(base):  # type: ignore[misc, valid-type]
        HEADING = "Add to the record" if ship else "Amend"
        INTRO = "Every die already rolled is kept. Only dice that are missing are rolled."
        SUBMIT = "Amend"
        reason = reason_field()
        story = link = None

        def posting(self) -> Posting:
            posting = amending.reopen(record, self.cleaned_data["reason"])
            line = Line(self.order()) if ship else posting.lines[entry.position]
            line.order, line.dice = self.order(), self.given("dice").get("dice", ())
            heading: Line | Posting = line if own_heading else posting
            heading.date, heading.title = (
                self.cleaned_data["date"] or heading.date,
                self.cleaned_data["title"],
            )
            posting.lines += [line] if ship else []
            line.redo, posting.move_calendar = True, self.cleaned_data["move_calendar"]
            amending.share(posting, line.order.model_dump(include=line.order.SHARED))
            return posting

    order = load_order(entry)
    initial = order.model_dump(include=order.SHARED) if ship else base.initial_for(order)
    initial |= {"date": entry.date, "title": entry.title if own_heading else record.title}
    form: OrderForm = Amendment(request, viewer, ship or entry.ship, initial=initial)
    return form
