"""From a hit to its Wounds: damage dice, shields, Toughness, and the choice of a crisis instead."""

from dataclasses import dataclass

from rulebook.bridge import crises, effects, figures, harm
from rulebook.bridge.cards import holds_joker
from rulebook.bridge.combat import Option
from rulebook.bridge.crisis_table import CRISES
from rulebook.bridge.rolls import JOKER_BONUS, RAISE, Modifier
from rulebook.bridge.sheets import Weapon
from rulebook.bridge.state import Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import CrisisKind, Department, EffectKind, WeaponKind, counted

KEEP_IT_TOGETHER = "keep_it_together"
CREW_CRISIS = "crew_crisis"
EXCLUSIVE = {"above_and_beyond": False, "treat": False, "deal_with_crisis": True, "aid": True}
"""Actions that take an officer's whole round, and whether the GM may excuse that."""


@dataclass(frozen=True)
class Hit:
    attacker: Ship
    target: Ship
    weapon: Weapon
    raised: bool
    extra_dice: int
    weakness: int
    """What Analyze Foe takes off the threshold, as a negative number."""
    aimed_at: CrisisKind | None
    roller: str | None
    """The officer to ask for the damage dice, if any."""


def land(table: Table, hit: Hit) -> None:
    if hit.weapon.kind == WeaponKind.TRACTOR:
        _lock_on(table, hit)
        return
    target, damage = hit.target, _roll_damage(table, hit)
    absorbed, wounds, steps = _penetration(hit, damage)
    if not wounds:
        threat = "no Wounds"
    else:
        threat = CRISES[hit.aimed_at].name if hit.aimed_at else counted(wounds, "Wound")
    table.tell(target, f"{damage} damage against {target.name}: {threat}.", steps=steps)
    if (wounds or target.asks_on_every_hit) and _takes_crisis_instead(table, hit, threat):
        crises.roll_crisis(table, target)
        return
    target.shields -= absorbed
    if wounds and hit.aimed_at:
        table.tell(hit.attacker, f"The shot finds its mark on {target.name}: {threat}.", "good")
        crises.suffer(table, target, hit.aimed_at)
    elif wounds:
        table.tell(hit.attacker, f"The hit tears into the hull of {target.name}.", "good")
        harm.wound_ship(table, target, wounds)
    else:
        table.tell(hit.attacker, f"{target.name} withstands the hit.")


def _lock_on(table: Table, hit: Hit) -> None:
    labels = {"held": "It is held until the attacker's next turn", "free": "It pulls free"}
    if table.ask_gm(hit.attacker, f"What does the tractor beam do to {hit.target.name}?", labels) == "held":
        effects.grant(table, hit.target, EffectKind.HELD, source=hit.attacker)


def _roll_damage(table: Table, hit: Hit) -> int:
    ship, weapon = hit.attacker, hit.weapon
    starved = weapon.kind != WeaponKind.TORPEDO and bool(ship.suffering(CrisisKind.WARP_CORE))
    count = max(1, weapon.dice + hit.extra_dice - (2 if starved else 0))
    formula = f"{count}d{weapon.sides}{' + d6 for the raise' if hit.raised else ''}"
    if hit.roller:
        table.ask_for_dice(ship, hit.roller, f"the damage of {weapon.name}, {formula}")
    dice = [face for die in range(count) for face in table.roll_acing(ship, weapon.sides, opens=die == 0)]
    if hit.raised:
        dice += table.roll_acing(ship, 6)
    bonuses = [Modifier("weapon", weapon.bonus), Modifier("Joker", JOKER_BONUS if holds_joker(ship) else 0)]
    rolled = sum(face.value for face in dice)
    damage = rolled + sum(bonus.amount for bonus in bonuses)
    steps = f"{formula} = {rolled}"
    steps += "".join(f" {bonus}" for bonus in bonuses if bonus.amount)
    if ship.suffering(CrisisKind.WEAPON, weapon.name):
        damage //= 2
        steps += ", halved for the damaged weapon"
    table.tell(ship, f"{weapon.name}: {damage} damage.", steps=steps, dice=dice)
    return damage


def _penetration(hit: Hit, damage: int) -> tuple[int, int, str]:
    """What the shields absorb, the Wounds, and the arithmetic."""
    target = hit.target
    arc = target.arc_toward(hit.attacker)
    absorbed = min(damage, max(0, figures.threshold(target, arc) + hit.weakness), target.shields)
    pierced = min(hit.weapon.piercing, figures.armor(target))
    toughness = figures.toughness(target) - pierced
    wounds = max(0, damage - absorbed - toughness) // RAISE
    steps = f"{damage} − {absorbed} {arc} shields = {damage - absorbed} against Toughness {toughness}"
    return absorbed, wounds, steps + (f" ({pierced} Armor pierced)" if pierced else "")


def _takes_crisis_instead(table: Table, hit: Hit, threat: str) -> bool:
    ship = hit.target
    captain = ship.head(Department.COMMAND)
    busy = any(key in EXCLUSIVE and not (EXCLUSIVE[key] and captain.excused) for key in captain.taken)
    options = [
        Option(value=CREW_CRISIS, label="Accept a crisis instead", officers=[pc.key for pc in ship.pcs])
    ]
    if not (captain.shaken or busy):
        options.append(Option(value=KEEP_IT_TOGETHER, label="Keep It Together", officers=[captain.key]))
    options = [option for option in options if option.value not in ship.used]
    if ship.npc or not options:
        return False
    take = Option(value="hit", label="Take the hit", officers=ship.deciders)
    text = f"{hit.attacker.name} hits {ship.name}: {threat}. Take the hit, or roll a crisis instead?"
    choice = table.ask(ship, text, [take, *options]).choice
    if choice == take.value:
        return False
    ship.used.append(choice)
    if choice == KEEP_IT_TOGETHER:
        captain.taken.append(choice)
    who = f"{captain.name} keeps it together" if choice == KEEP_IT_TOGETHER else "The crew accepts a crisis"
    table.tell(ship, f"{who}: the hit is negated.", "good")
    table.tell(hit.attacker, f"{ship.name} withstands the hit.")
    return True
