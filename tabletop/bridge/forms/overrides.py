"""The GM's forms for every value of a ship or an officer in a combat.

Play goes on while one is open, so each sends only what the GM changed from the values that it was shown with.
"""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns.access import Viewer
from campaigns.fields import NumberField
from rulebook.bridge import cards
from rulebook.bridge.changes import FIGURES
from rulebook.bridge.combat import Combat
from rulebook.bridge.commands import Override
from rulebook.bridge.sheets import Profile
from rulebook.bridge.state import ESCAPE_POINTS, LONGEST_READING, MORTAL_WOUNDS, Officer, Ship
from rulebook.bridge.terms import Arc, Detail
from tabletop.bridge.forms.sheet import MILLION, SheetForm, choices
from tabletop.bridge.forms.traits import TraitsForm
from tabletop.bridge.sheets import OfficerTraits

SHIP_SWITCHES = {
    "npc": "An NPC ship, with base Command Points",
    "hidden": "Hidden from the other sides",
    "escaped": "Has left the combat",
    "asks_on_every_hit": "Offer a crisis even for a hit that would not Wound",
}
OFFICER_SWITCHES = {
    "shaken": "Shaken",
    "dead": "Dead",
    "excused": "May act beside dealing with a crisis, this round",
}
CARDS = [(card, name) for card, name in reversed(list(enumerate(cards.NAMES)))]
LONGEST_NAME = 200
RESTED = "May repeat this round's once-a-round actions"


class Shown(forms.JSONField):
    widget = forms.HiddenInput

    def validate(self, value: Any) -> None:
        if not isinstance(value, dict):
            raise forms.ValidationError("Reload the page, and try again.")


def _changed(form: forms.Form, values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value != form.cleaned_data["shown"].get(name)}


def _switches(labels: dict[str, str]) -> dict[str, forms.Field]:
    return {name: forms.BooleanField(label=label, required=False) for name, label in labels.items()}


def _scan_field(side: str, detail: Detail) -> str:
    return f"scan_{detail}_{side.encode().hex()}"


class ShipOverrideForm(SheetForm):
    def __init__(self, request: HttpRequest, combat: Combat, ship: Ship) -> None:
        super().__init__(request, ship.sheet)
        self.ship, self.enemies = ship, [other for other in combat.ships if other.side != ship.side]
        own: dict[str, forms.Field] = {
            "name": forms.CharField(label="Name", max_length=LONGEST_NAME),
            "side": forms.CharField(label="Side", max_length=LONGEST_NAME),
            "card": forms.TypedChoiceField(
                label="Card", choices=[("", "None"), *CARDS], coerce=int, empty_value=None, required=False
            ),
            **{name: NumberField(-MILLION, MILLION, label=label) for name, label in FIGURES.items()},
        }
        shown = ship.model_dump(mode="json", include={*own, *SHIP_SWITCHES, "sheet"})
        for enemy in self.enemies:
            own[f"facing_{enemy.key}"] = forms.ChoiceField(label=f"Arc to {enemy.name}", choices=choices(Arc))
            own[f"escape_{enemy.key}"] = NumberField(0, ESCAPE_POINTS, label=f"Escape from {enemy.name}")
            shown[f"facing_{enemy.key}"] = ship.arc_toward(enemy)
            shown[f"escape_{enemy.key}"] = ship.escape.get(enemy.key, 0)
        self.scans = [(side, detail) for side, found in ship.scans.items() for detail in found]
        for side, detail in self.scans:
            name, label = _scan_field(side, detail), f"{detail.label}, as {side} scanned it"
            own[name] = forms.CharField(label=label, max_length=LONGEST_READING, required=False)
            shown[name] = ship.scans[side][detail].text
        own |= _switches(SHIP_SWITCHES | ({"rested": RESTED} if ship.used else {}))
        shown["rested"] = False
        if ship.sheet.weapons:
            weapons = [(weapon.name, weapon.name) for weapon in ship.sheet.weapons]
            own["fired"] = forms.MultipleChoiceField(
                label="Fired this round", choices=weapons, required=False, widget=forms.CheckboxSelectMultiple
            )
            shown["fired"] = [name for name, _ in weapons if name in ship.fired]
        self.state = [f"now_{name}" for name in own]
        self.fields.update({f"now_{name}": field for name, field in own.items()} | {"shown": Shown()})
        self.initial.update({f"now_{name}": shown[name] for name in own} | {"shown": shown})

    def order(self) -> Override:
        values = {name.removeprefix("now_"): self.cleaned_data[name] for name in self.state}
        changes = _changed(self, values | {"sheet": self.sheet().model_dump(mode="json")})
        for table in ("facing", "escape"):
            keys = [enemy.key for enemy in self.enemies if f"{table}_{enemy.key}" in changes]
            if keys:
                changes[table] = getattr(self.ship, table) | {
                    key: changes.pop(f"{table}_{key}") for key in keys
                }
        if changes.pop("rested", False):
            changes["used"] = []
        return Override(ship=self.ship.key, values=self._with_scans(changes))

    def _with_scans(self, changes: dict[str, Any]) -> dict[str, Any]:
        """A reading that is cleared is forgotten. One made since the form was shown is left alone."""
        scans = self.ship.model_dump(mode="json")["scans"]
        for side, detail in self.scans:
            text = changes.pop(name := _scan_field(side, detail), None)
            if text is not None and name in self.cleaned_data["shown"]:
                changes["scans"], scans[side][detail]["text"] = scans, text
                if not text:
                    del scans[side][detail]
        return changes


class OfficerOverrideForm(TraitsForm):
    field_order = ["name", "player", "bennies", "wounds"]

    name = forms.CharField(max_length=LONGEST_NAME)
    wounds = NumberField(0, MORTAL_WOUNDS)

    def __init__(
        self, request: HttpRequest, viewer: Viewer, ship: Ship, officer: Officer, **options: Any
    ) -> None:
        profile = Profile(**officer.model_dump(include=set(Profile.model_fields)))
        super().__init__(request, viewer, OfficerTraits(profile=profile, pc=officer.pc), **options)
        self.ship, self.officer = ship, officer
        keep = (
            {"keep": "Keep traits, edges and stations for later combats"} if "player" in self.fields else {}
        )
        switches = _switches(OFFICER_SWITCHES | ({"rested": RESTED} if officer.taken else {}) | keep)
        self.general += switches
        self.fields.update(switches | {"shown": Shown()})
        shown = officer.model_dump(mode="json")
        self.initial.update(shown | {"shown": shown, "keep": True})

    def order(self) -> Override:
        traits = self.traits()
        values = traits.profile.model_dump(mode="json") | self.given("name", "wounds", *OFFICER_SWITCHES)
        changes = _changed(self, values | {"pc": traits.pc})
        changes |= {"taken": []} if self.cleaned_data.get("rested") else {}
        return Override(ship=self.ship.key, officer=self.officer.key, values=changes)
