import datetime

from django.db import models

from campaigns import limits
from campaigns.models import Campaign
from rulebook.starfleet.targets import Level
from ships.models import Kind, Record, Ship


class TableEvent(models.Model):
    """One line of the GM's weighted table, from which Events are drawn."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="table_events")
    title = models.CharField(max_length=limits.TITLE)
    level = models.CharField(max_length=11, choices=[(level.value, level.title()) for level in Level])
    modifier = models.SmallIntegerField(default=0)
    weight = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


class Turn(models.Model):
    """A draft until it is published, and again whenever its record is voided."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="turns")
    title = models.CharField(max_length=limits.TITLE, blank=True)
    date = models.DateField()
    story = models.TextField(blank=True)
    link = models.CharField(max_length=limits.LINK, blank=True)
    record = models.OneToOneField(Record, models.SET_NULL, null=True, related_name="turn")
    """The first version of the record that it was last published as."""

    def __str__(self) -> str:
        return self.title or Kind.TURN.label


class Row(models.Model):
    """One ship's Event in a draft."""

    ARCHIVE_IDS = ("inputs", "dice")

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="rows", db_index=False)
    number = models.PositiveIntegerField()
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    title = models.CharField(max_length=limits.TITLE, blank=True)
    date = models.DateField(null=True)
    """Empty for the turn's own."""
    story = models.TextField(blank=True)
    inputs = models.JSONField(default=dict)
    """The Event's order, as an entry holds it."""
    drawn = models.BooleanField(default=False)
    handed = models.BooleanField(default=False)
    aside = models.BooleanField(default=False)
    """Taken out after it was rolled. It stays, so that its dice do."""

    dice = models.JSONField(null=True)
    """Every roll ever made for the row, whether or not it is used now."""
    roll = models.PositiveSmallIntegerField(null=True)
    target = models.SmallIntegerField(null=True)
    """The target when the row was rolled or last edited, by which a later change is noticed."""
    rolled_by = models.CharField(max_length=150, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["turn", "number"], name="one_row_per_number")]
        indexes = [models.Index(fields=["ship"], condition=models.Q(handed=True), name="row_handed")]

    def __str__(self) -> str:
        return f"Row {self.number}, {self.ship.label}"

    @property
    def day(self) -> datetime.date:
        return self.date or self.turn.date

    @property
    def rolled(self) -> bool:
        return self.roll is not None
