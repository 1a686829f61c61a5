from django.db import models

from campaigns.models import Campaign
from ships.models import Record


class Webhook(models.Model):
    """A campaign's Discord channel. Whoever has the token can post there."""

    ARCHIVE = False

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    number = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread = models.CharField(max_length=20, blank=True)
    resume_at = models.DateTimeField(null=True)
    """Nothing is sent before this, because of a rate limit or a failure."""

    def __str__(self) -> str:
        return f"https://discord.com/api/webhooks/{self.number}/…"


class Delivery(models.TextChoices):
    WAITING = "waiting"
    SENDING = "sending"
    SENT = "sent"
    FAILED = "failed"


UNDER_WAY = (Delivery.WAITING, Delivery.SENDING)


class Post(models.Model):
    """One record on its way to Discord, in as many messages as it takes."""

    ARCHIVE = False

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="discord_posts")
    record = models.ForeignKey(Record, models.CASCADE, related_name="+")
    state = models.CharField(max_length=7, choices=Delivery, default=Delivery.WAITING)
    problem = models.CharField(max_length=300, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    """Failed tries at the next message."""
    messages = models.PositiveSmallIntegerField(default=0)
    """How many Discord has taken."""
    position = models.IntegerField(default=-1)
    line = models.PositiveIntegerField(default=0)
    """Where the next message starts: an entry's position, or -1 for the heading, and a line of its text."""
    changed = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Post {self.pk}"

    @property
    def under_way(self) -> bool:
        return self.state in UNDER_WAY
