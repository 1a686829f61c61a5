"""One Event each for many ships, as rows of a fleet turn."""

from collections.abc import Sequence

from django import forms
from django.http import HttpRequest

from campaigns import limits
from campaigns.access import Viewer
from campaigns.writing import once
from events.turns import scope, services
from events.turns.forms import MissionFields
from ships.forms.selection import NEW, SelectionForm


def assign_events(
    viewer: Viewer, ships: Sequence[int], mission: services.Mission, turn: int | services.TurnDetails
) -> int:
    """Add a row for each ship to a draft turn, or to a new one. Returns the turn's id."""

    def write() -> int:
        draft = turn if isinstance(turn, int) else services.start_turn(viewer, details=turn)
        services.assign(viewer, draft, ships, mission)
        return draft

    return once(viewer, write)


class EventsForm(SelectionForm, MissionFields):
    HEADING = "One Event each"
    INTRO = "Each ship gets a row in a draft turn. There you edit the rows, roll them, and publish them."
    SUBMIT = "Add them to the turn"
    WHEN = MissionFields.WHEN | {"name": f"turn={NEW}"}

    turn = forms.ChoiceField(initial=NEW)
    name = forms.CharField(label="Its title (optional)", max_length=limits.TITLE, required=False)
    field_order = ["turn", "name"]

    def __init__(self, request: HttpRequest, viewer: Viewer) -> None:
        super().__init__(request, viewer)
        drafts = [(turn.pk, str(turn)) for turn in scope.draft_list(viewer).objects()]
        self.fields["turn"].choices = [(NEW, "A new turn…"), *drafts]  # type: ignore[attr-defined]

    def write(self, *, previewed: bool) -> int:
        choice = self.cleaned_data["turn"]
        turn = services.TurnDetails(title=self.cleaned_data["name"]) if choice == NEW else int(choice)
        return assign_events(self.viewer, self.cleaned_data["ships"], self.mission(), turn)
