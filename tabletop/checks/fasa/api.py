from dataclasses import asdict
from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field, field_validator

from campaigns.access import Viewer
from campaigns.api.schema import Faces, Input, Items, Title
from rulebook.fasa.bands import HouseRules, TaskOutcome
from rulebook.fasa.sheet import Characteristic, Sheet
from rulebook.fasa.tasks import Challenge, Pace, Prospect
from tabletop.api import game_viewer
from tabletop.checks import sheets, tasking
from tabletop.checks.characters import Brief
from tabletop.checks.fasa import play
from tabletop.checks.fasa.play import Fasa
from tabletop.checks.models import TaskStep
from tabletop.checks.shapes import CheckStep, TaskSummary

router = Router(tags=["FASA checks"])
ROOT = "/{slug}/checks/fasa"
OFFICER = f"{ROOT}/officers/{{int:officer}}"
TASK = f"{ROOT}/tasks/{{int:task}}"


# The schema knows a model by its bare name, and each rulebook has a Sheet, a Challenge and so on.
class FasaRules(HouseRules):
    pass


class FasaChallenge(Challenge):
    pass


class FasaEdit(Sheet):
    """`characteristics` and `skills` are each replaced whole if given, and kept if left out."""


class FasaBrief(Brief[FasaChallenge]):
    pass


class FasaRoll(Input):
    dice: Faces = Field([], description="Your own d100, 1 to 100.")


class FasaAttempt(FasaRoll):
    pace: Pace = Field(Pace.USUAL, description="How many times the usual time the officer takes.")

    @field_validator("pace", mode="before")
    @classmethod
    def _number_or_text(cls, pace: Any) -> Any:
        return str(pace).removesuffix(".0") if isinstance(pace, int | float) else pace


class FasaInformation(Input):
    note: Title = ""


class FasaSkill(BaseModel):
    name: str
    rating: int
    group: str
    time: float | None = Field(description="What multiplies a professional's time; null is the GM's call.")


class FasaSheet(BaseModel):
    officer: int
    characteristics: dict[Characteristic, int]
    skills: list[FasaSkill]


class FasaBand(BaseModel):
    outcome: TaskOutcome
    first: int
    last: int


class FasaOdds(BaseModel):
    pace: Pace
    gray: int
    bonus: int
    chance: float
    minutes: float | None
    bands: list[FasaBand] = Field(description="The faces of the d100 that give each outcome.")


class FasaResult(BaseModel):
    face: int
    roll: int
    outcome: TaskOutcome
    bands: list[FasaBand]
    minutes: float | None
    working: str


class FasaTask(TaskSummary):
    challenge: FasaChallenge
    setbacks: int
    minutes: float
    lucky: bool | None
    odds: list[FasaOdds]
    why_no_odds: str


class FasaMoved(BaseModel):
    step: CheckStep
    result: FasaResult | None
    task: FasaTask


def _viewer(request: HttpRequest, slug: str) -> Viewer:
    return game_viewer(request, slug, Fasa.SYSTEM)


def _sheet(character: Fasa) -> FasaSheet:
    skills = [FasaSkill(**dict(skill), **asdict(grade)) for skill, grade in character.skills]
    return FasaSheet(
        officer=character.officer.pk, characteristics=character.sheet.characteristics, skills=skills
    )


def _odds(odds: dict[Pace, Prospect]) -> list[FasaOdds]:
    return [
        FasaOdds(
            pace=pace,
            gray=ahead.gray,
            bonus=ahead.bonus,
            chance=float(ahead.chance),
            minutes=None if ahead.minutes is None else float(ahead.minutes),
            bands=[FasaBand(**dict(band)) for band in ahead.bands],
        )
        for pace, ahead in odds.items()
    ]


def _task(viewer: Viewer, task: int) -> FasaTask:
    case = Fasa.case(viewer, task)
    outlook = case.outlook
    return FasaTask.of(
        case,
        challenge=dict(case.plan.challenge),
        odds=_odds(outlook.odds or {}),
        why_no_odds=outlook.why_not,
        **case.plan.progress.model_dump(exclude={"stage"}),
    )


def _moved(viewer: Viewer, task: int, step: int) -> FasaMoved:
    taken = TaskStep.objects.get(pk=step)
    return FasaMoved(step=CheckStep.of(viewer, taken), result=taken.result, task=_task(viewer, task))


@router.get(f"{ROOT}/rules", response=FasaRules, summary="The house rules")
def read_fasa_rules(request: HttpRequest, slug: str) -> Any:
    return dict(Fasa.house_rules(_viewer(request, slug)))


@router.put(f"{ROOT}/rules", response=FasaRules, summary="Set how much of the Success band is complete")
def set_fasa_rules(request: HttpRequest, slug: str, body: FasaRules) -> FasaRules:
    sheets.set_house_rules(_viewer(request, slug), Fasa, body)
    return body


@router.get(OFFICER, response=FasaSheet, summary="A sheet, with each skill's proficiency group")
def read_fasa_sheet(request: HttpRequest, slug: str, officer: int) -> FasaSheet:
    return _sheet(Fasa.of(_viewer(request, slug), officer))


@router.patch(OFFICER, response=FasaSheet, summary="Edit a sheet")
def edit_fasa_sheet(request: HttpRequest, slug: str, officer: int, body: FasaEdit) -> FasaSheet:
    viewer = _viewer(request, slug)
    sheets.edit_sheet(viewer, Fasa, officer, body)
    return _sheet(Fasa.of(viewer, officer))


@router.post(f"{OFFICER}/odds", response=Items[FasaOdds], summary="The bands of a task, without setting it")
def fasa_odds(request: HttpRequest, slug: str, officer: int, body: FasaChallenge) -> Any:
    odds = _odds(Fasa.of(_viewer(request, slug), officer).odds(body, Fasa.UNTRIED))
    return {"items": odds, "count": len(odds)}


@router.post(f"{OFFICER}/tasks", response=FasaTask, summary="Set a task")
def set_fasa_task(request: HttpRequest, slug: str, officer: int, body: FasaBrief) -> FasaTask:
    viewer = _viewer(request, slug)
    return _task(viewer, tasking.set_task(viewer, Fasa, officer, body))


@router.get(TASK, response=FasaTask, summary="A task, with the bands of its next attempt")
def read_fasa_task(request: HttpRequest, slug: str, task: int) -> FasaTask:
    return _task(_viewer(request, slug), task)


@router.put(TASK, response=FasaMoved, summary="Change a task's terms")
def change_fasa_task(request: HttpRequest, slug: str, task: int, body: FasaBrief) -> FasaMoved:
    viewer = _viewer(request, slug)
    return _moved(viewer, task, tasking.change_task(viewer, Fasa, task, body))


@router.post(f"{TASK}/attempts", response=FasaMoved, summary="Roll an attempt")
def attempt_fasa_task(request: HttpRequest, slug: str, task: int, body: FasaAttempt) -> FasaMoved:
    viewer = _viewer(request, slug)
    return _moved(viewer, task, play.attempt(viewer, task, body.pace, body.dice))


@router.post(f"{TASK}/luck", response=FasaMoved, summary="Roll Luck after a possible disaster")
def roll_luck(request: HttpRequest, slug: str, task: int, body: FasaRoll) -> FasaMoved:
    viewer = _viewer(request, slug)
    return _moved(viewer, task, play.roll_luck(viewer, task, body.dice))


@router.post(f"{TASK}/information", response=FasaMoved, summary="Reopen a task with new information")
def record_information(request: HttpRequest, slug: str, task: int, body: FasaInformation) -> FasaMoved:
    viewer = _viewer(request, slug)
    return _moved(viewer, task, play.record_information(viewer, task, body.note))
