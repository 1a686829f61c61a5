"""The fields of an officer's traits, edges and stations."""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns import limits
from campaigns.access import Viewer
from campaigns.fields import NumberField
from campaigns.forms import ServiceForm
from rulebook.bridge.sheets import EDGES, MOST_EDGES, Profile, checked
from rulebook.bridge.terms import ATTRIBUTES, STATIONS, Trait
from rulebook.starfleet.ranks import Rank
from ships.forms.fleet import members
from tabletop.bridge.forms.rows import Rows
from tabletop.bridge.forms.sheet import DICE, choices
from tabletop.bridge.sheets import OfficerTraits


def _edge_columns() -> dict[str, forms.Field]:
    return {
        "name": forms.CharField(
            label="Name", max_length=limits.NAME, widget=forms.TextInput({"list": "edges"})
        ),
        "bonus": NumberField(-20, 20, label="Bonus"),
        "trait": forms.ChoiceField(label="To", choices=choices(Trait, "Usual, or all")),
        "weapon": forms.CharField(label="Only with weapon", max_length=limits.NAME),
        "leadership": forms.BooleanField(label="For the others"),
    }


class TraitsForm(ServiceForm):
    player = forms.ChoiceField(required=False)
    bennies = NumberField(0, 20)
    stations = forms.MultipleChoiceField(
        label="Heads", choices=choices(STATIONS), required=False, widget=forms.CheckboxSelectMultiple
    )
    pc = forms.BooleanField(label="A player character, even with no player's account", required=False)
    wild_card = forms.BooleanField(label="Wild Card", required=False)

    TRAITS = tuple(Trait)
    EDGES = tuple(EDGES)

    def __init__(
        self,
        request: HttpRequest,
        viewer: Viewer,
        traits: OfficerTraits,
        *,
        playable: bool = True,
        **options: Any,
    ) -> None:
        """Only an officer of the fleet is `playable`, since only they can belong to a player."""
        super().__init__(request, **options)
        values = traits.profile.model_dump(mode="json")
        self.initial.update(values | values["traits"] | {"pc": traits.pc, "fallen": traits.fallen})
        if playable:
            self.fields["player"] = forms.ChoiceField(
                choices=[("", "Nobody"), *members(viewer)], required=False
            )
        else:
            del self.fields["player"]
        self.general = list(self.fields)
        for trait in Trait:
            dice = DICE if trait in ATTRIBUTES else [("", "Untrained"), *DICE]
            self.fields[trait] = forms.TypedChoiceField(
                label=trait.label, choices=dice, coerce=int, required=False
            )
        self.edges = Rows(self, "edge", _edge_columns, values["edges"], MOST_EDGES)

    @property
    def chosen_player(self) -> str | None:
        return self.cleaned_data.get("player") or None

    def traits(self) -> OfficerTraits:
        more = {"traits": self.given(*Trait), "edges": self.edges.values()}
        values = self.given("stations", "wild_card", "bennies") | more
        pc = self.cleaned_data["pc"] or self.chosen_player is not None
        if pc and not (self.initial["pc"] or self.initial["bennies"] or values["bennies"]):
            # They had none only because nobody played them, so they get the usual number.
            del values["bennies"]
        return OfficerTraits(
            profile=checked(Profile, values),
            pc=pc,
            fallen=self.cleaned_data.get("fallen", False),
        )


class OfficerSheetForm(TraitsForm):
    fallen = forms.BooleanField(label="Fell in combat, and takes part in no more", required=False)


class NewHandForm(TraitsForm):
    field_order = ["name", "rank"]

    name = forms.CharField(max_length=limits.NAME)
    rank = forms.TypedChoiceField(
        choices=[(rank.value, rank.label) for rank in Rank], coerce=int, initial=Rank.LT.value
    )
