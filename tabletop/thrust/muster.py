"""Bringing ships to a battle, with their grades read from the ledger."""

import secrets
from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import Any, Self

from django.db.models import Max, Q
from pydantic import Field, model_validator

from campaigns.access import NotInCampaign, Viewer
from campaigns.api.schema import Id, Input
from campaigns.models import Campaign, Role
from campaigns.prepared import Prepared, Slot
from campaigns.writing import locked
from rulebook.full_thrust import muster
from rulebook.full_thrust.quality import Bands, Command, Crew, Species
from rulebook.full_thrust.state import (
    MOST_HULL,
    MOST_MASS,
    MOST_POINTS,
    MOST_SIDES,
    Design,
    Line,
    Name,
    Outcome,
)
from rulebook.refusal import Refusal
from rulebook.starfleet.skills import working_crew
from ships.listing import Listing, listings
from ships.models import Ship
from tabletop.thrust.board import Board
from tabletop.thrust.models import Combatant, GradeRule
from tabletop.thrust.play import figures_of, step

SECRET_KEYS = range(10**6, 10**9)
"""A hidden ship draws her key from these, since a gap in the ordinary run would betray her."""


class Recruit(Input):
    """A ship of the fleet by `ship`, or a quick ship by `name`.

    A fleet ship's grades default to the ledger's, and her figures to those that she or her class last had.
    """

    side: int = Field(ge=0, lt=MOST_SIDES, description="The side's place in the list, from 0.")
    ship: Id | None = None
    name: Name | None = None
    hull: int | None = Field(None, ge=1, le=MOST_HULL)
    mass: int | None = Field(None, ge=1, le=MOST_MASS)
    points: int | None = Field(None, ge=0, le=MOST_POINTS)
    species: Species | None = None
    crew: Crew | None = None
    command: Command | None = None
    flagship: bool = False

    @model_validator(mode="after")
    def _is_named(self) -> Self:
        if not (self.ship or self.name):
            raise ValueError("pick a ship of the fleet, or name a quick ship")
        return self


_rule = Prepared(lambda: GradeRule.objects.filter(campaign=Slot("campaign")).values_list("middle", "top"))


def bands_of(campaign: Campaign) -> Bands:
    for middle, top in _rule.rows(campaign=campaign.pk):
        return Bands(middle=middle, top=top)
    return Bands()


def set_bands(viewer: Viewer, bands: Bands) -> None:
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        GradeRule.objects.update_or_create(campaign=viewer.campaign, defaults=bands.model_dump())


def add_ships(viewer: Viewer, game: int, recruits: Sequence[Recruit]) -> int:
    viewer.require(Role.GM)

    def change(board: Board) -> Outcome:
        fleet = _Fleet(board, [recruit.ship for recruit in recruits if recruit.ship])
        ordinary = board.game.combatants.filter(key__lt=SECRET_KEYS.start)
        keys = count(ordinary.aggregate(last=Max("key", default=0))["last"] + 1)
        battle, lines, rows = board.whole, [], []
        for recruit in recruits:
            design = fleet.design(recruit)
            hidden = recruit.ship and fleet.listings[recruit.ship].hidden
            key = secrets.choice(SECRET_KEYS) if hidden else next(keys)
            battle, [joined] = muster.join(battle, key, design)
            lines.append(fleet.explained(joined, recruit))
            rows.append(Combatant(game=board.game, key=key, ship_id=recruit.ship, figures=figures_of(design)))
        Combatant.objects.bulk_create(rows)
        return battle, lines

    return step(viewer, game, change)


class _Fleet:
    """What the campaign knows about the ships that are joining, read once for them all."""

    def __init__(self, board: Board, ships: list[int]) -> None:
        campaign = board.viewer.campaign
        self.bands, self.present = bands_of(campaign), set(board.fleet_ids.values())
        self.listings = listings(board.viewer, ships)
        names = {listing.name for listing in self.listings.values()}
        known = Ship.objects.filter(campaign=campaign, hidden=False, name__in=names)
        self.namesakes = Counter(known.values_list("name", flat=True))
        classes = {listing.ship_class for listing in self.listings.values()} - {""}
        earlier = Combatant.objects.filter(Q(ship__in=ships) | Q(ship__ship_class__in=classes))
        rows = earlier.filter(game__campaign=campaign).order_by("pk")
        self.figures: dict[int | str, dict[str, Any]] = {}
        for ship, ship_class, figures in rows.values_list("ship", "ship__ship_class", "figures"):
            self.figures[ship] = self.figures[ship_class] = figures

    def design(self, recruit: Recruit) -> Design:
        known = self._enlist(recruit.ship) if recruit.ship else {}
        values = known | recruit.model_dump(exclude={"ship"}, exclude_defaults=True)
        if missing := [name for name in ("hull", "mass", "points") if name not in values]:
            raise Refusal(
                f"{values['name']} has no figures from an earlier battle: give {', '.join(missing)}."
            )
        return Design(**values)

    def explained(self, joined: Line, recruit: Recruit) -> Line:
        if not recruit.ship:
            return joined
        ship = self.listings[recruit.ship]
        penalty = f" − {ship.crew_penalty} penalty" if ship.crew_penalty else ""
        ledger = f"Ledger: Crew {ship.crew_skill}{penalty}, Command {ship.command_skill or 'vacant'}"
        return joined.but(working=f"{ledger}. {joined.working}")

    def _enlist(self, ship_id: int) -> dict[str, Any]:
        ship = self._available(ship_id)
        self.present.add(ship.id)
        shared = self.namesakes[ship.name] + ship.hidden > 1
        by_class = self.figures.get(ship.ship_class, {}) if ship.ship_class else {}
        return self.figures.get(ship.id, by_class) | {
            "name": f"{ship.name} ({ship.registry})" if shared and ship.registry else ship.name,
            "crew": self.bands.crew(working_crew(ship.crew_skill or 0, ship.crew_penalty)),
            "command": self.bands.command(ship.command_skill),
        }

    def _available(self, ship_id: int) -> Listing:
        ship = self.listings.get(ship_id)
        if ship is None:
            raise NotInCampaign("ship", ship_id)
        obstacles = {
            "is a ground unit": ship.ground,
            "is not in service": not ship.in_service,
            "has nobody aboard": not ship.aboard,
            "is already in this battle": ship.id in self.present,
        }
        for obstacle, applies in obstacles.items():
            if applies:
                raise Refusal(f"{ship.label} {obstacle}.")
        return ship
