"""Previews and posts a draft, showing the outcome as every ledger form does."""

import datetime

from django import forms
from django.http import HttpRequest

from campaigns.access import Viewer
from events.battles import drafts
from events.battles.grid import read_heading
from events.models import BattleDraft
from ships.forms.base import LedgerForm
from ships.ledger.preview import Preview


class PostDraftForm(LedgerForm):
    move_calendar = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, viewer: Viewer, draft: BattleDraft) -> None:
        super().__init__(request, viewer)
        self.draft = draft

    def foresee(self) -> Preview:
        return drafts.preview_draft(self.viewer, self.draft.pk, **self.cleaned_data)

    def write(self, *, previewed: bool) -> int:
        return drafts.post_draft(self.viewer, self.draft.pk, **self.cleaned_data)

    @property
    def later_date(self) -> datetime.date | None:
        day = read_heading(self.draft).date
        return day if day and day > self.viewer.campaign.date else None
