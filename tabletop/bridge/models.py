from typing import Any

from django.db import models

from campaigns import limits
from campaigns.models import Campaign
from campaigns.web import request_key
from ships.models import Officer, Record, Ship
from tabletop import steps


class ClassSheet(models.Model):
    """The combat sheet of every ship of one class, and of quick NPC ships built from it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="class_sheets")
    name = models.CharField(max_length=limits.NAME)
    figures = models.JSONField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_sheet_per_class")]

    def __str__(self) -> str:
        return self.name


class ShipSheet(models.Model):
    """What is particular to one ship: her unrepaired damage, and any figures that are not her class's."""

    ship = models.OneToOneField(Ship, models.CASCADE, related_name="bridge_sheet")
    figures = models.JSONField(default=dict)
    damage = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Combat sheet of {self.ship}"


class OfficerSheet(models.Model):
    officer = models.OneToOneField(Officer, models.CASCADE, related_name="bridge_sheet")
    profile = models.JSONField()
    pc = models.BooleanField(default=False)
    """A player character, even with no account to play them from."""
    fallen = models.BooleanField(default=False)
    """Killed in a combat. The ledger records only the deaths of commanders."""

    def __str__(self) -> str:
        return f"Traits of {self.officer}"


class Engagement(steps.Tracked):
    """One bridge combat. Its state knows ships and officers only by the keys of its links."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="engagements")
    title = models.CharField(max_length=limits.TITLE)
    date = models.DateField()
    round = models.PositiveIntegerField(default=0)
    public = models.BooleanField(default=False)
    """Under way, with a ship in plain sight: those who have no officer in it may watch."""
    stamp = models.CharField(max_length=32)
    """Changes with every write. Only those who have seen this state know it."""
    closed = models.BooleanField(default=False)
    record = models.ForeignKey(Record, models.PROTECT, null=True, blank=True, related_name="+")
    repeats = models.ForeignKey(Record, models.PROTECT, null=True, blank=True, related_name="+")
    """Its first Fleet Battle, once that has been voided and the combat reopened."""

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **options: Any) -> None:
        self.stamp, self.round = request_key(), self.state["round"]
        self.public = self.round > 0 and not all(ship["hidden"] for ship in self.state["ships"])
        super().save(*args, **options)


class Step(steps.Step):
    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="steps", db_index=False)

    class Meta:
        indexes = [models.Index(fields=["engagement", "id"], name="bridge_log")]

    def __str__(self) -> str:
        return f"A step of {self.engagement}"


class ShipLink(models.Model):
    """The fleet ship behind a key. A link outlives an undo, so the state says whether she is really there."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="ship_links")
    key = models.CharField(max_length=20)
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    disguised = models.BooleanField(default=False)
    """She was a hidden ship when she joined, so the combat never uses her name."""
    damage = models.JSONField(default=dict)
    """What her sheet carried before the combat closed, for reopening it."""

    def __str__(self) -> str:
        return self.key


class OfficerLink(models.Model):
    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="officer_links")
    key = models.CharField(max_length=20)
    officer = models.ForeignKey(Officer, models.CASCADE, related_name="+")
    buried = models.BooleanField(default=False)
    """Closing the combat marked them as fallen, and took them from `position` in the chain of command."""
    position = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return self.key
