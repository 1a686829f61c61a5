"""A game whose state is one JSON value, and its log. Each step keeps the state before it, for undo."""

from typing import TYPE_CHECKING, Any

from django.db import models
from django.http import HttpRequest

from campaigns.access import Viewer
from campaigns.models import Role
from rulebook.refusal import Refusal


class Tracked(models.Model):
    state = models.JSONField()
    version = models.PositiveIntegerField(default=0)
    """Counts every change, undos included, so that an open page can tell when it is out of date."""

    if TYPE_CHECKING:
        steps: models.Manager[Any]

    class Meta:
        abstract = True

    def move_to(self, state: Any) -> None:
        self.state = state
        self.version += 1
        self.save()


class Step(models.Model):
    """A subclass adds a foreign key to its game, with the related name `steps`."""

    author = models.CharField(max_length=150)
    created = models.DateTimeField(auto_now_add=True)
    lines = models.JSONField()
    typed = models.BooleanField(default=False)
    before = models.JSONField(null=True)
    """Empty for a step that cannot be undone."""
    undone_by = models.CharField(max_length=150, blank=True)

    class Meta:
        abstract = True


def take_step(viewer: Viewer, game: Tracked, state: Any, lines: list[Any], **more: Any) -> int:
    """Call it under the campaign's lock. Returns the step's id."""
    told = [line.model_dump(mode="json") for line in lines]
    step = game.steps.create(**{"author": viewer.name, "lines": told, "before": game.state, **more})
    game.move_to(state)
    return int(step.pk)


def undoable(game: Tracked) -> int | None:
    """The id of the step that an undo would take back."""
    steps = game.steps.filter(undone_by="", before__isnull=False).order_by("-pk")
    return next(map(int, steps.values_list("pk", flat=True)[:1]), None)


def undo_step(viewer: Viewer, game: Tracked, expected: int | None) -> Any:
    """Strike out the last step and return it. `expected` keeps an old page from undoing a newer one."""
    viewer.require(Role.GM)
    last = undoable(game)
    if last is None:
        raise Refusal("There is nothing to undo.")
    if expected not in (None, last):
        raise Refusal("That is no longer the last step. Check the log, then undo again.")
    step = game.steps.get(pk=last)
    step.undone_by = viewer.name
    step.save(update_fields=["undone_by"])
    game.move_to(step.before)
    return step


def up_to_date(request: HttpRequest, version: int | str) -> bool:
    """Whether a page that polls with `?since=` already shows this version."""
    return request.GET.get("since") == str(version)
