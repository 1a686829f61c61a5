"""The forms that both systems share, or build on."""

from collections.abc import Callable
from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest

from campaigns import limits
from campaigns.fields import NumberField
from rulebook.refusal import Refusal
from rulebook.value import Value
from tabletop.checks import sheets, tasking
from tabletop.checks.characters import AnyCharacter, Brief, Case, Outlook
from tabletop.forms import GameForm


class RulesForm(GameForm):
    TEMPLATE: ClassVar[str] = "tabletop/form.html"

    def __init__(self, request: HttpRequest, kind: type[AnyCharacter]) -> None:
        super().__init__(request)
        self.kind, self.current = kind, kind.house_rules(self.viewer)
        self.initial = self.current.model_dump()

    def rules(self) -> Value:
        raise NotImplementedError

    def write(self) -> int:
        sheets.set_house_rules(self.viewer, self.kind, self.rules())
        return 0


class SheetForm(GameForm):
    TEMPLATE: ClassVar[str]

    def __init__(self, request: HttpRequest, character: AnyCharacter) -> None:
        super().__init__(request)
        self.character = character

    def changes(self) -> Value:
        raise NotImplementedError

    def write(self) -> int:
        return sheets.edit_sheet(self.viewer, type(self.character), self.character.officer.pk, self.changes())


class UndoEditForm(GameForm):
    step = NumberField(1, 2**63 - 1)

    def __init__(self, request: HttpRequest, kind: type[AnyCharacter], officer: int, **options: Any) -> None:
        super().__init__(request, **options)
        self.kind, self.officer = kind, officer

    def write(self) -> int:
        return sheets.undo_edit(self.viewer, self.kind, self.officer, self.cleaned_data["step"])


class TaskForm(GameForm):
    """Sets a task; or, given its case, changes one."""

    title = forms.CharField(label="What is to be done (optional)", max_length=limits.TITLE, required=False)
    skill = forms.ChoiceField()

    def __init__(
        self, request: HttpRequest, character: AnyCharacter, case: Case[AnyCharacter] | None = None
    ) -> None:
        super().__init__(request)
        self.character, self.case = character, case
        self.progress = case.plan.progress if case else character.UNTRIED
        self.offer("skill", [("", "Choose a skill"), *self.skills()])
        self.initial = {"skill": request.GET.get("skill")}
        if case:
            self.initial = {"title": case.plan.title, **self.fields_of(case.plan.challenge)}

    def skills(self) -> list[tuple[str, str]]:
        raise NotImplementedError

    def challenge(self) -> Value:
        raise NotImplementedError

    def fields_of(self, challenge: Any) -> dict[str, Any]:
        return dict(challenge.model_dump(mode="json"))

    def preview(self) -> Outlook:
        """The odds of what the form holds, or else what it still needs."""
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            label = self[name].label
            return Outlook(
                why_not=f"{label}: {errors[0]}" if self[name].value() else f"Still needed: {label}"
            )
        with self.refusals():
            return Outlook(self.character.odds(self.challenge(), self.progress))
        return Outlook(why_not=str(self.refusal))

    def write(self) -> int:
        kind = type(self.character)
        brief = Brief[Any](title=self.cleaned_data["title"], challenge=self.challenge())
        if not self.case:
            return tasking.set_task(self.viewer, kind, self.character.officer.pk, brief)
        tasking.change_task(self.viewer, kind, self.case.task.pk, brief)
        return self.case.task.pk


class MoveForm(GameForm):
    """Whichever of a task page's buttons was pressed."""

    do = forms.CharField()
    step = NumberField(1, 2**63 - 1, required=False)

    def __init__(self, request: HttpRequest, kind: type[AnyCharacter], task: int, **options: Any) -> None:
        super().__init__(request, **options)
        self.kind, self.task = kind, task

    def moves(self) -> dict[str, Callable[[], int]]:
        return {
            "close": lambda: tasking.close_task(self.viewer, self.kind, self.task),
            "undo": lambda: tasking.undo(self.viewer, self.kind, self.task, self.cleaned_data["step"]),
        }

    def write(self) -> int:
        if not (move := self.moves().get(self.cleaned_data["do"])):
            raise Refusal("That is not something that can be done to this task.")
        return move()
