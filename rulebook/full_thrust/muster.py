"""Bringing ships to the table, and the GM's changes to them."""

from rulebook.full_thrust.quality import Command, Crew, Species
from rulebook.full_thrust.state import MOST_SHIPS, Battle, Cause, Design, Line, Morale, Outcome, Ship, about
from rulebook.refusal import Refusal


def join(battle: Battle, key: int, design: Design) -> Outcome:
    if len(battle.ships) >= MOST_SHIPS:
        raise Refusal(f"A battle holds at most {MOST_SHIPS} ships.")
    if any(ship.key == key for ship in battle.ships):
        raise Refusal(f"{design.name} is already in this battle.")
    ship = _settled(battle, Ship(key=key, **design.model_dump()))
    line = _describe(ship, f"Joins {battle.sides[ship.side].name}")
    return battle.but(ships=(*battle.ships, ship)), [line]


def refit(battle: Battle, key: int, design: Design, morale: Morale | None) -> Outcome:
    """Change any figure by hand. The log lists what changed."""
    before = battle.fighting_ship(key)
    if design.hull <= before.damage:
        raise Refusal(f"{before.name} has lost {before.damage} boxes, so its hull must be larger than that.")
    after = _settled(battle, before.but(**dict(design), morale=morale or before.morale))
    if after.command is not before.command or after.species is Species.SAVASKU:
        after = after.but(successor=None)
    changes = [
        f"{field} {_shown(battle, before, field)} → {_shown(battle, after, field)}"
        for field in (*Design.model_fields, "morale")
        if getattr(before, field) != getattr(after, field)
    ]
    if not changes:
        raise Refusal(f"Nothing about {before.name} was changed.")
    return battle.with_ship(after), [about(after, "Changed by the GM", working=", ".join(changes))]


def remove(battle: Battle, key: int) -> Outcome:
    return battle.without({key}), [about(battle.fighting_ship(key), "Taken off the table")]


def waive(battle: Battle, key: int, cause: Cause) -> Outcome:
    for position, due in reversed(list(enumerate(battle.due))):
        if (due.ship, due.cause) == (key, cause):
            line = about(battle.ship(key), f"{due.label} waived by the GM")
            return battle.but(due=battle.due[:position] + battle.due[position + 1 :]), [line]
    raise Refusal("That morale check is no longer due.")


def _settled(battle: Battle, ship: Ship) -> Ship:
    if ship.side >= len(battle.sides):
        raise Refusal(f"This battle has only {len(battle.sides)} sides.")
    flagship = next(
        (ally for ally in battle.fleet(ship.side) if ally.flagship and ally.key != ship.key), None
    )
    if ship.flagship and flagship:
        raise Refusal(f"{battle.sides[ship.side].name} already has a flagship: {flagship.name}.")
    return ship.but(crew=Crew.REGULAR, command=Command.AVERAGE) if ship.species is Species.SAVASKU else ship


def _shown(battle: Battle, ship: Ship, field: str) -> str:
    words = {
        "side": battle.sides[ship.side].name,
        "species": ship.species.label,
        "flagship": "yes" if ship.flagship else "no",
    }
    return words.get(field, str(getattr(ship, field)))


def _describe(ship: Ship, text: str) -> Line:
    grades = f"{ship.crew.title()} crew, {ship.command.title()} command"
    cost = f"{ship.points} × {ship.cost_percent}% = {ship.adjusted_points} points"
    return about(ship, text, working=f"{grades}: {cost}")
