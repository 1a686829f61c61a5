"""Forms for changes of command, transfers and promotions."""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns.access import Viewer
from rulebook.starfleet.facts import Fate
from rulebook.starfleet.ranks import Rank
from ships import appointments
from ships.forms.appointee import add_appointee, appointee, carry_field, rank_field, skill_field
from ships.forms.base import HeadedForm, OrderForm
from ships.forms.picker import ShipField
from ships.ledger.posting import Posting
from ships.models import Officer
from ships.orders.base import Appointee, Order
from ships.orders.command import Change, ChangeOfCommand, Promote

CHANGES = [
    (Change.ACTING, "An acting captain takes over"),
    (Change.ASSIGNED, "A new captain is assigned"),
    (Change.RETURN, "The captain returns"),
    (Change.CONFIRM, "The acting captain is confirmed"),
    (Change.LEAVE, "The commander leaves, with no successor yet"),
]
FATES = [
    ("", "Steps aside"),
    (Fate.INCAPACITATED, "Is incapacitated, and may return"),
    (Fate.KILLED, "Is killed"),
    (Fate.RELIEVED, "Is relieved"),
    (Fate.TRANSFERRED, "Is transferred"),
]


class CommandForm(OrderForm):
    ORDER = ChangeOfCommand
    HEADING = "Change of command"
    INTRO = "To bring a captain from another ship, use Transfer on that officer's own page."
    DICE = "22"
    WHEN = {
        "fate": "kind=acting assigned leave",
        "reroll": "kind=confirm",
        "dice": "kind=acting assigned confirm",
    }

    kind = forms.ChoiceField(label="What happens", choices=CHANGES)
    fate = forms.ChoiceField(label="The outgoing commander", choices=FATES, required=False)
    reroll = forms.BooleanField(label="Roll a new Command skill", required=False)

    def add_fields(self) -> None:
        ship = self.ship
        away = ship.captain_id and ship.captain_id != ship.commander_id
        acting = ship.commander_id and ship.commander_id != ship.captain_id
        self.initial.setdefault(
            "kind", Change.RETURN if away else Change.CONFIRM if acting else Change.ACTING
        )
        roles = {"acting": "kind=acting", "assigned": "kind=assigned", "when": "kind=acting assigned"}
        add_appointee(self, "officer", "Who takes command", ship.pk, **roles)

    @classmethod
    def initial_for(cls, order: Order) -> dict[str, Any]:
        return super().initial_for(order) | {"kept": order.model_dump(include={"outgoing", "skill"})}

    def values(self) -> dict[str, Any]:
        return {**self.initial.get("kept", {}), **super().values(), "officer": appointee(self, "officer")}


class AmendPromotionForm(OrderForm):
    ORDER = Promote
    HEADING = "Promotion"

    rank = rank_field(required=True)

    def values(self) -> dict[str, Any]:
        return super().values() | {"officer": Appointee(id=self.initial.get("officer"))}


class OfficerForm(HeadedForm):
    def __init__(self, request: HttpRequest, viewer: Viewer, officer: Officer) -> None:
        self.officer = officer
        super().__init__(request, viewer)


class PromotionForm(OfficerForm):
    HEADING = "Promotion"
    INTRO = "A promotion keeps the officer's Command skill."
    SUBMIT = "Promote"

    def add_fields(self) -> None:
        self.fields["rank"] = rank_field(
            Rank(min(self.officer.rank + 1, max(Rank))), label="New rank", required=True
        )

    def posting(self) -> Posting:
        return appointments.promotion(self.officer, Rank[self.cleaned_data["rank"]], **self.heading())


class TransferForm(OfficerForm):
    HEADING = "Transfer"
    INTRO = "A newly assigned captain rolls a new Command skill, unless you let them carry theirs."
    SUBMIT = "Transfer"
    DICE = "22"

    def add_fields(self) -> None:
        self.fields["ship"] = ShipField(self.viewer, label="The ship to command")
        self.fields["rank"] = rank_field(blank="Keeps their rank", label="Promote to")
        self.fields["carry"] = carry_field(self.viewer.campaign.carry_skill)
        self.fields["skill"] = skill_field("Command skill on the new ship", "By the rules")
        if self.officer.holds_id:
            label = "Acting captain of the ship that they leave"
            add_appointee(
                self, "successor", label, self.officer.holds_id, nobody="Nobody for now", acting=True
            )

    def posting(self) -> Posting:
        who, successor = Appointee(**self.given("rank", "carry", "skill")), appointee(self, "successor")
        return appointments.transfer(
            self.officer, self.cleaned_data["ship"], who, successor, **self.heading()
        )
