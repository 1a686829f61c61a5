"""The GM's forms for every value of a ship or an officer in a combat.

Play goes on while one is open, so each sends only what the GM changed from the values that it was shown with.
"""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns.access import Viewer
from campaigns.fields import NumberField
from rulebook.bridge import cards
from rulebook.bridge.combat import Combat
from rulebook.bridge.commands import Override
from rulebook.bridge.sheets import Profile
from rulebook.bridge.state import ESCAPE_POINTS, MORTAL_WOUNDS, Officer, Ship
from rulebook.bridge.terms import Arc
from tabletop.bridge.forms.sheet import MILLION, SheetForm, choices
from tabletop.bridge.forms.traits import TraitsForm
from tabletop.bridge.sheets import OfficerTraits

SHIP_FIGURES = {
    "points": "Command Points",
    "wounds": "Wounds",
    "shields": "Shield points",
    "energy": "Energy",
    "life_support": "Life support",
    "aboard": "Crew fit for duty",
    "crew_lost": "Crew lost for good",
    "crew_injured": "Crew injured",
    "crew_shaken": "Crew Shaken",
    "complement": "Complement",
    "patched": "Wounds patched",
    "patch_attempts": "Damage Control attempts",
}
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


class Shown(forms.JSONField):
    widget = forms.HiddenInput

    def validate(self, value: Any) -> None:
        if not isinstance(value, dict):
            raise forms.ValidationError("Reload the page, and try again.")


def _changed(form: forms.Form, values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value != form.cleaned_data["shown"].get(name)}


def _switches(labels: dict[str, str]) -> dict[str, forms.Field]:
    return {name: forms.BooleanField(label=label, required=False) for name, label in labels.items()}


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
            **{name: NumberField(-MILLION, MILLION, label=label) for name, label in SHIP_FIGURES.items()},
        }
        shown = ship.model_dump(mode="json", include={*own, *SHIP_SWITCHES, "sheet"})
        for enemy in self.enemies:
            own[f"facing_{enemy.key}"] = forms.ChoiceField(label=f"Arc to {enemy.name}", choices=choices(Arc))
            own[f"escape_{enemy.key}"] = NumberField(0, ESCAPE_POINTS, label=f"Escape from {enemy.name}")
            shown[f"facing_{enemy.key}"] = ship.arc_toward(enemy)
            shown[f"escape_{enemy.key}"] = ship.escape.get(enemy.key, 0)
        own |= _switches(SHIP_SWITCHES)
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
        return Override(ship=self.ship.key, values=changes)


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
        switches = _switches(OFFICER_SWITCHES | keep)
        self.general += switches
        self.fields.update(switches | {"shown": Shown()})
        shown = officer.model_dump(mode="json")
        self.initial.update(shown | {"shown": shown, "keep": True})

    def order(self) -> Override:
        traits = self.traits()
        values = traits.profile.model_dump(mode="json") | self.given("name", "wounds", *OFFICER_SWITCHES)
        return Override(
            ship=self.ship.key, officer=self.officer.key, values=_changed(self, values | {"pc": traits.pc})
        )
