"""Rounds and turns: the deal, the Command Point pool, and all that falls due."""

from rulebook.bridge import cards, crises, effects, figures
from rulebook.bridge.combat import Combat
from rulebook.bridge.crisis_table import has_acute
from rulebook.bridge.rolls import Check, Modifier, roll
from rulebook.bridge.state import Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import BRIDGE_STATIONS, CombatStatus, CrisisKind, EffectKind, Trait, Until


def takes_turns(ship: Ship) -> bool:
    """A ship that has got away plays on only to deal with an Acute crisis."""
    return ship.status == CombatStatus.FIGHTING or (ship.status == CombatStatus.ESCAPED and has_acute(ship))


def sort_by_card(combat: Combat, keys: list[str]) -> list[str]:
    return sorted(keys, key=lambda key: combat.ship(key).card or 0, reverse=True)


def next_round(table: Table) -> None:
    if table.combat.round:
        _end_round(table)
    _start_round(table)


def put_first(combat: Combat, ship: Ship) -> None:
    combat.turns.remove(ship.key)
    combat.turns.insert(0, ship.key)


def deal_in(table: Table, ship: Ship) -> None:
    """Give a turn in this round to a ship that has none to come. A first turn brings her pool."""
    if ship.key not in table.combat.turns:
        table.combat.turns.append(ship.key)
        if not (ship.began or ship.points):
            _fill_pool(table, ship)


def end_turn(table: Table) -> None:
    combat = table.combat
    ship = combat.ship(combat.turns.pop(0))
    effects.expire(combat, Until.THIS_TURN_ENDS, ship)
    _lose_vips(table, ship)
    if not combat.turns:
        next_round(table)


def carry_on(table: Table) -> None:
    """Pass over ships that can no longer act, and start the turn of the one that is up."""
    while (ship := table.combat.acting) and not takes_turns(ship):
        end_turn(table)
    if ship and not ship.began:
        _start_turn(table, ship)


def _start_round(table: Table) -> None:
    combat = table.combat
    combat.round += 1
    table.proclaim(f"Round {combat.round}", "heading")
    if any(map(cards.holds_joker, combat.ships)):
        combat.deck = []
    for ship in combat.ships:
        ship.card, ship.points, ship.began = None, 0, False
        ship.used, ship.fired, ship.passed = [], [], []
        for officer in ship.officers:
            officer.taken, officer.excused = [], False
    playing = list(filter(takes_turns, combat.ships))
    for ship in playing:
        cards.deal(table, ship)
    combat.turns = sort_by_card(combat, [ship.key for ship in playing])
    for ship in playing:
        _fill_pool(table, ship)
    for ship in filter(cards.holds_joker, playing):
        if len(playing) > 1:
            _offer_hold(table, ship)


def _offer_hold(table: Table, ship: Ship) -> None:
    labels = {"first": "Act first", "hold": "Hold, and act at any moment"}
    if (
        table.ask_officers(ship, ship.deciders, f"{ship.name} has a Joker. When does it act?", labels)
        == "hold"
    ):
        table.combat.turns.remove(ship.key)
        table.combat.turns.append(ship.key)
        table.announce(ship, f"{ship.name} holds its Joker.")


def _fill_pool(table: Table, ship: Ship) -> None:
    parts = [
        Modifier("base", ship.sheet.base_points) if ship.npc else Modifier("NPC heads", _npc_heads(ship)),
        Modifier("Haywire Systems", -2 * len(ship.suffering(CrisisKind.HAYWIRE))),
        Modifier("emergency life support", -2 if figures.is_on_emergency_life_support(ship) else 0),
    ]
    ship.points = sum(part.amount for part in parts)
    steps = " ".join(str(part) for part in parts if part.amount)
    table.tell(ship, f"{ship.name} starts with {ship.points} CP.", steps=steps)


def _npc_heads(ship: Ship) -> int:
    """Each NPC department head does their duty. While there is crew, no bridge station lacks a head."""
    heads = [officer for officer in ship.officers if officer.stations and officer.is_up]
    vacant = set(BRIDGE_STATIONS).difference(*(officer.stations for officer in heads))
    return sum(not officer.pc for officer in heads) + min(len(vacant), ship.aboard)


def _start_turn(table: Table, ship: Ship) -> None:
    ship.began = True
    table.announce(ship, f"{ship.name} acts", "heading")
    effects.start_turn(table.combat, ship)
    if penalty := effects.use(ship, EffectKind.CONFUSED):
        ship.points += penalty
        table.tell(ship, f"Confused systems cost {ship.name} {-penalty} CP, leaving {ship.points}.", "bad")
    for officer in ship.officers:
        if officer.shaken and officer.is_up:
            officer.shaken = not roll(
                table, Check(ship, officer, Trait.SPIRIT, "recovering from Shaken")
            ).success


def _lose_vips(table: Table, ship: Ship) -> None:
    for crisis in ship.suffering(CrisisKind.VIP):
        crises.strike(table, ship, crisis)


def _end_round(table: Table) -> None:
    combat = table.combat
    for ship in combat.ships:
        for crisis in [c for c in ship.crises if c.due is not None and c.due <= combat.round]:
            crises.strike(table, ship, crisis)
        if ship.shaken_until <= combat.round:
            ship.crew_shaken = 0
        if not takes_turns(ship):
            _run_out_the_clock(table, ship)
    effects.expire(combat, Until.ROUND_ENDS)


def _run_out_the_clock(table: Table, ship: Ship) -> None:
    """The ship has no next turn, so what waits on one ends with the round."""
    _lose_vips(table, ship)
    for until in (Until.NEXT_TURN_STARTS, Until.NEXT_TURN_ENDS, Until.THIS_TURN_ENDS):
        effects.expire(table.combat, until, ship)
