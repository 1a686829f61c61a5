"""Forms that start a combat, or bring more ships into one."""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns import limits
from campaigns.access import Viewer
from campaigns.fields import NumberField
from campaigns.forms import ServiceForm
from rulebook.bridge.combat import MOST_SHIPS
from rulebook.refusal import Refusal
from ships.forms.picker import ShipsField
from tabletop.bridge import sheets
from tabletop.bridge.muster import ALLIED, HOSTILE, Entrant


class ShipsForm(ServiceForm):
    WHEN = {"name": "sheet=*", "count": "sheet=*"}

    def __init__(self, request: HttpRequest, viewer: Viewer, *, titled: bool = False, **options: Any) -> None:
        super().__init__(request, **options)
        if titled:
            self.fields["title"] = forms.CharField(max_length=limits.TITLE)
        known = [(name, name) for name in sheets.catalogue(viewer.campaign)]
        self.fields |= {
            "crewed": ShipsField(viewer, label="Players' ships", required=False),
            "others": ShipsField(viewer, label="NPC ships from the fleet", required=False),
            "sheet": forms.ChoiceField(
                label="Quick NPC ships", choices=[("", "None"), *known], required=False
            ),
            "count": NumberField(1, MOST_SHIPS, label="How many", initial=1, required=False),
            "name": forms.CharField(label="Called (optional)", max_length=limits.NAME, required=False),
            "side": forms.CharField(
                label="The NPC ships' side",
                max_length=limits.NAME,
                initial=HOSTILE,
                required=False,
                help_text=f"The players' ships are {ALLIED}.",
            ),
            "hidden": forms.BooleanField(label="The NPC ships start hidden", required=False),
        }

    def entrants(self) -> list[Entrant]:
        npc = self.given("side", "hidden") | {"npc": True}
        found = [Entrant(ship=ship, npc=False) for ship in self.cleaned_data["crewed"]]
        found += [Entrant(ship=ship, **npc) for ship in self.cleaned_data["others"]]
        if self.cleaned_data["sheet"]:
            found.append(Entrant(**self.given("sheet", "count", "name"), **npc))
        if not found:
            raise Refusal("Pick a ship from the fleet, or a quick NPC ship.")
        return found
