"""Forms for many ships at once. Each starts from the roster's selection, a task force, or a search."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns import limits
from campaigns.access import Viewer
from rulebook.refusal import Refusal
from ships import groups, selection
from ships.forms.base import HeadedForm, LedgerForm
from ships.forms.picker import ShipsField
from ships.forms.service import ReplacementsForm
from ships.ledger.posting import Posting
from ships.muster import Muster
from ships.orders.base import Order
from ships.orders.crew import Replacements
from ships.orders.service import Shakedown

NEW = "new"


def picked(request: HttpRequest, viewer: Viewer) -> list[int]:
    """The request's `ships`, and those in service in the task force that is its `add_force`."""
    asked = request.POST if request.method == "POST" else request.GET
    try:
        ships: list[int] = ShipsField(viewer, required=False).clean(asked.getlist("ships"))
        force = forms.IntegerField(min_value=1, max_value=2**63 - 1, required=False).clean(
            asked.get("add_force")
        )
    except forms.ValidationError as error:
        raise Refusal(error.messages[0]) from error
    return list(dict.fromkeys([*ships, *(selection.serving_in(viewer, force) if force else ())]))


class SelectionForm(LedgerForm):
    """A POST whose action is `start` only fills in the ships, which are too many for an address."""

    def __init__(self, request: HttpRequest, viewer: Viewer) -> None:
        starting = request.method != "POST" or request.POST.get("action") == "start"
        options = {"data": None, "initial": {"ships": picked(request, viewer)}} if starting else {}
        super().__init__(request, viewer, **options)
        self.fields["ships"] = ShipsField(viewer, label="Ships")
        self.task_forces = list(viewer.campaign.task_forces.values_list("pk", "name"))

    def valid(self, name: str) -> Any:
        """One field's cleaned value, whatever is wrong with the others."""
        return getattr(self, "cleaned_data", {}).get(name)


class BulkForm(SelectionForm, HeadedForm):
    """One order for each ship, as one record."""

    PREVIEW = "ships/_selection_preview.html"

    def order(self, ship: int) -> Order:
        raise NotImplementedError

    def obstacle(self, muster: Muster, ship: int) -> str:
        return muster.obstacle(ship, self.order(ship))

    def posting(self) -> Posting:
        return Posting.of([self.order(ship) for ship in self.cleaned_data["ships"]], **self.heading())

    @cached_property
    def ineligible(self) -> dict[int, str]:
        """Once the ledger has refused a ship: every ship that cannot take part, with her name and why."""
        ships, refused = self.valid("ships"), getattr(self.refusal, "context", {}).get("ship")
        if refused is None:
            return {}
        muster = Muster(self.viewer, ships, self.valid("date"))
        reasons = {ship: reason for ship in ships if (reason := self.obstacle(muster, ship))}
        labels = ShipsField(self.viewer).chosen(list(reasons))
        found = {ship: f"{labels[ship]}: {reason}" for ship, reason in reasons.items()}
        # A later entry can be in the way too, which only the ledger sees.
        blocked_later = "entry" in getattr(self.refusal, "context", {}) and refused in ships
        return found | ({refused: str(self.refusal)} if blocked_later else {})


class BulkShakedownForm(BulkForm):
    HEADING = "Shakedowns"
    INTRO = "Each ship gains a point in both skills, once for each commissioning."

    def order(self, ship: int) -> Order:
        return Shakedown(ship=ship)


class BulkReplacementsForm(BulkForm):
    HEADING = "Replacements"
    INTRO = "Each ship's newcomers roll their own skill on her faction's table, unless you enter one for all."
    SUBMIT = ReplacementsForm.SUBMIT
    DICE = "19 4 27 (ship by ship)"
    WHEN = ReplacementsForm.WHEN

    count = ReplacementsForm.base_fields["count"]
    skill = ReplacementsForm.base_fields["skill"]

    def add_fields(self) -> None:
        self.fields["count"].label = "How many for each ship"

    def order(self, ship: int) -> Order:
        return Replacements(ship=ship, **self.given("count", "skill"))


class AssignForm(SelectionForm):
    HEADING = "Assign to a task force"
    INTRO = "A ship is in one task force at a time, so she leaves any other."
    SUBMIT = "Assign"
    WHEN = {"name": f"task_force={NEW}"}

    task_force = forms.ChoiceField(label="Move them to", required=False)
    name = forms.CharField(label="Its name", max_length=limits.NAME)

    def __init__(self, request: HttpRequest, viewer: Viewer) -> None:
        super().__init__(request, viewer)
        choices = [(NEW, "A new task force…"), *self.task_forces, ("", "No task force")]
        self.fields["task_force"].choices = choices  # type: ignore[attr-defined]
        self.initial["task_force"] = request.GET.get("task_force", NEW)

    def write(self, *, previewed: bool) -> int:
        choice = self.cleaned_data["task_force"]
        force = groups.TaskForceIn(name=self.valid("name")) if choice == NEW else int(choice or 0) or None
        return groups.assign(self.viewer, self.cleaned_data["ships"], force)
