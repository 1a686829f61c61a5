"""Timed bonuses and penalties: how they start, read and end."""

from dataclasses import dataclass

from rulebook.bridge.combat import Combat
from rulebook.bridge.state import Effect, Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import EffectKind, Until, signed


@dataclass(frozen=True)
class EffectRule:
    name: str
    until: Until
    text: str
    stacks: bool = False


_K, _TURN, _ROUND = EffectKind, Until.NEXT_TURN_STARTS, Until.ROUND_ENDS
EFFECTS = {
    _K.SUPPORT: EffectRule("Support Department", _ROUND, "the next {subject} action costs 2 CP less"),
    _K.CONFUSED: EffectRule("Confuse Systems", Until.USED, "{amount} CP as its next turn starts"),
    _K.COORDINATED: EffectRule("Coordinate Crew", _ROUND, "{amount} to the next {subject} roll"),
    _K.ECM_DEFEATED: EffectRule("Defeat ECM", _ROUND, "{amount} to attacks on {against}"),
    _K.JAMMED: EffectRule("Jam Comms", Until.NEXT_TURN_ENDS, "no subspace messages get out"),
    _K.GHOST: EffectRule("Sensor Ghost", Until.USED, "{amount} to one enemy attack", stacks=True),
    _K.POWERED_SHIELD: EffectRule("Reroute Power", _TURN, "{amount} to the {subject} threshold"),
    _K.POWERED_DRIVE: EffectRule("Reroute Power", _TURN, "{amount} Speed"),
    _K.POWERED_WEAPON: EffectRule("Reroute Power", Until.USED, "{amount} damage dice for {subject}"),
    _K.POWERED_STATION: EffectRule("Reroute Power", Until.USED, "{amount} to the next {subject} roll"),
    _K.BEARING: EffectRule("Bring Weapons to Bear", _ROUND, "{subject} weapons bear on {against}"),
    _K.EVADING: EffectRule("Evasive Maneuvers", _TURN, "{amount} to attacks by {against}"),
    _K.FOCUSED: EffectRule(
        "Focus Shields", _TURN, "{amount} to the {subject} threshold, as much off the rest"
    ),
    _K.COURSE: EffectRule("Plot Best Course", _TURN, "{amount} to helm actions"),
    _K.ANALYZED: EffectRule(
        "Analyze Foe", _TURN, "{amount} to the threshold of {against}, or Target Systems for 1 CP less"
    ),
    _K.CONTACT: EffectRule("Sensor contact", Until.USED, "something is out there, to be pinpointed"),
    _K.AIDED: EffectRule("Support", _ROUND, "{amount} to the next attempt on the crisis"),
    _K.UNSTABLE: EffectRule(
        "Unstable Platform", Until.NEXT_TURN_ENDS, "{amount} to all actions in that turn"
    ),
    _K.HELD: EffectRule("Tractor beam", _TURN, "it cannot escape or go to warp"),
    _K.RULING: EffectRule("GM's modifier", _ROUND, "{amount} to {subject} actions", stacks=True),
}

_ENDINGS = {
    Until.USED: "until used",
    Until.ROUND_ENDS: "until the round ends",
    Until.NEXT_TURN_STARTS: "until the next turn of {source}",
    Until.NEXT_TURN_ENDS: "to the end of the next turn of {source}",
    Until.THIS_TURN_ENDS: "to the end of this turn of {source}",
    Until.REMOVED: "until the GM removes it",
}


def describe(combat: Combat, effect: Effect) -> str:
    return f"{EFFECTS[effect.kind].text}, {_ENDINGS[effect.until]}".format(
        amount=signed(effect.amount),
        subject=effect.subject or "all",
        against=combat.ship(effect.against).name if effect.against else "",
        source=combat.ship(effect.source).name,
    )


def grant(
    table: Table,
    ship: Ship,
    kind: EffectKind,
    amount: int = 0,
    *,
    against: str = "",
    subject: str = "",
    source: Ship | None = None,
    until: Until | None = None,
) -> None:
    """Put an effect on a ship. Effects of one name do not stack: the stronger stays, with the newer clock."""
    rule, source = EFFECTS[kind], source or ship
    twin = None if rule.stacks else ship.under(kind, against=against, subject=subject)
    if twin:
        ship.effects.remove(twin)
        amount = max(amount, twin.amount, key=abs)
    effect = Effect(
        id=table.combat.next_id(),
        kind=kind,
        source=source.key,
        until=until or rule.until,
        amount=amount,
        against=against,
        subject=subject,
    )
    ship.effects.append(effect)
    text = f"{rule.name} on {ship.name}: {describe(table.combat, effect)}."
    table.tell(source, text, "bad" if kind == EffectKind.UNSTABLE else "good")
    if source.side != ship.side:
        table.tell(ship, text, "bad")


def use(ship: Ship, kind: EffectKind, *, subject: str = "") -> int:
    """Spend one effect, if the ship has it, and return its amount."""
    effect = ship.under(kind, subject=subject)
    if effect is None:
        return 0
    ship.effects.remove(effect)
    return effect.amount


def expire(combat: Combat, until: Until, source: Ship | None = None) -> None:
    for ship in combat.ships:
        ship.effects = [e for e in ship.effects if e.until != until or (source and e.source != source.key)]


def start_turn(combat: Combat, source: Ship) -> None:
    expire(combat, Until.NEXT_TURN_STARTS, source)
    for ship in combat.ships:
        for effect in ship.effects:
            if effect.until == Until.NEXT_TURN_ENDS and effect.source == source.key:
                effect.until = Until.THIS_TURN_ENDS
