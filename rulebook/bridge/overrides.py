"""The GM's hand: any value may be set, and the log says so."""

from typing import Any

from rulebook.arithmetic import clamp
from rulebook.bridge import crises, effects, figures, harm, turns
from rulebook.bridge.changes import LABELS, differences
from rulebook.bridge.combat import Combat
from rulebook.bridge.commands import Clear, GiveTurn, Grant, Inflict, Narrate, Override, SetUp
from rulebook.bridge.crisis_table import CRISES, title
from rulebook.bridge.sheets import Model, checked
from rulebook.bridge.state import LAST_ROUND, Crisis, Effect, Officer, Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import CombatStatus, CrisisKind, EffectKind
from rulebook.refusal import Refusal

_FIXED: dict[type[Model], set[str]] = {
    Ship: {"key", "status", "officers", "crises", "effects", "began", "order"},
    Officer: {"key"},
    Crisis: {"id", "kind", "subject"},
    Effect: {"id", "kind", "source", "against", "subject"},
}


def override(table: Table, order: Override) -> None:
    combat = table.combat
    ship = combat.ship(order.ship)
    subject, name = _subject(ship, order)
    if fixed := sorted(_FIXED[type(subject)] & order.values.keys()):
        raise Refusal(f"“{fixed[0]}” follows from play, and cannot be set.")
    before = subject.model_dump(mode="json")
    values = dict(order.values)
    if isinstance(subject, Ship) and isinstance(values.get("sheet"), dict):
        values["sheet"] = before["sheet"] | values["sheet"]
    revised = checked(type(subject), before | values)
    changes = list(differences(combat, before, revised.model_dump(mode="json")))
    if not changes:
        raise Refusal("Nothing was changed.")
    was_hidden = ship.hidden
    for field in values:
        setattr(subject, field, getattr(revised, field))
    _check(combat, ship, values)
    for change, is_secret in changes:
        table.tell(ship, f"GM override, {name}: {change}.", "gm")
        if is_secret:
            table.lines[-1].sides = []
    if was_hidden and not ship.hidden:
        table.announce(ship, f"{ship.name} appears.", "heading")
    if before.get("card", ship.card) != ship.card:
        _follow_card(table, ship)


def _subject(ship: Ship, order: Override) -> tuple[Model, str]:
    if order.officer is not None:
        if officer := ship.officer(order.officer):
            return officer, officer.name
        raise Refusal(f"That officer is not aboard {ship.name}.")
    if order.crisis is not None:
        for crisis in ship.crises:
            if crisis.id == order.crisis:
                return crisis, title(crisis, ship)
        raise Refusal("That crisis is over.")
    if order.effect is not None:
        for effect in ship.effects:
            if effect.id == order.effect:
                return effect, f"{effects.EFFECTS[effect.kind].name} on {ship.name}"
        raise Refusal("That effect is over.")
    return ship, ship.name


def _check(combat: Combat, ship: Ship, values: dict[str, Any]) -> None:
    for key in (*ship.facing, *ship.escape):
        combat.ship(key)
    if "shields" in values and ship.shields > figures.most_shields(ship):
        raise Refusal(
            f"The shields hold at most {figures.most_shields(ship):,}. Raise that on the sheet first."
        )
    if {"aboard", "complement"} & values.keys() and ship.aboard > ship.complement:
        raise Refusal(f"Her complement is {ship.complement:,}, so {ship.aboard:,} cannot be fit for duty.")
    for store in {"energy", "life_support"} & values.keys():
        if getattr(ship, store) > (most := getattr(ship.sheet, store)):
            raise Refusal(f"{LABELS[store]} is at most {most:,}. Raise that on the sheet first.")
    for crisis in ship.crises:
        if crisis.due is not None and not crises.can_strike(crisis.kind):
            raise Refusal(f"{title(crisis, ship)} is not Acute, so it has no countdown.")
        if crisis.destroyed and not CRISES[crisis.kind].destroyed_text:
            raise Refusal(f"{title(crisis, ship)} is not a system that can be destroyed.")


def _follow_card(table: Table, ship: Ship) -> None:
    """A card brings a turn. A ship that has begun to act keeps the floor; the rest go by their cards."""
    combat = table.combat
    harm.reassess(table, ship)
    if combat.round and ship.card is not None and not ship.began and turns.takes_turns(ship):
        turns.deal_in(table, ship)
    busy = 1 if combat.acting and combat.acting.used else 0
    combat.turns[busy:] = turns.sort_by_card(combat, combat.turns[busy:])


def give_turn(table: Table, order: GiveTurn) -> None:
    combat, ship = table.combat, table.combat.ship(order.ship)
    if not combat.round:
        raise Refusal("Deal the first round first.")
    if not turns.takes_turns(ship):
        raise Refusal(f"{ship.name} is {ship.status}, so she takes no turn.")
    if combat.acting is ship:
        raise Refusal(f"{ship.name} is acting already.")
    table.announce(ship, f"GM override: {ship.name} acts now.", "gm")
    turns.deal_in(table, ship)
    turns.put_first(combat, ship)


def set_up(table: Table, order: SetUp) -> None:
    combat = table.combat
    if order.real_cards not in (None, combat.real_cards):
        combat.real_cards = not combat.real_cards
        table.proclaim(
            f"From the next deal, {'the GM' if combat.real_cards else 'the app'} deals the cards.", "gm"
        )
    if order.round is not None and order.round != combat.round:
        _renumber(table, order.round)
    if not table.lines:
        raise Refusal("Nothing was changed.")


def _renumber(table: Table, number: int) -> None:
    combat = table.combat
    if not combat.round:
        raise Refusal("Deal the first round first.")
    table.proclaim(f"GM override: round {combat.round} → {number}.", "gm")
    step, combat.round = number - combat.round, number
    for ship in combat.ships:
        ship.shaken_until = clamp(ship.shaken_until + step, 0, LAST_ROUND)
        for crisis in ship.crises:
            crisis.due = None if crisis.due is None else clamp(crisis.due + step, 0, LAST_ROUND)


def inflict(table: Table, order: Inflict) -> None:
    ship = table.combat.ship(order.ship)
    if ship.status == CombatStatus.DESTROYED:
        raise Refusal(f"{ship.name} is already destroyed.")
    if order.kind == CrisisKind.DYING:
        raise Refusal("To put an officer's life at risk, inflict VIP Imperiled.")
    table.tell(ship, f"GM override, {ship.name}: a crisis.", "gm")
    if order.kind:
        crises.suffer(table, ship, order.kind)
    else:
        crises.roll_crisis(table, ship)


def grant(table: Table, order: Grant) -> None:
    ship = table.combat.ship(order.ship)
    if not order.amount:
        raise Refusal("A modifier of 0 would change nothing.")
    effects.grant(
        table, ship, EffectKind.RULING, order.amount, subject=order.department or "", until=order.until
    )


def clear(table: Table, order: Clear) -> None:
    ship = table.combat.ship(order.ship)
    names = {crisis.id: title(crisis, ship) for crisis in ship.crises}
    names |= {effect.id: effects.EFFECTS[effect.kind].name for effect in ship.effects}
    if order.notice not in names:
        raise Refusal("That is already over.")
    ship.crises = [crisis for crisis in ship.crises if crisis.id != order.notice]
    ship.effects = [effect for effect in ship.effects if effect.id != order.notice]
    table.tell(ship, f"GM override, {ship.name}: {names[order.notice]} is removed.", "gm")


def narrate(table: Table, order: Narrate) -> None:
    table.proclaim(f"GM: {order.text}", "gm")
