"""The form that adds an officer, or edits what the ledger does not hold of one."""

from django import forms
from django.http import HttpRequest

from campaigns.access import Viewer
from campaigns.fields import NumberField, StoryField
from rulebook.starfleet.ranks import Rank
from ships import officers
from ships.forms.appointee import rank_field, ranked
from ships.forms.base import LedgerForm
from ships.forms.fleet import members, text_field
from ships.forms.picker import ShipField
from ships.models import Officer


class OfficerDetailsForm(LedgerForm):
    HEADING = "Officer"
    SUBMIT = "Save"
    FOLDED = ()

    name = text_field("Name", required=True)
    rank = rank_field(Rank.LCDR)
    ship = forms.Field()
    position = NumberField(0, 99, label="Place in her chain of command", required=False)
    executive = forms.BooleanField(label="The designated executive officer", required=False)
    player = forms.ChoiceField(label="Played by", required=False)
    story = StoryField()
    removed = forms.BooleanField(label="Remove from every list (history keeps the name)", required=False)

    def __init__(self, request: HttpRequest, viewer: Viewer, officer: Officer | None, ship: int) -> None:
        super().__init__(request, viewer, initial={"ship": ship})
        self.officer = officer
        self.fields["ship"] = ShipField(viewer, label="Posted to")
        self.fields["player"].choices = [("", "Nobody"), *members(viewer)]  # type: ignore[attr-defined]
        if officer is None:
            del self.fields["removed"], self.fields["position"]
            return
        self.initial.update(
            {name: getattr(officer, name) for name in ("name", "executive", "story", "removed")}
        )
        self.initial.update(
            {
                "rank": Rank(officer.rank).name,
                "player": officer.player.username if officer.player else "",
            }
        )
        self.initial["position"] = officer.position if officer.captaincies <= officer.posted_after else None
        self.fields["position"].help_text = "1 is next in line. Empty if they are not in it."
        if officer.since:
            del self.fields["rank"]

    def write(self, *, previewed: bool) -> int:
        values = self.cleaned_data | {"player": self.cleaned_data["player"] or None}
        if self.officer is None:
            return officers.add_officer(self.viewer, officers.NewOfficer(**ranked(values)))
        officers.edit_officer(self.viewer, self.officer.pk, officers.OfficerDetails(**values))
        return self.officer.pk
