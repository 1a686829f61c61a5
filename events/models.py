from django.db import models

from campaigns import limits
from campaigns.models import Campaign
from ships.models import Record, Ship


class BattleDraft(models.Model):
    """A Fleet Battle that is being written. Its fields hold what was typed, right or wrong."""

    HEADING = ("title", "date", "story", "link", "reason")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battle_drafts")
    title = models.CharField(max_length=limits.TITLE, blank=True)
    date = models.CharField(max_length=limits.NAME, blank=True)
    story = models.TextField(blank=True)
    link = models.CharField(max_length=limits.LINK, blank=True)
    amends = models.ForeignKey(Record, models.PROTECT, null=True, related_name="+")
    """The version of a posted battle that this will replace. Such a draft has a reason, and no story."""
    repeats = models.ForeignKey(Record, models.PROTECT, null=True, related_name="+")
    """The first posting of the voided battle that this was copied from."""
    reason = models.CharField(max_length=limits.TITLE, blank=True)
    author = models.CharField(max_length=150)
    revision = models.PositiveIntegerField(default=0)
    """Counts the changes, so that a page can ask for those that it has not seen."""
    previewed = models.PositiveIntegerField(null=True)
    """The revision that was last previewed."""
    record = models.OneToOneField(Record, models.PROTECT, null=True, related_name="+")
    """Set once it is posted, when its rows are deleted."""

    def __str__(self) -> str:
        return self.title or "Untitled battle"


class BattleRow(models.Model):
    draft = models.ForeignKey(BattleDraft, models.CASCADE, related_name="rows", db_index=False)
    ship = models.ForeignKey(Ship, models.CASCADE, related_name="+")
    cells = models.JSONField(default=dict)
    """The text of each cell that is not empty, by column."""
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draft", "ship"], name="one_row_per_ship")]

    def __str__(self) -> str:
        return f"Row for ship {self.ship_id}"
