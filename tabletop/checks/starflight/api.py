from dataclasses import asdict
from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from campaigns.access import Viewer
from campaigns.api.schema import Faces, Input, Items
from rulebook.starflight.catalogue import Style
from rulebook.starflight.checks import Challenge, Method, Odds, Result
from rulebook.starflight.sheet import HouseRules, Sheet
from tabletop.api import game_viewer
from tabletop.checks import sheets, tasking
from tabletop.checks.characters import Brief
from tabletop.checks.models import TaskStep
from tabletop.checks.shapes import CheckStep, TaskSummary
from tabletop.checks.starflight import play
from tabletop.checks.starflight.play import Starflight

router = Router(tags=["Starflight checks"])
ROOT = "/{slug}/checks/starflight"
OFFICER = f"{ROOT}/officers/{{int:officer}}"
TASK = f"{ROOT}/tasks/{{int:task}}"


# The schema knows a model by its bare name, and each rulebook has a Sheet, a Challenge and so on.
class StarflightRules(HouseRules):
    pass


class StarflightChallenge(Challenge):
    pass


class StarflightResult(Result):
    pass


class StarflightEdit(Sheet):
    """A style or a score that is left out stays as it is."""


class StarflightBrief(Brief[StarflightChallenge]):
    pass


class StarflightAttempt(Input):
    method: Method = Method.ROLL
    dice: Faces = Field(
        [], description="Your own d%, 0 to 99, unless taking a number; then, from a GM, the opponent's."
    )


class StarflightSkill(BaseModel):
    key: str
    name: str
    stand_in: bool = Field(description="The name is this project's own, not the game's.")
    score: int


class StarflightGroup(StarflightSkill):
    modifier: int
    skills: list[StarflightSkill]


class StarflightSheet(BaseModel):
    officer: int
    style: Style
    groups: list[StarflightGroup]


class StarflightOdds(BaseModel):
    method: Method
    chance: float
    gain_chance: float
    minutes: int | None


class StarflightTask(TaskSummary):
    challenge: StarflightChallenge
    minutes: int
    gained: int
    odds: list[StarflightOdds]
    why_no_odds: str


class StarflightMoved(BaseModel):
    step: CheckStep
    result: StarflightResult | None
    task: StarflightTask


def _viewer(request: HttpRequest, slug: str) -> Viewer:
    return game_viewer(request, slug, Starflight.SYSTEM)


def _sheet(character: Starflight) -> StarflightSheet:
    sheet = character.sheet
    groups = [
        StarflightGroup(
            **asdict(group.term),
            score=sheet.group_score(group),
            modifier=sheet.modifier(group, character.rules),
            skills=[StarflightSkill(**asdict(skill), score=sheet.score(skill.key)) for skill in group.skills],
        )
        for group in character.groups
    ]
    return StarflightSheet(officer=character.officer.pk, style=sheet.style, groups=groups)


def _odds(odds: list[Odds]) -> list[StarflightOdds]:
    return [StarflightOdds.model_validate(each, from_attributes=True) for each in odds]


def _task(viewer: Viewer, task: int) -> StarflightTask:
    case = Starflight.case(viewer, task)
    progress, outlook = case.plan.progress, case.outlook
    return StarflightTask.of(
        case,
        challenge=dict(case.plan.challenge),
        minutes=progress.minutes,
        gained=progress.gained,
        odds=_odds(outlook.odds or []),
        why_no_odds=outlook.why_not,
    )


def _moved(viewer: Viewer, task: int, step: int) -> StarflightMoved:
    taken = TaskStep.objects.get(pk=step)
    return StarflightMoved(step=CheckStep.of(viewer, taken), result=taken.result, task=_task(viewer, task))


@router.get(f"{ROOT}/rules", response=StarflightRules, summary="The house rules")
def read_starflight_rules(request: HttpRequest, slug: str) -> Any:
    return dict(Starflight.house_rules(_viewer(request, slug)))


@router.put(f"{ROOT}/rules", response=StarflightRules, summary="Set the modifier's rule, and rename skills")
def set_starflight_rules(request: HttpRequest, slug: str, body: StarflightRules) -> StarflightRules:
    sheets.set_house_rules(_viewer(request, slug), Starflight, body)
    return body


@router.get(OFFICER, response=StarflightSheet, summary="A sheet, with its scores and modifiers")
def read_starflight_sheet(request: HttpRequest, slug: str, officer: int) -> StarflightSheet:
    return _sheet(Starflight.of(_viewer(request, slug), officer))


@router.patch(OFFICER, response=StarflightSheet, summary="Edit a sheet")
def edit_starflight_sheet(
    request: HttpRequest, slug: str, officer: int, body: StarflightEdit
) -> StarflightSheet:
    viewer = _viewer(request, slug)
    sheets.edit_sheet(viewer, Starflight, officer, body)
    return _sheet(Starflight.of(viewer, officer))


@router.post(
    f"{OFFICER}/odds", response=Items[StarflightOdds], summary="The odds of a check, without setting it"
)
def starflight_odds(request: HttpRequest, slug: str, officer: int, body: StarflightChallenge) -> Any:
    odds = _odds(Starflight.of(_viewer(request, slug), officer).odds(body, Starflight.UNTRIED))
    return {"items": odds, "count": len(odds)}


@router.post(f"{OFFICER}/tasks", response=StarflightTask, summary="Set a task")
def set_starflight_task(
    request: HttpRequest, slug: str, officer: int, body: StarflightBrief
) -> StarflightTask:
    viewer = _viewer(request, slug)
    return _task(viewer, tasking.set_task(viewer, Starflight, officer, body))


@router.get(TASK, response=StarflightTask, summary="A task, with the odds of its next attempt")
def read_starflight_task(request: HttpRequest, slug: str, task: int) -> StarflightTask:
    return _task(_viewer(request, slug), task)


@router.put(TASK, response=StarflightMoved, summary="Change a task's terms")
def change_starflight_task(
    request: HttpRequest, slug: str, task: int, body: StarflightBrief
) -> StarflightMoved:
    viewer = _viewer(request, slug)
    return _moved(viewer, task, tasking.change_task(viewer, Starflight, task, body))


@router.post(f"{TASK}/attempts", response=StarflightMoved, summary="Roll, or take 50 or 99")
def attempt_starflight_task(
    request: HttpRequest, slug: str, task: int, body: StarflightAttempt
) -> StarflightMoved:
    viewer = _viewer(request, slug)
    return _moved(viewer, task, play.attempt(viewer, task, body.method, body.dice))


@router.post(f"{TASK}/withhold", response=StarflightMoved, summary="Withhold the point that a success earned")
def withhold_point(request: HttpRequest, slug: str, task: int) -> StarflightMoved:
    viewer = _viewer(request, slug)
    return _moved(viewer, task, play.withhold(viewer, task))
