"""Choosing many ships at once."""

from collections.abc import Collection
from typing import Annotated, Self

from pydantic import Field, model_validator

from campaigns import limits
from campaigns.access import NotInCampaign, Viewer
from campaigns.api.schema import Id, Input
from rulebook.refusal import Refusal
from ships import scope
from ships.filters import RosterFilter
from ships.roster import Roster

Ships = Annotated[list[Id], Field(max_length=limits.SHIPS_AT_ONCE)]


class StrictFilter(RosterFilter, Input):
    """Ignoring a misspelt field here would select the whole fleet."""


class Selection(Input):
    ships: Ships = []
    filter: StrictFilter | None = Field(None, description="In place of `ships`: all that match.")

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if bool(self.ships) == (self.filter is not None):
            raise ValueError("give either `ships` or `filter`")
        return self

    def ids(self, viewer: Viewer) -> list[int]:
        if self.filter is None:
            return checked(viewer, self.ships)
        if not (ships := matching(viewer, self.filter)):
            raise Refusal("No ship matches that filter.")
        return ships


def checked(viewer: Viewer, ships: Collection[int]) -> list[int]:
    """The ids, each once, provided that all are of this campaign."""
    known = scope.visible_among(viewer, ships).values_list("pk", flat=True)
    if strangers := set(ships) - set(known):
        raise NotInCampaign("ship", min(strangers))
    return list(dict.fromkeys(ships))


def matching(viewer: Viewer, wanted: RosterFilter) -> list[int]:
    ships = list(Roster(viewer, wanted).ship_ids()[: limits.SHIPS_AT_ONCE + 1])
    if len(ships) > limits.SHIPS_AT_ONCE:
        raise Refusal(f"At most {limits.SHIPS_AT_ONCE:,} ships can be selected. Narrow the filter.")
    return ships


def serving_in(viewer: Viewer, task_force: int) -> list[int]:
    if not (ships := matching(viewer, RosterFilter(task_force=task_force, status="serving"))):
        raise Refusal("That task force has no ship in service.")
    return ships
