"""Starflight checks, and the experience that they add to a sheet."""

from collections.abc import Hashable, Sequence

from django.core.exceptions import PermissionDenied
from django.db.models import Sum

from campaigns.access import Viewer
from campaigns.models import Role, System
from campaigns.wording import signed
from rulebook.dice import Dice, Generator
from rulebook.starflight import checks
from rulebook.starflight.catalogue import Group, Style, catalogue
from rulebook.starflight.checks import Against, Challenge, Method, Progress, Result
from rulebook.starflight.sheet import HouseRules, Rating, Sheet
from rulebook.value import Report
from ships.ledger.write import SYSTEM_DICE
from tabletop.checks import tasking
from tabletop.checks.characters import Case, Character, Plan, stored
from tabletop.checks.models import Stage, Task
from tabletop.checks.tasking import Move
from tabletop.checks.wording import duration
from tabletop.steps import take_step

STYLES = {Style.STARFLIGHT: "Starflight-style", Style.RPG: "RPG-style"}


class Starflight(Character[Sheet, Challenge, Progress, HouseRules]):
    SYSTEM = System.STARFLIGHT
    NAME = "Starflight"
    SHEET = Sheet
    PLAN = Plan[Challenge, Progress]
    HOUSE_RULES = HouseRules
    RESULT = Result
    UNTRIED = Progress()

    @property
    def style(self) -> str:
        return STYLES[self.sheet.style]

    @property
    def groups(self) -> list[Group]:
        return catalogue(self.sheet.style, self.rules.names)

    def rating(self, skill: str) -> Rating:
        return self.sheet.rating(skill, self.rules)

    def edited(self, changes: Sheet) -> Sheet:
        old = self.sheet
        style = changes.style if "style" in changes.model_fields_set else old.style
        return Sheet(style=style, scores=old.scores | changes.scores)

    def figures(self, sheet: Sheet) -> dict[Hashable, tuple[str, object]]:
        skills = (skill for group in catalogue(Style.RPG, self.rules.names) for skill in group.skills)
        return {Style: ("Stats", STYLES[sheet.style])} | {
            skill.key: (skill.name, sheet.score(skill.key)) for skill in skills
        }

    def skill_name(self, challenge: Challenge) -> str:
        return self.rules.name(challenge.skill)

    def terms(self, challenge: Challenge) -> str:
        against = {
            Against.DC: f"against DC {challenge.difficulty}",
            Against.OPPONENT: f"against an opponent's d% + {challenge.difficulty}",
            Against.IMPOSSIBLE: "at an impossible task",
        }
        parts = (
            f"{self.skill_name(challenge)} {against[challenge.against]}",
            challenge.circumstance and f"circumstances {signed(challenge.circumstance)}",
            challenge.minutes and duration(challenge.minutes),
            challenge.short_of_time and "short of time",
            not challenge.retries and "one attempt",
            not challenge.experience and "no experience",
        )
        return " · ".join(part for part in parts if part)

    def odds(self, challenge: Challenge, progress: Progress) -> list[checks.Odds]:
        return checks.odds(self.rating(challenge.skill), challenge)

    def stage(self, plan: Plan[Challenge, Progress]) -> Stage:
        return Stage(plan.progress.stage(plan.challenge))

    def task_moved(
        self, task: Task, before: Plan[Challenge, Progress], after: Plan[Challenge, Progress]
    ) -> None:
        if points := after.progress.gained - before.progress.gained:
            skill, old = after.challenge.skill, self.sheet
            new = old.plus(skill, points)
            line = Report(
                text="Experience gained" if points > 0 else "Experience taken back",
                working=f"{self.rules.name(skill)} {old.score(skill)} → {new.score(skill)}",
                good=points > 0 or None,
            )
            more = {"date": self.viewer.campaign.date, "task": task, "skill": skill, "points": points}
            take_step(self.viewer, self.row, stored(new), [line], before=None, **more)

    def edit_undone(self, step: int) -> None:
        sheet = self.sheet
        since = self.row.steps.filter(pk__gt=step).exclude(points=0)
        for skill, points in since.values_list("skill").annotate(Sum("points")):
            sheet = sheet.plus(skill, points)
        self.row.move_to(stored(sheet))


def attempt(
    viewer: Viewer,
    task: int,
    method: Method = Method.ROLL,
    faces: Sequence[int] = (),
    *,
    generator: Generator = SYSTEM_DICE,
) -> int:
    def change(case: Case[Starflight]) -> Move:
        challenge, own_dice = case.plan.challenge, int(method is Method.ROLL)
        if challenge.against is Against.OPPONENT and len(faces) > own_dice and not viewer.is_gm:
            raise PermissionDenied("Type only your own d%. The opponent's is rolled by the GM or the app.")
        rating = case.character.rating(challenge.skill)
        result = checks.attempt(rating, challenge, method, Dice(generator, faces))
        return Move(
            case.plan.but(progress=case.plan.progress.after(challenge, result)), _told(rating, result), result
        )

    return tasking.roll(viewer, Starflight, task, change, typed=bool(faces))


def withhold(viewer: Viewer, task: int) -> int:
    """Take back the point that a success earned, and let the success stand."""
    viewer.require(Role.GM)

    def change(case: Case[Starflight]) -> Move:
        return Move(
            case.plan.but(progress=case.plan.progress.withheld()), [Report(text="The point is withheld")]
        )

    return tasking.step(viewer, Starflight, task, change)


def _told(rating: Rating, result: Result) -> list[Report]:
    rolled = result.method is Method.ROLL
    notes = (
        "Success" if result.success else "Failure",
        not rolled and f"took {result.face}",
        result.needed is None and "no penalty",
        result.minutes and duration(result.minutes),
    )
    faces = (result.face if rolled else None, result.opponent_face)
    lines = [
        Report(
            text=" · ".join(note for note in notes if note),
            dice=tuple(face for face in faces if face is not None),
            working=result.working,
            good=result.success,
        )
    ]
    if result.gain:
        rise = f"{rating.skill.name} {rating.score} → {rating.score + result.gain}"
        lines.append(Report(text=f"Experience: {rise}, for a success by {checks.GAIN_MARGIN} or more"))
    return lines
