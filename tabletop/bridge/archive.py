"""Whether imported combats and sheets can be shown and played. Each reader raises if its row cannot."""

from collections.abc import Callable
from random import Random
from typing import Any

from django.db.models import Model

from rulebook.bridge import aftermath, engine
from rulebook.bridge.combat import GM, Combat, LogLine
from rulebook.bridge.commands import Answer
from rulebook.bridge.offers import offers
from rulebook.bridge.sheets import Profile, Sheet
from rulebook.bridge.state import Damage
from rulebook.bridge.view import look
from tabletop.bridge.models import ClassSheet, Engagement, OfficerSheet, ShipLink, ShipSheet, Step

OPTIONAL = {"real_cards"}
"""Parts of a combat's state that a format 1 archive may lack."""


def _read_state(state: Any) -> Combat:
    combat = Combat.model_validate(state)
    if Combat.model_fields.keys() - combat.model_fields_set - OPTIONAL:
        raise ValueError("part of the state is missing")
    for key in combat.turns:
        combat.ship(key)
    look(combat, GM)
    return combat


def _read_engagement(row: Engagement) -> None:
    combat = _read_state(row.state)
    aftermath.fates(combat)
    for ship in combat.ships:
        offers(combat, GM, ship)
    if combat.paused:
        question = combat.paused.question
        engine.play(combat, GM, Answer(question=question.id, choice=question.default), Random(0))


def _read_step(row: Step) -> None:
    for line in row.lines[:]:
        LogLine.model_validate(line)
    if row.before is not None:
        _read_state(row.before)


def _read_ship_sheet(row: ShipSheet) -> None:
    Damage.model_validate(row.damage)
    if row.figures:
        Sheet.model_validate(row.figures)


READERS: dict[type[Model], Callable[[Any], object]] = {
    ClassSheet: lambda row: Sheet.model_validate(row.figures),
    ShipSheet: _read_ship_sheet,
    OfficerSheet: lambda row: Profile.model_validate(row.profile),
    Engagement: _read_engagement,
    Step: _read_step,
    ShipLink: lambda row: Damage.model_validate(row.damage),
}
