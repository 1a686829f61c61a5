"""The forms that end a battle."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.http import HttpRequest

from campaigns.fields import NumberField
from events.forms import FATES, parse_casualties
from rulebook.full_thrust.state import BattleStatus, Ship
from ships.chain import chains
from ships.forms.base import HeadedForm
from ships.ledger.preview import Preview
from ships.orders.base import Appointee
from tabletop.forms import GameForm
from tabletop.thrust import closing
from tabletop.thrust.board import Board
from tabletop.thrust.closing import Prize

PRIZES = [
    ("", "Choose…"),
    (Prize.RETURNED, "Returned: she survives"),
    (Prize.LOST, "Taken or scuttled: lost"),
]


class CasualtiesField(forms.CharField):
    widget = forms.TextInput({"placeholder": "e.g. 75 or 17%"})

    def clean(self, value: Any) -> dict[str, int]:
        return parse_casualties(super().clean(value))


class ClosingForm(HeadedForm):
    HEADING = "Close the battle"
    SUBMIT = "Close the battle"

    post = forms.BooleanField(label="Post a Fleet Battle to the ledger", required=False, initial=True)
    version = NumberField(0, 2**31)

    def __init__(self, request: HttpRequest, board: Board) -> None:
        self.board = board
        self.ships = [ship for ship in board.battle.ships if ship.key in board.fleet_ids]
        self.WHEN = {  # type: ignore[misc]
            f"successor_{ship.key}": f"fate_{ship.key}=*;surrendered_{ship.key}={Prize.RETURNED}"
            for ship in self.ships
        }
        super().__init__(request, board.viewer, initial={"title": board.game.title})

    def add_fields(self) -> None:
        fleet = self.board.fleet_ids
        in_line = chains(list(fleet.values()))
        for ship in self.ships:
            if ship.status is BattleStatus.SURRENDERED:
                self._add(ship, "surrendered", forms.ChoiceField(label="Her fate", choices=PRIZES))
            self._add(ship, "casualties", CasualtiesField(label="Casualties"))
            self._add(ship, "fate", forms.ChoiceField(label="The commander", choices=FATES))
            if ship.status is not BattleStatus.DESTROYED:
                label, anyone = "The next in line takes command", bool(in_line[fleet[ship.key]])
                self._add(ship, "successor", forms.BooleanField(label=label, initial=anyone))

    def fields_of(self, ship: Ship) -> list[BoundField]:
        return [self[name] for name in self.fields if name.endswith(f"_{ship.key}")]

    def ending(self) -> closing.Ending:
        ships = [self._settlement(ship.key) for ship in self.ships]
        return closing.Ending(ships=ships, **self.given("post", "version"), **self.heading())

    def foresee(self) -> Preview | None:
        return closing.preview_closing(
            self.viewer, self.board.game.pk, self.ending().model_copy(update={"version": None})
        )

    def submit(self) -> int | None:
        made = super().submit()
        if isinstance(self.refusal, closing.MovedOn):
            with self.refusals():
                self.preview = self.foresee()
        return made

    def write(self, *, previewed: bool) -> int:
        return closing.close(self.viewer, self.board.game.pk, self.ending(), previewed=previewed)

    def _add(self, ship: Ship, name: str, field: forms.Field) -> None:
        field.required = False
        self.fields[f"{name}_{ship.key}"] = field

    def _settlement(self, key: int) -> closing.Settlement:
        data, successor = self.cleaned_data, f"successor_{key}"
        return closing.Settlement(
            ship=key,
            surrendered=data.get(f"surrendered_{key}") or None,
            fate=data[f"fate_{key}"] or None,
            successor=Appointee() if data.get(successor) and self.shown(successor) else None,
            **data[f"casualties_{key}"],
        )


class DeleteForm(GameForm):
    INTRO = "The battle and its log will be gone for good. The ledger does not change."
    SUBMIT = "Delete the battle"
    DESTROYS = True

    def __init__(self, request: HttpRequest, game: int) -> None:
        super().__init__(request)
        self.game = game

    def write(self) -> int:
        return closing.delete(self.viewer, self.game)
