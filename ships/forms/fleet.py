"""Forms that add a ship, and that edit what the ledger does not hold of her."""

from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest

from campaigns import limits
from campaigns.access import Viewer
from campaigns.fields import DayField, DiceField, LinkField, NumberField, StoryField
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.skills import LARGEST_COMPLEMENT
from ships import fleet
from ships.forms.appointee import rank_field, ranked, skill_field
from ships.forms.base import LedgerForm
from ships.forms.service import STATUSES, faction_field
from ships.ledger.preview import Preview
from ships.models import Ship

ENTERED = "start=entered"
CHAIN = {"first": Rank.CDR, "second": Rank.LCDR}


def text_field(label: str, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=limits.NAME, **{"required": False, **options})


def members(viewer: Viewer) -> list[tuple[str, str]]:
    ordered = viewer.campaign.memberships.order_by("user__username_key")
    return [(name, name) for name in ordered.values_list("user__username", flat=True)]


class DetailsForm(LedgerForm):
    HEADING = "Edit details"
    SUBMIT = "Save"
    FOLDED: ClassVar[tuple[str, ...]] = ()

    name = text_field("Name", required=True)
    registry = text_field("Registry (optional)")
    ship_class = text_field("Class (optional)", widget=forms.TextInput({"list": "ship-classes"}))
    task_force = forms.ChoiceField(required=False)
    players = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    hidden = forms.BooleanField(label="Hidden from everyone but GMs and her own players", required=False)
    link = LinkField()
    story = StoryField()
    notes = StoryField(label="GM's notes", help_text="Players never see these.")

    def __init__(self, request: HttpRequest, viewer: Viewer, ship: Ship | None = None) -> None:
        initial = None
        if ship:
            initial = {
                name: getattr(ship, name)
                for name in fleet.Details.model_fields
                if name not in ("players", "task_force")
            }
            initial |= {
                "players": [user.username for user in ship.players.all()],
                "task_force": ship.task_force_id,
            }
        super().__init__(request, viewer, initial=initial)
        self.ship = ship
        self.classes = viewer.campaign.ship_classes.all()
        self.fields["players"].choices = members(viewer)  # type: ignore[attr-defined]
        forces = [("", "None"), *viewer.campaign.task_forces.values_list("pk", "name")]
        self.fields["task_force"].choices = forces  # type: ignore[attr-defined]

    def details(self) -> dict[str, Any]:
        details = {name: self.cleaned_data[name] for name in fleet.Details.model_fields}
        return details | {"task_force": details["task_force"] or None}

    def write(self, *, previewed: bool) -> int:
        assert self.ship is not None
        fleet.edit_details(self.viewer, self.ship.pk, fleet.Details(**self.details()))
        return self.ship.pk


class NewShipForm(DetailsForm):
    HEADING = "Commission a ship"
    INTRO = "Roll her skills by era and rank, or enter those that she already has."
    SUBMIT = "Commission"
    FOLDED = ("task_force", "players", "hidden", "link", "story", "notes")
    WHEN = {
        **dict.fromkeys(("captain_name", "captain_rank"), "ground="),
        **{f"{place}_{part}": "ground=" for place in CHAIN for part in ("name", "rank")},
        **dict.fromkeys(("crew_skill", "computed", "aboard", "status", "shakedown"), ENTERED),
        "captain_skill": f"ground=;{ENTERED}",
        "dice": "start=rolled",
    }

    ground = forms.ChoiceField(label="Kind", choices=[("", "Ship"), ("on", "Ground unit")], required=False)
    faction = forms.Field()
    commissioned = DayField()
    complement = NumberField(
        1, LARGEST_COMPLEMENT, required=False, help_text="Needed, unless her class has one."
    )
    start = forms.ChoiceField(
        label="Skills",
        choices=[
            ("rolled", "Roll them"),
            ("entered", "Enter them"),
            ("building", "None yet: still building"),
        ],
    )
    captain_name = text_field("Captain (optional)")
    captain_rank = rank_field(Rank.CAPT, label="Captain's rank")
    first_name = text_field("First officer (optional)")
    first_rank = rank_field(CHAIN["first"], label="First officer's rank")
    second_name = text_field("Second officer (optional)")
    second_rank = rank_field(CHAIN["second"], label="Second officer's rank")
    crew_skill = skill_field("Crew skill")
    captain_skill = skill_field("Command skill")
    computed = DayField(
        label="Skills last computed",
        help_text="January gains up to this date are included; later ones are still due.",
    )
    aboard = NumberField(
        0, LARGEST_COMPLEMENT, label="Crew aboard", required=False, help_text="Empty for a full crew."
    )
    status = forms.ChoiceField(choices=STATUSES, required=False)
    shakedown = forms.BooleanField(label="The shakedown is done", required=False, initial=True)
    dice = DiceField("17 22 (Crew, then Command)")
    move_calendar = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, viewer: Viewer) -> None:
        super().__init__(request, viewer)
        self.initial["commissioned"] = viewer.campaign.date
        self.fields["faction"] = faction_field()
        self.fields["name"].widget.attrs["autofocus"] = not self.is_bound

    @property
    def later_date(self) -> Any:
        return None if self["start"].value() == "building" else super().later_date

    def new_ship(self) -> fleet.NewShip:
        given = self.given(*(name for name in self.fields if name not in fleet.Details.model_fields))
        people = {
            who: {
                part: given.pop(f"{who}_{part}")
                for part in ("name", "rank", "skill")
                if f"{who}_{part}" in given
            }
            for who in ("captain", *CHAIN)
        }
        people = {who: ranked(person) for who, person in people.items()}
        chain = [
            people[place] | {"executive": place == "first"} for place in CHAIN if "name" in people[place]
        ]
        building = given.pop("start") == "building"
        return fleet.NewShip.model_validate(
            self.details()
            | given
            | {"captain": people["captain"] or None, "chain": chain, "building": building}
        )

    def foresee(self) -> Preview | None:
        return fleet.preview_commission(self.viewer, self.new_ship())

    def write(self, *, previewed: bool) -> int:
        return fleet.commission(self.viewer, self.new_ship())
