"""The navigator's shields and course."""

from rulebook.bridge import effects
from rulebook.bridge.actions.action import Action, Attempt, Choice, bestows, labelled
from rulebook.bridge.rolls import Result
from rulebook.bridge.table import Table
from rulebook.bridge.terms import Arc, Department, EffectKind, Trait


def _focus(table: Table, attempt: Attempt, result: Result) -> None:
    ship = attempt.ship
    ship.effects = [effect for effect in ship.effects if effect.kind != EffectKind.FOCUSED]
    effects.grant(table, ship, EffectKind.FOCUSED, ship.sheet.half_size, subject=attempt.chosen("arc"))


ACTIONS = (
    Action(
        "focus_shields",
        "Focus Shields",
        Department.NAVIGATION,
        3,
        "Raise one arc's threshold by half of Size, and lower the rest, until your next turn.",
        _focus,
        traits=(Trait.ELECTRONICS,),
        choices=(Choice("arc", "Arc", lambda attempt: labelled(Arc)),),
    ),
    Action(
        "plot_best_course",
        "Plot Best Course",
        Department.NAVIGATION,
        2,
        "+2 to helm actions until your next turn.",
        bestows(EffectKind.COURSE, 2),
        traits=(Trait.SCIENCE,),
    ),
)
