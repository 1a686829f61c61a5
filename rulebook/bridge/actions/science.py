"""Learning about the enemy."""

from rulebook.bridge import effects, figures
from rulebook.bridge.actions.action import SYSTEMS_DEFENCE, TARGET, Action, Attempt, Choice, labelled
from rulebook.bridge.rolls import Result
from rulebook.bridge.state import Reading, Ship
from rulebook.bridge.table import Table
from rulebook.bridge.terms import Department, Detail, EffectKind, Trait


def _analyze(table: Table, attempt: Attempt, result: Result) -> None:
    effects.grant(table, attempt.ship, EffectKind.ANALYZED, -attempt.half_die, against=attempt.target.key)


def _detect(table: Table, attempt: Attempt, result: Result) -> None:
    ship = attempt.ship
    # Asked every time, or the pause itself would tell the players whether a ship is hiding.
    labels = {"clear": "Nothing is there", "contact": "Something is there"}
    likely = "contact" if _least_hidden(attempt) else "clear"
    if (
        table.ask_gm(ship, f"Do the sensors of {ship.name} find a threat?", labels, default=likely)
        == "contact"
    ):
        effects.grant(table, ship, EffectKind.CONTACT)


def _least_hidden(attempt: Attempt) -> Ship | None:
    lurking = attempt.combat.enemies(attempt.ship, hidden=True)
    return min(lurking, key=lambda ship: ship.sheet.stealth, default=None)


def _no_contact(attempt: Attempt) -> str:
    return "" if attempt.ship.under(EffectKind.CONTACT) else "No hidden threat has been detected."


def _pinpoint(table: Table, attempt: Attempt, result: Result) -> None:
    effects.use(attempt.ship, EffectKind.CONTACT)
    if found := _least_hidden(attempt):
        found.hidden = False
        table.announce(found, f"{found.name} is pinpointed.", "heading")
    else:
        table.tell(attempt.ship, "The contact is pinpointed. It is no ship: the GM says what it is.", "good")


def _scan(table: Table, attempt: Attempt, result: Result) -> None:
    left = list(Detail)
    _read(table, attempt, left, Detail(attempt.chosen("detail")))
    while left and len(Detail) - len(left) <= result.raises:
        text = f"A raise: what else does {attempt.officer.name} learn of {attempt.target.name}?"
        choice = table.ask_officers(attempt.ship, [attempt.officer.key], text, labelled(left))
        _read(table, attempt, left, Detail(choice))


def _read(table: Table, attempt: Attempt, left: list[Detail], detail: Detail) -> None:
    left.remove(detail)
    target, text = attempt.target, figures.reading(attempt.target, detail)
    target.scans.setdefault(attempt.ship.side, {})[detail] = Reading(round=attempt.combat.round, text=text)
    table.tell(attempt.ship, f"Scan of {target.name}. {detail.label}: {text}.", "good")


ACTIONS = (
    Action(
        "analyze_foe",
        "Analyze Foe",
        Department.SCIENCE,
        2,
        "Until your next turn, attacks lower the target's threshold or make Target Systems cheaper.",
        _analyze,
        traits=(Trait.SCIENCE,),
        resisted_by=SYSTEMS_DEFENCE,
        choices=(TARGET,),
    ),
    Action(
        "detect_hidden_threats",
        "Detect Hidden Threats",
        Department.SCIENCE,
        1,
        "Learn whether a cloaked ship, a mine or the like is out there.",
        _detect,
        traits=(Trait.ELECTRONICS,),
    ),
    Action(
        "pinpoint_threat",
        "Pinpoint Threat",
        Department.SCIENCE,
        1,
        "Find a threat that you have detected, in spite of its stealth.",
        _pinpoint,
        traits=(Trait.ELECTRONICS,),
        resisted_by=SYSTEMS_DEFENCE,
        obstacle=_no_contact,
        opponent=_least_hidden,
    ),
    Action(
        "sensor_scans",
        "Sensor Scans",
        Department.SCIENCE,
        2,
        "Learn one detail of the target, and one more for each raise.",
        _scan,
        traits=(Trait.ELECTRONICS,),
        resisted_by=SYSTEMS_DEFENCE,
        choices=(TARGET, Choice("detail", "Detail", lambda attempt: labelled(Detail))),
    ),
)
