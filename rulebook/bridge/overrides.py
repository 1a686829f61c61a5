"""The GM's hand: any value may be set, and the log says so."""

from collections.abc import Iterator
from typing import Any

from rulebook.bridge import cards, crises, effects, figures, turns
from rulebook.bridge.combat import Combat
from rulebook.bridge.commands import Clear, Grant, Inflict, Narrate, Override
from rulebook.bridge.crisis_table import CRISES, title
from rulebook.bridge.sheets import Model, checked
from rulebook.bridge.state import Crisis, Officer, Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import CombatStatus, CrisisKind, EffectKind
from rulebook.refusal import Refusal

_FIXED: dict[type[Model], set[str]] = {
    Ship: {"key", "status", "officers", "crises", "effects", "scans", "began", "order"},
    Officer: {"key"},
    Crisis: {"id", "kind", "subject"},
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
    changes = list(_differences(combat, before, revised.model_dump(mode="json")))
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
        _reorder(combat)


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
    return ship, ship.name


def _check(combat: Combat, ship: Ship, values: dict[str, Any]) -> None:
    for key in (*ship.facing, *ship.escape):
        combat.ship(key)
    if "shields" in values and ship.shields > figures.most_shields(ship):
        raise Refusal(
            f"The shields hold at most {figures.most_shields(ship):,}. Raise that on the sheet first."
        )
    for crisis in ship.crises:
        if crisis.due is not None and not crises.can_strike(crisis.kind):
            raise Refusal(f"{title(crisis, ship)} is not Acute, so it has no countdown.")
        if crisis.destroyed and not CRISES[crisis.kind].destroyed_text:
            raise Refusal(f"{title(crisis, ship)} is not a system that can be destroyed.")


def _differences(
    combat: Combat, before: dict[str, Any], after: dict[str, Any], path: str = ""
) -> Iterator[tuple[str, bool]]:
    """Each change in words, and whether it names a hidden ship."""
    ships = {ship.key: ship for ship in combat.ships}
    for key in before | after:
        old, new = before.get(key), after.get(key)
        other = ships.get(key) if path else None
        label = f"{path}{other.name if other else key.replace('_', ' ')}"
        if isinstance(old, dict) and isinstance(new, dict):
            yield from _differences(combat, old, new, f"{label} ")
        elif old != new:
            yield f"{label} {_shown(key, old)} → {_shown(key, new)}", bool(other and other.hidden)


def _shown(field: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(_shown(field, item) for item in value) or "none"
    if isinstance(value, dict):
        return " ".join(str(part) for part in value.values() if part)
    if value is None:
        return "unset"
    return cards.NAMES[value] if field == "card" else str(value)


def _reorder(combat: Combat) -> None:
    """A ship that has begun to act keeps the floor; the rest go by their cards."""
    busy = 1 if combat.acting and combat.acting.used else 0
    combat.turns[busy:] = turns.sort_by_card(combat, combat.turns[busy:])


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
