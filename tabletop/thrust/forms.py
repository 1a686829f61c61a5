from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from django import forms
from django.http import HttpRequest
from pydantic import TypeAdapter

from campaigns import limits
from campaigns.fields import DiceField, NumberField
from rulebook.full_thrust import actions, damage_control
from rulebook.full_thrust.damage_control import MOST_JOBS, Job
from rulebook.full_thrust.quality import Bands, Command, Crew, Species
from rulebook.full_thrust.state import (
    LONGEST_NAME,
    MOST_HULL,
    MOST_MASS,
    MOST_POINTS,
    MOST_SHIPS,
    MOST_SIDES,
    Design,
    Morale,
    Ship,
)
from rulebook.refusal import Refusal
from ships.forms.picker import ShipsField
from tabletop.forms import GameForm
from tabletop.thrust import closing, muster, play
from tabletop.thrust.board import Board

ACTION: TypeAdapter[actions.Action] = TypeAdapter(actions.Action)
SPECIES = [(species.value, species.label) for species in Species]


def _titled(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(str(value), value.title()) for value in values]


class ScenarioForm(GameForm):
    FOLDED = tuple(f"side_{index}" for index in range(2, MOST_SIDES))

    title = forms.CharField(max_length=limits.TITLE)

    def __init__(self, request: HttpRequest, board: Board | None = None) -> None:
        super().__init__(request)
        self.board = board
        sides = [side.name for side in board.battle.sides] if board else []
        self.initial["title"] = board.game.title if board else ""
        for index in range(MOST_SIDES):
            self.fields[f"side_{index}"] = forms.CharField(
                label=f"Side {index + 1}",
                max_length=limits.NAME,
                required=index < max(2, len(sides)),
                initial=sides[index] if index < len(sides) else "",
            )

    def write(self) -> int:
        sides = self.given(*(f"side_{index}" for index in range(MOST_SIDES)))
        scenario = play.Scenario(title=self.cleaned_data["title"], sides=list(sides.values()))
        if self.board:
            play.rename(self.viewer, self.board.game.pk, scenario)
            return self.board.game.pk
        return play.start(self.viewer, scenario)


class BandsForm(GameForm):
    INTRO = (
        "The Starfleet Command skills at which each grade begins. Crew is read after any Crew Penalty. "
        "Ships already in a battle keep their grades."
    )

    middle = NumberField(1, 100, label="Regular crew and Average command, from")
    top = NumberField(1, 100, label="Veteran crew and Good command, from")

    def write(self) -> int:
        muster.set_bands(self.viewer, Bands(**self.cleaned_data))
        return 0


class DesignForm(GameForm):
    name = forms.CharField(max_length=LONGEST_NAME)
    side = forms.TypedChoiceField(coerce=int)
    species = forms.ChoiceField(choices=SPECIES)
    hull = NumberField(1, MOST_HULL, label="Hull boxes")
    mass = NumberField(1, MOST_MASS)
    points = NumberField(0, MOST_POINTS, label="Points (NPV)")
    crew = forms.ChoiceField(choices=_titled(Crew))
    command = forms.ChoiceField(choices=_titled(Command))
    flagship = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, board: Board, **options: Any) -> None:
        super().__init__(request, **options)
        self.board = board
        self.offer("side", enumerate(side.name for side in board.battle.sides))


class RecruitForm(DesignForm):
    WHEN = {"ships": "source=fleet", "name": "source=quick", "copies": "source=quick"}

    source = forms.ChoiceField(
        label="Add", choices=[("fleet", "Fleet ships"), ("quick", "Quick ships")], initial="fleet"
    )
    copies = NumberField(1, MOST_SHIPS, label="How many", initial=1)

    def __init__(self, request: HttpRequest, board: Board, **options: Any) -> None:
        super().__init__(request, board, **options)
        self.fields["ships"] = ShipsField(self.viewer, label="Ships")
        for name in ("hull", "mass", "points", "species", "crew", "command"):
            self.fields[name].required = False
        for name, choices in (("species", SPECIES), ("crew", _titled(Crew)), ("command", _titled(Command))):
            self.offer(name, [("", "Auto"), *choices])
        self.fields["flagship"].label = "Flagship (the first, if you add several)"
        self.order_fields(["source", "side", "ships", "name", "copies", "hull", "mass", "points"])

    def write(self) -> int:
        values = self.given("side", "hull", "mass", "points", "species", "crew", "command")
        recruits = [
            muster.Recruit(**values, **which, flagship=self.cleaned_data["flagship"] and index == 0)
            for index, which in enumerate(self._who())
        ]
        return muster.add_ships(self.viewer, self.board.game.pk, recruits)

    def _who(self) -> list[dict[str, Any]]:
        data = self.cleaned_data
        if data["source"] == "fleet":
            return [{"ship": ship} for ship in data["ships"]]
        if data["copies"] == 1:
            return [{"name": data["name"]}]
        return [{"name": f"{data['name']} {number}"} for number in range(1, data["copies"] + 1)]


class RefitForm(DesignForm):
    INTRO = "The log will list what you change. Sa'Vasku are always Regular and Average."

    morale = forms.ChoiceField(choices=[("", "Unchanged"), *_titled(Morale)], required=False)

    def __init__(self, request: HttpRequest, board: Board, ship: Ship) -> None:
        super().__init__(request, board, initial=ship.model_dump(mode="json", exclude={"morale"}))
        self.ship = ship
        self.order_fields([name for name in self.fields if name != "flagship"])

    def write(self) -> int:
        design = Design(**self.given(*Design.model_fields))
        refit = actions.Refit(ship=self.ship.key, design=design, **self.given("morale"))
        return play.act(self.viewer, self.board.game.pk, refit)


class ActionForm(GameForm):
    """The whole board is one form. Each button holds its action, in the JSON that the API takes."""

    do = forms.CharField(max_length=1000, required=False)
    undo = NumberField(1, 2**63 - 1, required=False)
    reopen = forms.BooleanField(required=False)
    dice = DiceField(widget=forms.TextInput({"placeholder": "Own dice", "autocomplete": "off"}))

    def __init__(self, request: HttpRequest, game: int, **options: Any) -> None:
        super().__init__(request, **options)
        self.game = game

    def write(self) -> int:
        data = self.cleaned_data
        if data["undo"]:
            return play.undo(self.viewer, self.game, data["undo"])
        if data["reopen"]:
            return closing.reopen(self.viewer, self.game)
        return play.act(self.viewer, self.game, ACTION.validate_json(data["do"]), data["dice"])


class RepairForm(GameForm):
    ROWS = MOST_JOBS

    decline = forms.BooleanField(label="Do without the optional re-rolls", required=False)
    dice = DiceField("6 2 5", help_text="One for each job, then the re-rolls.")

    def __init__(self, request: HttpRequest, board: Board, ship: Ship) -> None:
        super().__init__(request)
        self.board, self.ship = board, ship
        parties = [("", "None"), ("1", "1: needs 6"), ("2", "2: needs 5+"), ("3", "3: needs 4+")]
        for row in range(MOST_JOBS):
            self.fields[f"system_{row}"] = forms.CharField(max_length=limits.NAME, required=False)
            self.fields[f"parties_{row}"] = forms.ChoiceField(choices=parties, required=False)
        self.initial.update({f"system_{row}": core.label for row, core in enumerate(ship.failed)})

    def jobs(self) -> dict[int, Job]:
        """By row. A row with no party is no job."""
        data = self.cleaned_data if self.is_bound and self.is_valid() else {}
        return {
            row: Job(system=data[f"system_{row}"] or f"System {row + 1}", parties=data[f"parties_{row}"])
            for row in range(MOST_JOBS)
            if data.get(f"parties_{row}")
        }

    def odds(self) -> list[tuple[Job, Fraction]]:
        jobs = list(self.jobs().values())
        net = damage_control.rerolls(self.ship, decline=bool(self["decline"].value()))
        return list(zip(jobs, damage_control.repair_odds(jobs, net), strict=True))

    def write(self) -> int:
        for row in range(MOST_JOBS):
            named = self.cleaned_data[f"system_{row}"]
            if named and named != self.initial.get(f"system_{row}") and row not in self.jobs():
                raise Refusal(f"Put a party on “{named}”, or clear that name.")
        if not (jobs := tuple(self.jobs().values())):
            raise Refusal("Put at least one party on a job.")
        repair = actions.Repair(ship=self.ship.key, jobs=jobs, decline_rerolls=self.cleaned_data["decline"])
        return play.act(self.viewer, self.board.game.pk, repair, self.cleaned_data["dice"])
