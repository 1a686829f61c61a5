"""What happens when a ship takes a crisis, and when an Acute one is left too long."""

from collections.abc import Callable

from rulebook.arithmetic import round_up
from rulebook.bridge import effects, figures, harm
from rulebook.bridge.crisis_table import BY_FACE, CRISES, Urgency, consequence, title
from rulebook.bridge.rolls import Check, Modifier, roll
from rulebook.bridge.state import MORTAL_WOUNDS, Crisis, Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import CombatStatus, CrisisKind, Department, EffectKind, Trait, counted


def roll_crisis(table: Table, ship: Ship) -> None:
    face = table.roll_plain(20)
    kind = BY_FACE[face.value]
    table.tell(ship, f"The crisis table gives {CRISES[kind].name}", dice=[face])
    suffer(table, ship, kind)


def suffer(table: Table, ship: Ship, kind: CrisisKind) -> None:
    _ONSETS.get(kind, _add)(table, ship, kind)
    harm.reassess(table, ship)


def resolve(table: Table, ship: Ship, crisis: Crisis) -> None:
    ship.crises.remove(crisis)
    table.tell(ship, f"{title(crisis, ship)} is resolved.", "good")


def can_strike(kind: CrisisKind) -> bool:
    return CRISES[kind].urgency == Urgency.ACUTE


def strike(table: Table, ship: Ship, crisis: Crisis) -> None:
    """An Acute crisis strikes once and is over."""
    if ship.status == CombatStatus.DESTROYED or crisis not in ship.crises:
        return
    ship.crises.remove(crisis)
    table.tell(ship, f"{title(crisis, ship)} strikes {ship.name}.", "bad")
    _STRIKES[crisis.kind](table, ship, crisis)
    harm.reassess(table, ship)


def _add(
    table: Table, ship: Ship, kind: CrisisKind, subject: str = "", losses: tuple[int, int] = (0, 0)
) -> None:
    rule = CRISES[kind]
    earlier = ship.suffering(kind, subject)
    if ship.has_lost(kind, subject):
        table.tell(ship, f"{title(earlier[0], ship)}: it is already destroyed, and nothing more is lost.")
        return
    if earlier and rule.breaks:
        crisis = earlier[0]
        crisis.destroyed = True
    else:
        timed = can_strike(kind) and kind != CrisisKind.VIP
        due = table.combat.round + 1 if timed else None
        armor, toughness = losses
        number = table.combat.next_id()
        crisis = Crisis(id=number, kind=kind, subject=subject, due=due, armor=armor, toughness=toughness)
        ship.crises.append(crisis)
    table.tell(ship, f"{ship.name} suffers {title(crisis, ship)}: {consequence(crisis)}.", "bad")


def _destroy_all(table: Table, ship: Ship, kind: CrisisKind) -> None:
    """Stacked hits have brought a system to nothing."""
    if ship.has_lost(kind):
        return
    first, *rest = ship.suffering(kind)
    first.destroyed = True
    ship.crises = [crisis for crisis in ship.crises if crisis not in rest]
    table.tell(ship, f"{title(first)}: {consequence(first)}.", "bad")


def _brace(table: Table, ship: Ship, kind: CrisisKind) -> None:
    table.tell(ship, f"{ship.name}: Brace for Impact!", "bad")
    warned = roll(table, Check(ship, ship.head(Department.COMMAND), Trait.BATTLE, "the warning")).success
    for officer in ship.pcs:
        late = [Modifier("no warning", 0 if warned else -2)]
        result = roll(table, Check(ship, officer, Trait.AGILITY, "bracing", late))
        if not result.success:
            officer.shaken = True
            table.tell(ship, f"{officer.name} is thrown to the deck and Shaken.", "bad")
        if result.critical:
            harm.wound_officer(table, ship, officer, 1)
    if ship.crew_shaken:
        harm.lose_crew(table, ship, 0)
    ship.crew_shaken = min(ship.aboard, harm.tenths_of_crew(ship, 1 if warned else 2))
    ship.shaken_until = table.combat.round + 1
    table.tell(ship, f"{ship.crew_shaken:,} crew are Shaken to the end of round {ship.shaken_until}.", "bad")
    effects.grant(table, ship, EffectKind.UNSTABLE, -2)


def _crew_lost(table: Table, ship: Ship, kind: CrisisKind) -> None:
    if ship.aboard or not ship.pcs:
        _add(table, ship, kind)
        return
    index, dice = table.pick(len(ship.pcs))
    victim = ship.pcs[index]
    table.tell(ship, f"With no crew left, the danger falls on {victim.name}.", "bad", dice=dice)
    labels = {trait.value: f"{trait.label} d{victim.die(trait)}" for trait in (Trait.AGILITY, Trait.VIGOR)}
    trait = table.ask_officers(ship, [victim.key], f"How does {victim.name} face it?", labels, rolls=True)
    result = roll(table, Check(ship, victim, Trait(trait), "the danger", [Modifier("Crew Lost", -2)]))
    if not result.success:
        harm.wound_officer(table, ship, victim, 2 if result.critical else 1)


def _impulse(table: Table, ship: Ship, kind: CrisisKind) -> None:
    _add(table, ship, kind)
    if figures.drive_speed(ship) == 0:
        _destroy_all(table, ship, kind)


def _shield_loss(table: Table, ship: Ship, kind: CrisisKind) -> None:
    _add(table, ship, kind)
    ship.shields = max(0, ship.shields - figures.shield_loss(ship))
    if figures.most_shields(ship) == 0:
        _destroy_all(table, ship, kind)


def _superstructure(table: Table, ship: Ship, kind: CrisisKind) -> None:
    armor, hull = table.roll_plain(6), table.roll_plain(6)
    steps = f"Armor {armor.value} + 4, Toughness {hull.value} + 1"
    table.tell(ship, "The superstructure gives way.", steps=steps, dice=[armor, hull])
    _add(table, ship, kind, losses=(armor.value + 4, hull.value + 1))


def _system(table: Table, ship: Ship, kind: CrisisKind) -> None:
    labels = {system: system for system in ship.sheet.systems}
    _add(table, ship, kind, table.ask_gm(ship, f"Which system of {ship.name} is hit?", labels))


def _warp_core(table: Table, ship: Ship, kind: CrisisKind) -> None:
    was_lost = ship.has_lost(kind)
    _add(table, ship, kind)
    if was_lost or not ship.has_lost(kind):
        return
    face = table.roll_plain(6)
    most = face.value * ship.sheet.size // 2
    steps = f"at most {face.value} × half of Size {ship.sheet.size} = {most}"
    if ship.energy < most:
        steps += f"; already lower, so {ship.energy} − {ship.sheet.size}"
    ship.energy = most if ship.energy >= most else max(0, ship.energy - ship.sheet.size)
    table.tell(ship, f"Energy falls to {ship.energy:,}.", "bad", steps=steps, dice=[face])


def _weapon(table: Table, ship: Ship, kind: CrisisKind) -> None:
    if not ship.sheet.weapons:
        table.tell(ship, f"{ship.name} has no weapon to damage.")
        return
    index, dice = table.pick(len(ship.sheet.weapons))
    name = ship.sheet.weapons[index].name
    table.tell(ship, f"The hit finds {name}.", dice=dice)
    _add(table, ship, kind, name)


def _vip(table: Table, ship: Ship, kind: CrisisKind) -> None:
    exposed = [officer for officer in ship.officers if officer.is_up]
    if not exposed:
        table.tell(ship, f"{ship.name} has no named officer to imperil.")
        return
    index, dice = table.pick(len(exposed))
    victim = exposed[index]
    table.tell(ship, f"{victim.name} is imperiled.", "bad", dice=dice)
    wreckage = [Modifier("ship's Wounds", figures.wound_penalty(ship.wounds))]
    if roll(table, Check(ship, victim, Trait.VIGOR, "surviving", wreckage)).success:
        return
    victim.wounds = MORTAL_WOUNDS
    table.tell(ship, f"{victim.name} is mortally wounded.", "bad")
    doctor = ship.head(Department.MEDICAL)
    medic = ship.crew if doctor.pc else doctor
    has_medic = ship.aboard or medic in ship.officers
    if has_medic and roll(table, Check(ship, medic, Trait.HEALING, "first aid")).success:
        table.tell(ship, f"{victim.name} is stable, but out of the fight.")
    else:
        _add(table, ship, kind, victim.key)


def _crew_falls(table: Table, ship: Ship, crisis: Crisis) -> None:
    harm.lose_crew(table, ship, harm.tenths_of_crew(ship, 1))


def _fuel_vents(table: Table, ship: Ship, crisis: Crisis) -> None:
    loss = round_up(ship.sheet.energy, 5)
    ship.energy = max(0, ship.energy - loss)
    table.tell(
        ship, f"Energy falls to {ship.energy:,}.", "bad", steps=f"20% of {ship.sheet.energy:,} is {loss:,}"
    )


def _hull_tears(table: Table, ship: Ship, crisis: Crisis) -> None:
    face = table.roll_plain(4)
    table.tell(ship, "The hull tears open.", dice=[face])
    harm.wound_ship(table, ship, face.value)


def _air_escapes(table: Table, ship: Ship, crisis: Crisis) -> None:
    face = table.roll_plain(6)
    loss = round_up(ship.life_support * face.value, 10)
    steps = f"{face.value}0% of {ship.life_support:,} is {loss:,}"
    ship.life_support -= loss
    table.tell(
        ship, f"Life support falls to {counted(ship.life_support, 'day')}.", "bad", steps=steps, dice=[face]
    )


def _officer_dies(table: Table, ship: Ship, crisis: Crisis) -> None:
    if victim := ship.officer(crisis.subject):
        harm.kill(table, ship, victim)


_ONSETS: dict[CrisisKind, Callable[[Table, Ship, CrisisKind], None]] = {
    CrisisKind.BRACE: _brace,
    CrisisKind.CREW_LOST: _crew_lost,
    CrisisKind.IMPULSE: _impulse,
    CrisisKind.SHIELD_LOSS: _shield_loss,
    CrisisKind.SUPERSTRUCTURE: _superstructure,
    CrisisKind.SYSTEM: _system,
    CrisisKind.WARP_CORE: _warp_core,
    CrisisKind.WEAPON: _weapon,
    CrisisKind.VIP: _vip,
}
_STRIKES: dict[CrisisKind, Callable[[Table, Ship, Crisis], None]] = {
    CrisisKind.CREW_LOST: _crew_falls,
    CrisisKind.FUEL_BLEED: _fuel_vents,
    CrisisKind.HULL_BREACH: _hull_tears,
    CrisisKind.LIFE_SUPPORT: _air_escapes,
    CrisisKind.VIP: _officer_dies,
    CrisisKind.DYING: _officer_dies,
}
