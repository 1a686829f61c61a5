from django.db import models

from campaigns.models import Campaign, System
from rulebook.starflight.sheet import LONGEST_NAME
from ships.models import Officer
from tabletop import steps

SYSTEMS = (System.STARFLIGHT, System.FASA)
_CHOICES = [(system.value, system.label) for system in SYSTEMS]


class HouseRule(models.Model):
    """A campaign's own `HouseRules` for one system. Without this row it has the default ones."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    system = models.CharField(max_length=10, choices=_CHOICES)
    rules = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "system"], name="one_rule_per_system")]

    def __str__(self) -> str:
        return f"House rules for {self.get_system_display()}"


class Sheet(steps.Tracked):
    """An officer under one system. Its state is that rulebook's `Sheet`. Its tasks raise its version too."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    officer = models.ForeignKey(Officer, models.PROTECT, related_name="+", db_index=False)
    system = models.CharField(max_length=10, choices=_CHOICES)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["officer", "system"], name="one_sheet_per_system")]

    def __str__(self) -> str:
        return f"{self.officer} in {self.get_system_display()}"


class Stage(models.TextChoices):
    """The stages of both rulebooks, and that of a task that the GM has put away."""

    OPEN = "open"
    DONE = "done"
    BARELY_DONE = "barely_done", "Barely done"
    FAILED = "failed"
    LOCKED = "locked"
    DISASTER = "disaster", "Possible disaster"
    CLOSED = "closed"


WAITING = (Stage.OPEN, Stage.LOCKED, Stage.DISASTER)


class Task(steps.Tracked):
    """Something that the GM has set an officer. Its state is a `Plan`."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="tasks")
    stage = models.CharField(max_length=11, choices=Stage, default=Stage.OPEN)
    """Follows from the state, and is kept here for lists to sort on."""

    def __str__(self) -> str:
        return f"Task {self.pk}"


class SheetStep(steps.Step):
    """An edit; or experience from a task, which only that task can undo."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="steps")
    date = models.DateField()
    task = models.ForeignKey(Task, models.CASCADE, null=True, related_name="+")
    skill = models.CharField(max_length=LONGEST_NAME, blank=True)
    points = models.SmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Step {self.pk} of {self.sheet}"


class TaskStep(steps.Step):
    task = models.ForeignKey(Task, models.CASCADE, related_name="steps")
    date = models.DateField()
    result = models.JSONField(null=True)
    """The rulebook's `Result`, if the step is an attempt."""

    def __str__(self) -> str:
        return f"Step {self.pk} of {self.task}"
