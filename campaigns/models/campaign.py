from django.db import models

from campaigns.models.accounts import User
from rulebook.starfleet.skills import HOUSE_PENALTIES


class System(models.TextChoices):
    """The game systems that a GM can switch on beside Starfleet Command."""

    BRIDGE = "bridge", "Bridge combat"
    THRUST = "thrust", "Full Thrust"
    STARFLIGHT = "starflight", "Starflight checks"
    FASA = "fasa", "FASA checks"


class ActingMethod(models.TextChoices):
    ROLL = "roll", "Roll by rank and era, less 5 unless executive officer"
    GRADE = "grade", "The fallen captain's skill, less 5 per grade below"


class Role(models.TextChoices):
    GM = "gm", "Game master"
    PLAYER = "player", "Player"


def house_penalties() -> list[list[int]]:
    return [list(row) for row in HOUSE_PENALTIES]


class Campaign(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=100)
    date = models.DateField()
    published = models.BooleanField(default=False)
    penalties = models.JSONField(default=house_penalties, blank=True)
    acting_method = models.CharField(max_length=5, choices=ActingMethod, default=ActingMethod.ROLL)
    carry_skill = models.BooleanField(default=False)
    """House rule: by default, a captain who transfers keeps their Command skill."""
    systems = models.JSONField(default=list, blank=True)
    notes = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def penalty_table(self) -> tuple[tuple[int, int], ...]:
        return tuple((percent, penalty) for percent, penalty in self.penalties)


class Membership(models.Model):
    ARCHIVE = False

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=6, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_role_per_campaign")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"


class Invitation(models.Model):
    ARCHIVE = False

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=6, choices=Role)
    note = models.CharField(max_length=100, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    days = models.PositiveSmallIntegerField()
    expires = models.DateTimeField()
    places = models.PositiveSmallIntegerField()
    taken = models.PositiveSmallIntegerField(default=0)
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.note or f"Invitation {self.pk}"


class Receipt(models.Model):
    """Proof that a request has been carried out, so that a repeat of it changes nothing."""

    ARCHIVE = False

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    key = models.CharField(max_length=200)
    fingerprint = models.CharField(max_length=64)
    result = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user", "key"], name="one_use_per_key")]

    def __str__(self) -> str:
        return self.key
