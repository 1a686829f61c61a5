"""FASA tasks: attempts, new information and Luck."""

from collections.abc import Hashable, Sequence
from fractions import Fraction

from campaigns.access import Viewer
from campaigns.models import Role, System
from campaigns.wording import signed
from rulebook.dice import Dice, Generator
from rulebook.fasa import tasks
from rulebook.fasa.bands import HouseRules
from rulebook.fasa.proficiency import Proficiency, proficiency
from rulebook.fasa.sheet import Characteristic, RatedSkill, Sheet
from rulebook.fasa.tasks import Challenge, Pace, Progress, Prospect
from rulebook.value import Report
from ships.ledger.write import SYSTEM_DICE
from tabletop.checks import tasking
from tabletop.checks.characters import Case, Character, Plan
from tabletop.checks.models import Stage
from tabletop.checks.tasking import Move
from tabletop.checks.wording import duration


class Fasa(Character[Sheet, Challenge, Progress, HouseRules]):
    SYSTEM = System.FASA
    NAME = "FASA"
    SHEET = Sheet
    PLAN = Plan[Challenge, Progress]
    HOUSE_RULES = HouseRules
    RESULT = tasks.Result
    UNTRIED = Progress()

    @property
    def characteristics(self) -> dict[Characteristic, int | None]:
        scores = self.sheet.characteristics
        return {each: scores.get(each) for each in Characteristic}

    @property
    def skills(self) -> list[tuple[RatedSkill, Proficiency]]:
        in_order = sorted(self.sheet.skills, key=lambda skill: skill.name.casefold())
        return [(skill, proficiency(skill.rating)) for skill in in_order]

    @property
    def luck_chance(self) -> Fraction | None:
        return tasks.luck_chance(self.sheet) if Characteristic.LUCK in self.sheet.characteristics else None

    def edited(self, changes: Sheet) -> Sheet:
        return self.sheet.but(**{part: getattr(changes, part) for part in changes.model_fields_set})

    def figures(self, sheet: Sheet) -> dict[Hashable, tuple[str, object]]:
        return {
            (Characteristic, each): (each.title(), score) for each, score in sheet.characteristics.items()
        } | {skill.name: (skill.name, skill.rating) for skill in sheet.skills}

    def skill_name(self, challenge: Challenge) -> str:
        return challenge.skill

    def terms(self, challenge: Challenge) -> str:
        parts = (
            f"{challenge.skill} with {challenge.characteristic.title()}",
            f"{challenge.system} rating system",
            challenge.modifier and f"modifier {signed(challenge.modifier)}",
            challenge.minutes and f"{duration(challenge.minutes)} for a professional",
            challenge.time_by_average and "proficiency by the average",
        )
        return " · ".join(part for part in parts if part)

    def odds(self, challenge: Challenge, progress: Progress) -> dict[Pace, Prospect]:
        sheet = self.sheet
        return {pace: tasks.prospect(sheet, challenge, progress, pace, self.rules) for pace in Pace}

    def stage(self, plan: Plan[Challenge, Progress]) -> Stage:
        return Stage(plan.progress.stage)


def attempt(
    viewer: Viewer,
    task: int,
    pace: Pace = Pace.USUAL,
    faces: Sequence[int] = (),
    *,
    generator: Generator = SYSTEM_DICE,
) -> int:
    def change(case: Case[Fasa]) -> Move:
        ahead = case.character.odds(case.plan.challenge, case.plan.progress)[pace]
        progress, result = tasks.attempt(ahead, case.plan.progress, Dice(generator, faces))
        notes = (
            result.outcome.label,
            pace is not Pace.USUAL and f"{pace}× the time",
            result.minutes and duration(result.minutes),
        )
        line = Report(
            text=" · ".join(note for note in notes if note),
            dice=(result.face,),
            working=result.working,
            good=result.outcome.succeeded,
        )
        return Move(case.plan.but(progress=progress), [line], result)

    return tasking.roll(viewer, Fasa, task, change, typed=bool(faces))


def roll_luck(
    viewer: Viewer, task: int, faces: Sequence[int] = (), *, generator: Generator = SYSTEM_DICE
) -> int:
    def change(case: Case[Fasa]) -> Move:
        sheet = case.character.sheet
        progress, face = tasks.roll_luck(sheet, case.plan.progress, Dice(generator, faces))
        line = Report(
            text="Lucky: the milder outcome" if progress.lucky else "Unlucky: the worse outcome",
            dice=(face,),
            working=f"{face} against Luck {sheet.characteristic(Characteristic.LUCK)}",
            good=progress.lucky,
        )
        return Move(case.plan.but(progress=progress), [line])

    return tasking.roll(viewer, Fasa, task, change, typed=bool(faces))


def record_information(viewer: Viewer, task: int, note: str) -> int:
    """Reopen a task that is locked, barely done or ended in a possible disaster."""
    viewer.require(Role.GM)

    def change(case: Case[Fasa]) -> Move:
        line = Report(text="New information", working=note)
        return Move(case.plan.but(progress=tasks.new_information(case.plan.progress)), [line])

    return tasking.step(viewer, Fasa, task, change)
