"""Forms for a ship's time in service and her crew."""

from typing import Any, ClassVar

from django import forms

from campaigns import limits
from campaigns.fields import DayField, NumberField
from campaigns.models import Faction
from rulebook.starfleet.facts import Fate
from rulebook.starfleet.skills import HIGHEST, LARGEST_COMPLEMENT
from rulebook.starfleet.standing import Status
from ships.forms.appointee import add_appointee, appointee, skill_field
from ships.forms.base import OrderForm
from ships.orders.base import Order
from ships.orders.crew import Adjust, Replacements
from ships.orders.service import ChangeOfFaction, ChangeOfStatus, Commission, Opening, Recommission, Shakedown

STATUSES = [
    (Status.ACTIVE, "On active duty"),
    (Status.DOCKED, "In dock"),
    (Status.MISSING, "Missing"),
    (Status.DECOMMISSIONED, "Decommissioned"),
    (Status.LOST, "Lost"),
]


def faction_field(initial: int | None = None) -> forms.ChoiceField:
    choices = list(Faction.objects.values_list("pk", "name"))
    return forms.ChoiceField(choices=choices, initial=initial or choices[0][0])


def change_field(label: str, largest: int) -> NumberField:
    widget = forms.NumberInput({"placeholder": "No change"})
    return NumberField(-largest, largest, label=label, required=False, widget=widget)


class CommissionForm(OrderForm):
    ORDER: ClassVar[type[Order]] = Commission
    HEADING = SUBMIT = "Commission"
    INTRO = "Crew rolls by era, and Command by era and rank."
    DICE = "17 22 (Crew, then Command)"

    def add_fields(self) -> None:
        self.fields["faction"] = faction_field(self.ship.faction_id)
        self.fields["complement"] = NumberField(1, LARGEST_COMPLEMENT, initial=self.ship.complement)
        self.fields["crew_skill"] = skill_field("Unit skill" if self.ship.ground else "Crew skill")
        if not self.ship.ground:
            add_appointee(self, "captain", "Captain", self.ship.pk, nobody="Nobody yet", assigned=True)

    def values(self) -> dict[str, Any]:
        return super().values() | {"captain": appointee(self, "captain"), "ground": self.ship.ground}


class RecommissionForm(CommissionForm):
    ORDER = Recommission
    HEADING = SUBMIT = "Recommission"
    INTRO = "She gets new skills, needs a new shakedown, and starts a new cycle of January gains."


class OpeningForm(CommissionForm):
    ORDER = Opening
    HEADING = "Opening balance"

    commissioned = DayField()
    aboard = NumberField(0, LARGEST_COMPLEMENT, required=False, help_text="Empty for a full crew.")
    status = forms.ChoiceField(choices=STATUSES)
    shakedown = forms.BooleanField(label="The shakedown is done", required=False, initial=True)
    acting = forms.BooleanField(label="The commander is an acting captain", required=False)

    def add_fields(self) -> None:
        super().add_fields()
        self.fields["date"].label = "Skills last computed"


class ShakedownForm(OrderForm):
    ORDER = Shakedown
    HEADING = "Shakedown"
    INTRO = "Both skills gain a point, once for each commissioning."


class StatusForm(OrderForm):
    ORDER = ChangeOfStatus
    HEADING = "Change of status"
    INTRO = "In dock or missing, she keeps her January gains. Lost or decommissioned, she gains no more."
    WHEN = {"fate": "status=lost"}

    status = forms.ChoiceField(choices=STATUSES)

    def add_fields(self) -> None:
        self.initial.setdefault(
            "status", Status.DOCKED if self.ship.status == Status.ACTIVE else Status.ACTIVE
        )
        if not self.ship.ground:
            fates = [("", "Survives"), (Fate.KILLED, "Is killed")]
            self.fields["fate"] = forms.ChoiceField(label="Her commander", choices=fates, required=False)


class FactionForm(OrderForm):
    ORDER = ChangeOfFaction
    HEADING = "Change of faction"
    INTRO = "Her skills stay as they are. Later replacements and captains roll on the new faction's tables."

    def add_fields(self) -> None:
        self.fields["faction"] = faction_field(self.ship.faction_id)


class ReplacementsForm(OrderForm):
    ORDER = Replacements
    HEADING = "Replacements"
    INTRO = "The veterans' skill and the newcomers' are weighed by each group's share of the crew."
    SUBMIT = "Take them aboard"
    DICE = "19"
    WHEN = {"dice": "skill="}

    count = NumberField(
        1,
        LARGEST_COMPLEMENT,
        label="How many",
        required=False,
        widget=forms.NumberInput({"placeholder": "Every vacancy"}),
    )
    skill = skill_field("Their skill")


class AdjustForm(OrderForm):
    ORDER = Adjust
    HEADING = "Adjust by hand"
    INTRO = "Enter each change, such as 2 or −3, and not the new figure."

    crew = change_field("Crew skill", HIGHEST)
    command = change_field("Command skill", HIGHEST)
    complement = change_field("Complement", LARGEST_COMPLEMENT)
    aboard = change_field("Crew aboard", LARGEST_COMPLEMENT)
    reason = forms.CharField(max_length=limits.TITLE)
