from django.db import models

from campaigns import limits
from campaigns.models import Campaign, User
from ships import keys
from ships.models import Record, Ship


class Stage(models.TextChoices):
    DRAFT = "draft", "In preview"
    QUEUED = "queued", "Waiting its turn"
    CHECKING = "checking", "Checking the rows"
    WRITING = "writing", "Writing the ledger"
    DONE = "done", "Imported"
    FAILED = "failed", "Failed"


UNDER_WAY = (Stage.QUEUED, Stage.CHECKING, Stage.WRITING)


class Upload(models.Model):
    """A file on its way in, what the GM has said about it, and the state of the job that posts it."""

    ARCHIVE = False

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="uploads")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    created = models.DateTimeField(auto_now_add=True)
    options = models.JSONField()
    mends = models.JSONField(default=dict)
    """By row number: the text that replaces some fields' cells."""
    skipped = models.JSONField(default=list)

    stage = models.CharField(max_length=8, choices=Stage, default=Stage.DRAFT)
    seal = models.CharField(max_length=64, blank=True)
    """A digest of the plan that the GM agreed to."""
    tally = models.JSONField(null=True)
    percent = models.PositiveSmallIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    heartbeat = models.DateTimeField(null=True)
    error = models.TextField(blank=True)
    record = models.ForeignKey(Record, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name

    @property
    def under_way(self) -> bool:
        return self.stage in UNDER_WAY

    @property
    def editable(self) -> bool:
        return self.stage in (Stage.DRAFT, Stage.FAILED)


class Content(models.Model):
    """An upload's bytes, kept until it is posted. They are apart so that noting progress rewrites little."""

    ARCHIVE = False

    upload = models.OneToOneField(Upload, models.CASCADE, primary_key=True, related_name="+")
    grid = models.BinaryField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Content of upload {self.pk}"


class Trace(models.Model):
    """What one import did to one ship, beside the ledger."""

    record = models.ForeignKey(Record, models.CASCADE, related_name="+")
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    said = models.JSONField()
    """The row's values. A later file changes only those that it gives differently."""
    name_key = keys.KeyField()
    """Of the name that it gave, by which a later file finds her even if she has been renamed."""
    edits = models.JSONField(null=True)
    """Each detail before and after, for a void to put back."""
    undone = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["name_key"], name="trace_by_name")]

    def __str__(self) -> str:
        return f"Trace {self.pk}"
