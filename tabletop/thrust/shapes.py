"""What the Full Thrust endpoints return."""

from pydantic import BaseModel, Field

from rulebook.full_thrust.morale import Check
from rulebook.full_thrust.quality import Command
from rulebook.full_thrust.state import Cause, Design, Line, Morale
from rulebook.full_thrust.turns import firing_order
from tabletop.api import StepOut
from tabletop.thrust.board import Board, Told
from tabletop.thrust.cards import Card


class MoraleOdds(BaseModel):
    target: int
    chance: float
    working: str

    @classmethod
    def of(cls, check: Check | None) -> "MoraleOdds | None":
        return cls(target=check.target, chance=float(check.chance), working=check.working) if check else None


class ThrustShip(Design):
    key: int = Field(description="Actions name a ship by this.")
    ship: int | None = Field(description="Her id in the fleet; null for a quick ship.")
    damage: int
    morale: Morale
    status: str
    failed: list[str]
    in_command: Command
    factor: int
    cost: int = Field(description="Points, adjusted for crew and command.")
    orders: str
    due: list[Cause]
    check: MoraleOdds | None
    rally: MoraleOdds | None
    ram: MoraleOdds | None
    rerolls: int

    @classmethod
    def of(cls, board: Board, card: Card) -> "ThrustShip":
        ship = card.ship
        return cls(
            **ship.model_dump(exclude={"successor", "attempted"}),
            **{name: MoraleOdds.of(getattr(card, name)) for name in ("check", "rally", "ram")},
            ship=board.fleet_ids.get(ship.key),
            in_command=ship.in_command,
            factor=ship.factor,
            cost=ship.adjusted_points,
            orders=card.orders,
            due=[due.cause for due in card.due],
            rerolls=card.rerolls,
        )


class ThrustSide(BaseModel):
    name: str
    flagship_lost: bool
    points: int


class ThrustSummary(BaseModel):
    id: int
    title: str
    closed: bool
    turn: int
    version: int | None = Field(description="Counts every change. Only a GM is told it.")
    sides: list[ThrustSide]

    @classmethod
    def of(cls, board: Board) -> "ThrustSummary":
        game, battle = board.game, board.battle
        sides = [ThrustSide(**dict(side), points=battle.points(n)) for n, side in enumerate(battle.sides)]
        return cls(
            id=game.pk,
            title=game.title,
            closed=game.closed,
            turn=battle.turn,
            version=game.version if board.viewer.is_gm else None,
            sides=sides,
        )


class ThrustBattle(ThrustSummary):
    record: int | None
    ships: list[ThrustShip]
    due: list[int] = Field(description="A ship's key for each check that is due, in the order of rolling.")
    firing_order: list[int]

    @classmethod
    def of(cls, board: Board) -> "ThrustBattle":
        battle = board.battle
        return cls(
            **dict(ThrustSummary.of(board)),
            record=board.record,
            ships=[ThrustShip.of(board, Card(battle, ship)) for ship in battle.ships],
            due=[due.ship for due in battle.due],
            firing_order=[ship.key for _, ships in firing_order(battle) for ship in ships],
        )


class ThrustStep(StepOut):
    turn: int
    lines: list[Line]

    @classmethod
    def of(cls, told: Told) -> "ThrustStep":
        return cls(**StepOut.common(told.step), turn=told.step.turn, lines=told.lines)


class ThrustPlayed(BaseModel):
    step: ThrustStep
    battle: ThrustBattle


class RepairOdds(BaseModel):
    system: str
    needs: int
    chance: float
