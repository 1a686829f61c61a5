from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns.access import Viewer
from ships.forms.base import HeadedForm
from ships.ledger.preview import Preview
from tabletop.bridge import closing
from tabletop.bridge.models import Engagement


class ClosingForm(HeadedForm):
    HEADING = "Close the combat"
    SUBMIT = "Close the combat"
    WHEN = dict.fromkeys(("successors", "date", "title", "story", "link"), "post=on")

    post = forms.BooleanField(label="Post a Fleet Battle to the ledger", required=False)
    keep_damage = forms.BooleanField(label="Damage stays on the ships' sheets", required=False, initial=True)
    successors = forms.BooleanField(
        label="The next in line takes over from a fallen captain", required=False, initial=True
    )

    def __init__(self, request: HttpRequest, viewer: Viewer, engagement: Engagement, **options: Any) -> None:
        super().__init__(request, viewer, **options)
        self.engagement = engagement
        self.order_fields(["post", "keep_damage", "successors", "title", "date"])

    def closing(self) -> closing.Closing:
        """Held to the stamp of the state that the page showed, so that what is posted is what was seen."""
        switches = self.given("post", "keep_damage", "successors")
        return closing.Closing(**self.heading(), **switches, stamp=self.data.get("stamp", ""))

    def foresee(self) -> Preview | None:
        wanted = self.closing()
        return closing.foresee(self.viewer, self.engagement.pk, wanted) if wanted.post else None

    def write(self, *, previewed: bool) -> int:
        return closing.close(self.viewer, self.engagement.pk, self.closing(), previewed=previewed)
