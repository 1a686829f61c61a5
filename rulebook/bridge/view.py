"""What one person may see of a combat. Pages and the API show nothing but this."""

from collections.abc import Iterable

from pydantic import Field

from rulebook.bridge import cards, effects, figures, floor
from rulebook.bridge.combat import Combat, LogLine, Option, Seat
from rulebook.bridge.crises import can_strike
from rulebook.bridge.crisis_table import CRISES, Urgency, consequence, title
from rulebook.bridge.sheets import Model, Sheet
from rulebook.bridge.state import Crisis, Officer, Reading, Ship
from rulebook.bridge.terms import Arc, CombatStatus, CrisisKind, Detail


class Notice(Model):
    """A crisis or an effect, in words."""

    id: int
    name: str
    text: str
    urgency: Urgency | None = None
    destroyed: bool = False
    settable: list[str] = Field(default=[], description="Its values that a GM may override.")


class Bearing(Model):
    enemy: str
    name: str
    arc: Arc
    escape: int


class Interior(Model):
    """What only a ship's own side and the GM know."""

    sheet: Sheet
    npc: bool
    points: int
    wounds: int
    patched: int
    shields: int
    most_shields: int
    thresholds: dict[Arc, int]
    speed: int
    toughness: int
    armor: int
    energy: int
    life_support: int
    complement: int
    aboard: int
    crew_lost: int
    crew_injured: int
    crew_shaken: int
    weapons: dict[str, str]
    crises: list[Notice]
    officers: list[Officer]
    order: list[str]
    called: str | None
    can_decide: bool
    can_act_now: bool


class SeenShip(Model):
    key: str
    name: str
    side: str
    status: CombatStatus
    hidden: bool
    card: str
    acting: bool
    waiting: bool
    bearings: list[Bearing]
    effects: list[Notice]
    scans: dict[Detail, Reading]
    interior: Interior | None


class SeenQuestion(Model):
    id: int
    text: str
    options: dict[str, str]
    default: str
    rolls: bool


class View(Model):
    round: int
    real_cards: bool
    ships: list[SeenShip]
    question: SeenQuestion | None


def look(combat: Combat, seat: Seat) -> View:
    sides = combat.sides_of(seat)
    own = {ship.key for ship in combat.ships if seat.gm or ship.side in sides}
    visible = [ship for ship in combat.ships if ship.key in own or not ship.hidden]
    return View(
        round=combat.round,
        real_cards=combat.real_cards,
        ships=[_ship(combat, seat, ship, own, visible) for ship in visible],
        question=_question(combat, seat, own),
    )


def readable(lines: Iterable[LogLine], combat: Combat, seat: Seat) -> list[LogLine]:
    sides = combat.sides_of(seat)
    return [line for line in lines if seat.gm or line.sides is None or sides.intersection(line.sides)]


def _ship(combat: Combat, seat: Seat, ship: Ship, own: set[str], visible: list[Ship]) -> SeenShip:
    sides = combat.sides_of(seat)
    scans = [item for side, found in ship.scans.items() if seat.gm or side in sides for item in found.items()]
    return SeenShip(
        key=ship.key,
        name=ship.name,
        side=ship.side,
        status=ship.status,
        hidden=ship.hidden,
        card="" if ship.card is None else cards.NAMES[ship.card],
        acting=combat.acting is ship,
        waiting=ship.key in combat.turns[1:],
        bearings=[
            Bearing(enemy=e.key, name=e.name, arc=ship.arc_toward(e), escape=ship.escape.get(e.key, 0))
            for e in visible
            if e.side != ship.side and e.status != CombatStatus.DESTROYED
        ],
        effects=[
            Notice(
                id=effect.id,
                name=effects.EFFECTS[effect.kind].name,
                text=effects.describe(combat, effect),
                settable=["amount"] if effect.amount else [],
            )
            for effect in ship.effects
            if ship.key in own or effect.source in own
        ],
        scans=dict(sorted(scans, key=lambda item: item[1].round)),
        interior=_interior(combat, seat, ship) if ship.key in own else None,
    )


_AS_STORED = (Interior.model_fields.keys() & Ship.model_fields.keys()) - {"crises"}


def _interior(combat: Combat, seat: Seat, ship: Ship) -> Interior:
    decides = seat.speaks_for(ship.deciders)
    return Interior(
        **{name: getattr(ship, name) for name in _AS_STORED},
        most_shields=figures.most_shields(ship),
        thresholds={arc: figures.threshold(ship, arc) for arc in Arc},
        speed=figures.speed(ship),
        toughness=figures.toughness(ship),
        armor=figures.armor(ship),
        weapons={str(weapon): _readiness(ship, weapon.name) for weapon in ship.sheet.weapons},
        crises=[
            Notice(
                id=crisis.id,
                name=title(crisis, ship),
                text=consequence(crisis),
                urgency=CRISES[crisis.kind].urgency,
                destroyed=crisis.destroyed,
                settable=_settable(crisis),
            )
            for crisis in ship.crises
        ],
        called=ship.called.key if ship.called and combat.acting is ship else None,
        can_decide=decides,
        can_act_now=decides and floor.can_act_now(combat.turns, ship),
    )


def _settable(crisis: Crisis) -> list[str]:
    if crisis.kind == CrisisKind.SUPERSTRUCTURE:
        return ["armor", "toughness"]
    return ["due"] * can_strike(crisis.kind) + ["destroyed"] * bool(CRISES[crisis.kind].destroyed_text)


def _readiness(ship: Ship, weapon: str) -> str:
    if ship.has_lost(CrisisKind.WEAPON, weapon):
        return "destroyed"
    if weapon in ship.fired:
        return "fired"
    return "damaged" if ship.suffering(CrisisKind.WEAPON, weapon) else "ready"


def _question(combat: Combat, seat: Seat, own: set[str]) -> SeenQuestion | None:
    if combat.paused is None:
        return None
    question = combat.paused.question
    mine: list[Option] = [option for option in question.options if seat.speaks_for(option.officers)]
    if question.ship not in own:
        return SeenQuestion(
            id=question.id, text="Waiting for a decision.", options={}, default="", rolls=False
        )
    for_gm = not seat.gm and not any(option.officers for option in question.options)
    return SeenQuestion(
        id=question.id,
        text=f"For the GM: {question.text}" if for_gm else question.text,
        options={option.value: option.label for option in mine},
        default=question.default if mine else "",
        rolls=question.rolls,
    )
