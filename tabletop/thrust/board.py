"""A battle as one viewer may see it. Every read for a page or the API starts here."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404

from campaigns.access import Viewer, per_viewer
from campaigns.prepared import Prepared, Slot
from rulebook.full_thrust.state import Battle, Line
from ships import scope
from tabletop.thrust.models import Combatant, Game, Step

RECENT_STEPS = 12


def visible_games(viewer: Viewer) -> QuerySet[Game]:
    """A battle of hidden ships alone is itself hidden."""
    games = Game.objects.filter(campaign=viewer.campaign).order_by("closed", "-pk")
    if viewer.is_gm:
        return games
    ships = Combatant.objects.filter(game=OuterRef("pk"))
    return games.filter(~Exists(ships) | Exists(ships.filter(scope.on_visible_ships(viewer))))


every_game = per_viewer(visible_games)


@Prepared
def _game() -> QuerySet[Game]:
    return Game.objects.filter(campaign=Slot("campaign"), pk=Slot("game"))


@Prepared
def _combatants() -> QuerySet[Combatant, Any]:
    rows = Combatant.objects.filter(game__in=Slot("games"))
    return rows.values_list("game", "key", "ship", "ship__hidden")


def _steps(game: Any) -> QuerySet[Step]:
    return Step.objects.filter(game=game).defer("before").order_by("-pk")


_paged_steps = Prepared(lambda: _steps(Slot("game")))


@dataclass(slots=True)
class Told:
    step: Step
    lines: list[Line]


class Board:
    def __init__(self, viewer: Viewer, game: Game, ships: dict[int, int | None], unseen: set[int]) -> None:
        """`ships` has the campaign's ship, or None, for every key that the game has used."""
        self.viewer, self.game = viewer, game
        self.hidden = {key for key, ship in ships.items() if ship in unseen}
        self.secret = bool(ships) and len(self.hidden) == len(ships)
        self.whole = Battle.model_validate(game.state)
        """With hidden ships: for the rules, never for showing."""
        self.battle = self.whole.without(self.hidden)
        self.fleet_ids = {each.key: ship for each in self.battle.ships if (ship := ships.get(each.key))}
        """The campaign's ship for each key on the table, quick ships aside."""

    @classmethod
    def get(cls, viewer: Viewer, game: int) -> "Board":
        for board in cls.many(viewer, _game.objects(campaign=viewer.campaign.pk, game=game)):
            if not board.secret:
                return board
        raise Http404("There is no such battle.")

    @classmethod
    def many(cls, viewer: Viewer, games: list[Game]) -> list["Board"]:
        ships: dict[int, dict[int, int | None]] = {game.pk: {} for game in games}
        any_hidden = False
        for game, key, ship, is_hidden in _combatants.rows(games=list(ships)):
            ships[game][key] = ship
            any_hidden |= bool(is_hidden)
        sift = any_hidden and not viewer.is_gm
        unseen = set(scope.unseen_ships(viewer).values_list("pk", flat=True)) if sift else set()
        return [cls(viewer, game, ships[game.pk], unseen) for game in games]

    @cached_property
    def own(self) -> set[int]:
        """The keys of the ships that this viewer may act for."""
        if self.game.closed or self.viewer.role is None:
            return set()
        if self.viewer.is_gm:
            return {ship.key for ship in self.battle.ships}
        mine = set(scope.own_ship_ids(self.viewer))
        return {key for key, ship in self.fleet_ids.items() if ship in mine}

    @property
    def record(self) -> int | None:
        """The Fleet Battle that closing posted, if the viewer can see a ship in it."""
        return self.game.record_id if self.fleet_ids else None

    @cached_property
    def log(self) -> "Log":
        return Log(self)

    @cached_property
    def recent(self) -> list[Told]:
        return self.log[:RECENT_STEPS]

    @property
    def version(self) -> int:
        """Changes when what this viewer sees does. The game's own count would show a hidden ship's steps."""
        if self.viewer.is_gm:
            return self.game.version
        steps = [(told.step.pk, told.step.undone_by) for told in self.recent]
        return zlib.crc32(f"{self.battle.model_dump_json()}{steps}".encode())


class Log:
    """The steps, newest first, less every line about a hidden ship. It can be sliced and counted."""

    def __init__(self, board: Board) -> None:
        self._hidden, self._game = board.hidden, board.game.pk

    def __getitem__(self, window: slice) -> list[Told]:
        if self._hidden:
            return list(islice(self._sifted(), window.start, window.stop))
        return list(self._told(_paged_steps.objects(window, game=self._game)))

    def step(self, step: int) -> Told:
        return next(self._told(_steps(self._game).filter(pk=step)))

    def count(self) -> int:
        return sum(1 for _ in self._sifted()) if self._hidden else _steps(self._game).count()

    def _sifted(self) -> Iterator[Told]:
        # Sifted before it is paged or counted, since a short page would betray the steps left out.
        return (told for told in self._told(_steps(self._game).iterator(chunk_size=50)) if told.lines)

    def _told(self, steps: Iterable[Step]) -> Iterator[Told]:
        for step in steps:
            yield Told(step, [Line(**line) for line in step.lines if line.get("ship") not in self._hidden])
