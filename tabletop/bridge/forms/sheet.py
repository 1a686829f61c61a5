"""The fields of a ship's combat sheet."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns import limits
from campaigns.fields import NumberField
from campaigns.forms import ServiceForm
from rulebook.bridge.sheets import MOST_WEAPONS, Sheet, checked
from rulebook.bridge.terms import Arc, Term, WeaponKind
from rulebook.dice import Formula
from rulebook.refusal import Refusal
from tabletop.bridge.forms.rows import Rows

DICE = [(sides, f"d{sides}") for sides in (4, 6, 8, 10, 12)]
MILLION = 1_000_000


def choices(terms: Iterable[Term], blank: str = "") -> list[tuple[str, str]]:
    return [("", blank)] * bool(blank) + [(term.value, term.label) for term in terms]


def _weapon_columns() -> dict[str, forms.Field]:
    return {
        "name": forms.CharField(label="Name", max_length=limits.NAME),
        "kind": forms.ChoiceField(label="Kind", choices=choices(WeaponKind)),
        "arc": forms.ChoiceField(label="Arc", choices=choices(Arc, "Turret")),
        "damage": forms.CharField(
            label="Damage", max_length=30, widget=forms.TextInput({"placeholder": "4d10"})
        ),
        "piercing": NumberField(0, 1000, label="AP"),
    }


def _weapon(row: dict[str, Any]) -> dict[str, Any]:
    damage = row.pop("damage", None)
    if row.get("kind") == WeaponKind.TRACTOR:
        return row
    if damage is None:
        raise Refusal(f"Give {row['name']} its damage, such as 4d10 or 3d12+2.")
    roll = Formula.parse(damage)
    return row | {"dice": roll.count, "sides": roll.sides, "bonus": roll.base}


def _weapon_row(weapon: dict[str, Any]) -> dict[str, Any]:
    damage = f"{weapon['dice']}d{weapon['sides']}" + (f"+{weapon['bonus']}" if weapon["bonus"] else "")
    return weapon | {"damage": "" if weapon["kind"] == WeaponKind.TRACTOR else damage}


class SheetForm(ServiceForm):
    size = NumberField(1, 100)
    speed = NumberField(0, 1000)
    toughness = NumberField(1, 1000, help_text="With Armor.")
    armor = NumberField(0, 1000)
    wound_rating = NumberField(1, 50, help_text="Disabled at this.")
    energy = NumberField(0, MILLION)
    life_support = NumberField(0, MILLION, help_text="In days.")
    stealth = NumberField(0, 20, help_text="While hidden.")
    base_points = NumberField(0, 50, label="CP as an NPC")
    crew_die = forms.TypedChoiceField(label="Crew's die", choices=DICE, coerce=int)
    shields = NumberField(0, MILLION, label="Points", required=False)
    systems = forms.CharField(
        label="Other systems",
        max_length=2000,
        help_text="With commas between. System Damaged hits one of them.",
    )

    FIGURES = tuple(
        name for name in Sheet.model_fields if name not in ("shields", "thresholds", "weapons", "systems")
    )
    SHIELDS = ("shields", *Arc)

    def __init__(self, request: HttpRequest, sheet: Sheet, **options: Any) -> None:
        super().__init__(request, **options)
        values = sheet.model_dump(mode="json")
        self.initial.update(values | values["thresholds"] | {"systems": ", ".join(sheet.systems)})
        for arc in Arc:
            self.fields[arc] = NumberField(0, 1000, label=f"{arc.label} threshold", required=False)
        rows = [_weapon_row(weapon) for weapon in values["weapons"]]
        self.weapons = Rows(self, "weapon", _weapon_columns, rows, MOST_WEAPONS)

    def sheet(self) -> Sheet:
        more = {
            "thresholds": self.given(*Arc),
            "weapons": [_weapon(row) for row in self.weapons.values()],
            "systems": [name for name in self.cleaned_data["systems"].split(",") if name.strip()],
        }
        return checked(Sheet, self.given(*self.FIGURES, "shields") | more)


class ClassSheetForm(SheetForm):
    name = forms.CharField(
        label="Class", max_length=limits.NAME, help_text="Ships of this class use the sheet."
    )
