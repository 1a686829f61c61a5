"""What the two systems have in common: an officer with a sheet, and the tasks that they are set."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.access import Viewer
from campaigns.api.schema import Title
from campaigns.models import System
from campaigns.prepared import Prepared, Slot
from rulebook.refusal import Refusal
from rulebook.value import Value
from ships.models import Officer
from ships.scope import get_officer
from tabletop.checks import scope
from tabletop.checks.models import WAITING, HouseRule, Sheet, SheetStep, Stage, Task, TaskStep

S = TypeVar("S", bound=Value)
C = TypeVar("C", bound=Value)
P = TypeVar("P", bound=Value)
H = TypeVar("H", bound=Value)


class Brief(Value, Generic[C]):
    """What the GM sets."""

    title: Title = ""
    challenge: C


class Plan(Brief[C], Generic[C, P]):
    """A task's whole state."""

    progress: P
    closed: bool = False


@Prepared
def _house_rules() -> QuerySet[HouseRule, Any]:
    return HouseRule.objects.filter(campaign=Slot("campaign"), system=Slot("system")).values_list("rules")


@Prepared
def _sheet() -> QuerySet[Sheet]:
    return Sheet.objects.filter(officer=Slot("officer"), system=Slot("system"))


class Character(ABC, Generic[S, C, P, H]):
    """An officer under one system. Until something is saved, their sheet is blank and has no row."""

    SYSTEM: ClassVar[System]
    NAME: ClassVar[str]
    SHEET: type[S]
    PLAN: type[Plan[C, P]]
    HOUSE_RULES: type[H]
    RESULT: ClassVar[type[Value]]
    UNTRIED: P

    def __init__(self, viewer: Viewer, row: Sheet, rules: H) -> None:
        self.viewer, self.row, self.rules = viewer, row, rules
        self.officer: Officer = row.officer

    @classmethod
    def of(cls, viewer: Viewer, officer: int) -> Self:
        rules, found = cls.house_rules(viewer), get_officer(viewer, officer)
        rows = _sheet.objects(officer=found.pk, system=cls.SYSTEM.value)
        row = rows[0] if rows else Sheet(campaign=viewer.campaign, system=cls.SYSTEM, state={})
        row.officer = found
        return cls(viewer, row, rules)

    @classmethod
    def case(cls, viewer: Viewer, task: int) -> "Case[Self]":
        found = get_object_or_404(scope.visible_tasks(viewer), pk=task, sheet__system=cls.SYSTEM)
        return Case(cls(viewer, found.sheet, cls.house_rules(viewer)), found)

    @classmethod
    def house_rules(cls, viewer: Viewer) -> H:
        viewer.require_system(cls.SYSTEM)
        own = _house_rules.rows(campaign=viewer.campaign.pk, system=cls.SYSTEM.value)
        return cls.HOUSE_RULES.model_validate(own[0][0] if own else {})

    @property
    def sheet(self) -> S:
        return self.SHEET.model_validate(self.row.state)

    @property
    def is_mine(self) -> bool:
        viewer = self.viewer
        return (
            viewer.role is not None and viewer.user is not None and self.officer.player_id == viewer.user.pk
        )

    @property
    def stamp(self) -> str:
        """Changes when a task's page is out of date."""
        return f"{self.row.version}-{self.may_roll:d}"

    @property
    def may_roll(self) -> bool:
        return self.viewer.is_gm or self.is_mine

    @property
    def log(self) -> QuerySet[SheetStep]:
        return SheetStep.objects.filter(sheet=self.row.pk or 0).defer("before").order_by("-pk")

    def cases(self, most: int) -> "list[Case[Self]]":
        """Their tasks, with those still waiting first."""
        tasks = Task.objects.filter(sheet=self.row.pk or 0).alias(waiting=Q(stage__in=WAITING))
        return [Case(self, task) for task in tasks.order_by("-waiting", "-pk")[:most]]

    def url(self, page: str = "sheet") -> str:
        return self.viewer.url(f"{self.SYSTEM}-{page}", self.officer.pk)

    @abstractmethod
    def edited(self, changes: S) -> S:
        """The sheet with whatever `changes` names."""

    @abstractmethod
    def figures(self, sheet: S) -> dict[Hashable, tuple[str, object]]:
        """Each name and value on a sheet, for the log to compare."""

    @abstractmethod
    def skill_name(self, challenge: C) -> str: ...

    @abstractmethod
    def terms(self, challenge: C) -> str:
        """A challenge in words."""

    @abstractmethod
    def odds(self, challenge: C, progress: P) -> Any:
        """For the next attempt. Refuses a challenge that the sheet has no figures for."""

    @abstractmethod
    def stage(self, plan: Plan[C, P]) -> Stage: ...

    def task_moved(self, task: Task, before: Plan[C, P], after: Plan[C, P]) -> None:
        """Carry a task's step, or its undo, over to the sheet."""

    def edit_undone(self, step: int) -> None:
        """Put back what tasks have added to the sheet since that edit."""


AnyCharacter = Character[Any, Any, Any, Any]
K = TypeVar("K", bound=AnyCharacter)


class Outlook(NamedTuple):
    """The odds of the next attempt, or why there are none."""

    odds: Any = None
    why_not: str = ""


class Case(Generic[K]):
    """A task, as it was when it was read, with the officer whose task it is."""

    def __init__(self, character: K, task: Task) -> None:
        self.character, self.task = character, task
        self.plan: Plan[Any, Any] = character.PLAN.model_validate(task.state)

    @property
    def title(self) -> str:
        return self.plan.title or f"{self.character.skill_name(self.plan.challenge)} check"

    @cached_property
    def terms(self) -> str:
        return self.character.terms(self.plan.challenge)

    @property
    def outlook(self) -> Outlook:
        """An edit may have taken an open task's skill off the sheet."""
        if self.task.stage != Stage.OPEN:
            return Outlook()
        try:
            return Outlook(self.character.odds(self.plan.challenge, self.plan.progress))
        except Refusal as refusal:
            return Outlook(why_not=str(refusal))

    @property
    def log(self) -> QuerySet[TaskStep]:
        return TaskStep.objects.filter(task=self.task).defer("before").order_by("-pk")

    def url(self, page: str = "task") -> str:
        return self.character.viewer.url(f"{self.character.SYSTEM}-{page}", self.task.pk)


def stored(value: Value) -> dict[str, Any]:
    return value.model_dump(mode="json")
