"""Firing weapons."""

from dataclasses import replace

from rulebook.bridge import damage, effects, figures
from rulebook.bridge.actions import conditions
from rulebook.bridge.actions.action import TARGET, Action, Attempt, Choice, Options, come_out_of_hiding, named
from rulebook.bridge.crisis_table import CRISES
from rulebook.bridge.rolls import Modifier, roll
from rulebook.bridge.sheets import Weapon
from rulebook.bridge.state import Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import CrisisKind, Department, EffectKind, Trait, WeaponKind

_SHOOTING = (Trait.SHOOTING,)
_NO_WEAPON = "No weapon is ready and bears on an enemy."
_HOLD = "hold"


def _in_arc(attempt: Attempt, weapon: Weapon) -> list[Ship]:
    return [
        enemy for enemy in attempt.combat.enemies(attempt.ship) if figures.bears(attempt.ship, weapon, enemy)
    ]


def _ready(attempt: Attempt) -> list[Weapon]:
    ship = attempt.ship
    return [
        weapon
        for weapon in ship.sheet.weapons
        if weapon.name not in ship.fired
        and not ship.has_lost(CrisisKind.WEAPON, weapon.name)
        and _in_arc(attempt, weapon)
    ]


def _weapons(attempt: Attempt) -> Options:
    return {weapon.name: str(weapon) for weapon in _ready(attempt)}


def _guns(attempt: Attempt) -> Options:
    return {weapon.name: str(weapon) for weapon in _ready(attempt) if weapon.kind != WeaponKind.TRACTOR}


def _out_of_arc(attempt: Attempt) -> str:
    weapon = attempt.ship.sheet.weapon(attempt.chosen("weapon"))
    if weapon and not figures.bears(attempt.ship, weapon, attempt.target):
        return f"{weapon.name} does not bear on {attempt.target.name}."
    return ""


def _modifiers(attempt: Attempt) -> list[Modifier]:
    ship, found = attempt.ship, []
    weapon = ship.sheet.weapon(attempt.chosen("weapon"))
    if weapon and weapon.kind == WeaponKind.TRACTOR and ship.suffering(CrisisKind.WEAPON, weapon.name):
        found.append(Modifier("damaged tractor beam", -4))
    if attempt.chosen("target"):
        target = attempt.target
        found += [
            Modifier("Defeat ECM", ship.amount(EffectKind.ECM_DEFEATED, against=target.key)),
            Modifier("Evasive Maneuvers", target.amount(EffectKind.EVADING, against=ship.key)),
            Modifier("Sensor Ghost", target.amount(EffectKind.GHOST)),
        ]
    return found


def _fire(table: Table, attempt: Attempt) -> None:
    ship, target = attempt.ship, attempt.target
    weapon = ship.sheet.weapon(attempt.chosen("weapon"))
    assert weapon
    check = replace(conditions.check_for(attempt, Trait.SHOOTING), purpose=weapon.name)
    roller = attempt.officer.key if attempt.ask_for_dice else None
    if roller:
        table.ask_for_dice(ship, roller, f"Shooting for {weapon.name}")
    result = roll(table, check, offer_benny=attempt.offer_benny)
    ship.fired.append(weapon.name)
    effects.use(target, EffectKind.GHOST)
    extra_dice = effects.use(ship, EffectKind.POWERED_WEAPON, subject=weapon.name)
    table.announce(ship, f"{ship.name} fires on {target.name} and {'hits' if result.success else 'misses'}.")
    if result.success:
        weakness = 0 if _is_discounted(attempt) else ship.amount(EffectKind.ANALYZED, against=target.key)
        aimed_at = CrisisKind(attempt.chosen("system")) if attempt.chosen("system") else None
        damage.land(
            table, damage.Hit(ship, target, weapon, result.raises > 0, extra_dice, weakness, aimed_at, roller)
        )


def _volley_choices(attempt: Attempt) -> list[Choice]:
    def choice(weapon: Weapon) -> Choice:
        targets, hold = named(_in_arc(attempt, weapon)), {_HOLD: "Hold fire"}
        options = hold | targets if weapon.kind == WeaponKind.TRACTOR else targets | hold
        return Choice(_slot(attempt, weapon), str(weapon), lambda attempt: options, optional=True)

    return [choice(weapon) for weapon in _ready(attempt)]


def _slot(attempt: Attempt, weapon: Weapon) -> str:
    return f"weapon{attempt.ship.sheet.weapons.index(weapon) + 1}"


def _no_volley(attempt: Attempt) -> str:
    if not _ready(attempt):
        return _NO_WEAPON
    return "Every weapon is holding its fire." if set(attempt.choices.values()) == {_HOLD} else ""


def _fire_all(table: Table, attempt: Attempt) -> None:
    come_out_of_hiding(table, attempt.ship)
    for weapon in _ready(attempt):
        key = attempt.chosen(_slot(attempt, weapon))
        if key in named(_in_arc(attempt, weapon)):
            _fire(table, replace(attempt, choices={"weapon": weapon.name, "target": key}))


def _systems(attempt: Attempt) -> Options:
    return {kind.value: rule.name for kind, rule in CRISES.items() if rule.targetable}


def _uses_of_weakness(attempt: Attempt) -> Options:
    analyzed = any(effect.kind == EffectKind.ANALYZED for effect in attempt.ship.effects)
    return {"cost": "1 CP less", "threshold": "A lower shield threshold"} if analyzed else {}


def _is_discounted(attempt: Attempt) -> bool:
    analyzed = attempt.ship.under(EffectKind.ANALYZED, against=attempt.chosen("target"))
    return analyzed is not None and attempt.chosen("weakness") == "cost"


ACTIONS = (
    Action(
        "fire_all_guns",
        "Fire All Guns",
        Department.TACTICAL,
        5,
        "Fire every ready weapon that bears, each as its own attack.",
        traits=_SHOOTING,
        obstacle=_no_volley,
        modifiers=_modifiers,
        more_choices=_volley_choices,
        perform=_fire_all,
    ),
    Action(
        "fire_one_weapon",
        "Fire One Weapon",
        Department.TACTICAL,
        2,
        "Fire one weapon or tractor beam. Each fires once a round.",
        traits=_SHOOTING,
        choices=(TARGET, Choice("weapon", "Weapon", _weapons, _NO_WEAPON)),
        obstacle=_out_of_arc,
        modifiers=_modifiers,
        perform=_fire,
    ),
    Action(
        "target_systems",
        "Target Systems",
        Department.TACTICAL,
        4,
        "Fire one weapon. If it would Wound, it causes the crisis that you name instead.",
        traits=_SHOOTING,
        penalty=-4,
        choices=(
            TARGET,
            Choice("weapon", "Weapon", _guns, _NO_WEAPON),
            Choice("system", "Crisis", _systems),
            Choice("weakness", "Use Analyze Foe for", _uses_of_weakness, optional=True),
        ),
        obstacle=_out_of_arc,
        modifiers=_modifiers,
        adjustments=lambda attempt: [Modifier("Analyze Foe", -1 if _is_discounted(attempt) else 0)],
        perform=_fire,
    ),
)
