from typing import Any

from django.db import models

from campaigns import limits
from campaigns.models import Campaign, User
from rulebook.starfleet.ranks import Rank
from ships import keys
from ships.models.standing import CACHED, CachedStanding

# The two statuses of a ship that has no live entry.
BUILDING = "building"
STRUCK = "struck"


class TaskForce(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="task_forces")
    name = models.CharField(max_length=limits.NAME)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_task_force_per_name")]

    def __str__(self) -> str:
        return self.name


class ShipClass(models.Model):
    """What a class name fills in. A ship holds the name itself, so any name may be used."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ship_classes")
    name = models.CharField(max_length=limits.NAME)
    complement = models.PositiveIntegerField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="one_class_per_name")]

    def __str__(self) -> str:
        return self.name


class Ship(CachedStanding):
    """A ship or ground unit. Save edits with `update_fields`, never over the cached standing."""

    KEYS = ("name_key", "registry_key", "search_key")

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="ships", db_index=False)
    hidden = models.BooleanField(default=False)
    planned = models.BooleanField(default=False)
    """Listed as building while she has no live entry. Otherwise such a ship is struck from the roster."""
    first_entry = models.DateField(null=True)
    last_entry = models.DateField(null=True)
    task_force = models.ForeignKey(TaskForce, models.SET_NULL, null=True, blank=True, related_name="ships")
    name = models.CharField(max_length=limits.NAME)
    registry = models.CharField(max_length=limits.NAME, blank=True)
    ship_class = models.CharField("class", max_length=limits.NAME, blank=True)
    name_key = keys.KeyField()
    registry_key = keys.KeyField()
    search_key = models.TextField()
    commander_key = keys.KeyField(null=True)
    """Her commander's `name_key`, so that sorting by it needs no join. `copy_commander_keys` sets it."""
    link = models.CharField(max_length=limits.LINK, blank=True)
    story = models.TextField(blank=True)
    notes = models.TextField("GM's notes", blank=True)
    players = models.ManyToManyField(User, related_name="ships", blank=True)

    class Meta(CachedStanding.Meta):
        indexes = [
            # Holds all that the roster filters and sorts on, so that its scans never leave the index.
            models.Index(
                fields=[
                    *("campaign", "name_key", "id", "status", "hidden", "first_entry", "last_entry"),
                    *("next_gain", "crew", "command", "aboard", "complement", "ground", "shakedown"),
                    *("commander", "captain", "rank", "faction", "task_force", "commissioned"),
                    *("registry_key", "ship_class", "commander_key", "search_key"),
                ],
                name="ship_roster",
            ),
            models.Index(
                fields=["campaign", "hidden", "id"], condition=models.Q(hidden=True), name="ship_hidden"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        self.set_keys()
        if options.get("update_fields"):
            options["update_fields"] = [*options["update_fields"], *self.KEYS]
        super().save(*args, **options)

    def set_keys(self) -> None:
        """Call this before a bulk insert or update, which skips `save`."""
        vars(self).update(keys.of_ship(self.name, self.registry, self.ship_class))

    @property
    def label(self) -> str:
        return ship_label(self.pk, self.name, self.registry)


def ship_label(ship: int, name: str, registry: str) -> str:
    """Tells apart two ships of one name, even with one registry."""
    return f"{name} ({registry}, #{ship})" if registry else f"{name} (#{ship})"


class Officer(models.Model):
    CAREER = ("rank", "skill", "holds_id", "last_ship_id", "captaincies", "dead", "since")

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="officers", db_index=False)
    name = models.CharField(max_length=limits.NAME)
    first_rank = models.PositiveSmallIntegerField(choices=[(rank.value, rank.label) for rank in Rank])
    player = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="officers")
    removed = models.BooleanField(default=False)
    """Off every list. History keeps the name."""

    ship = models.ForeignKey(Ship, models.PROTECT, related_name="officers")
    position = models.PositiveSmallIntegerField(null=True, blank=True)
    """Place in that ship's chain of command, if they are in it."""
    executive = models.BooleanField(default=False)
    posted_after = models.PositiveSmallIntegerField(default=0)
    """Their captaincies when posted. A further one ends the posting, and voiding it brings that back."""

    # The cached career. Only `ships.ledger` writes these, and `since` is empty until it has.
    rank = models.PositiveSmallIntegerField()
    skill = models.PositiveSmallIntegerField(null=True)
    holds = models.ForeignKey(Ship, models.DO_NOTHING, null=True, **CACHED)
    last_ship = models.ForeignKey(Ship, models.DO_NOTHING, null=True, related_name="+", db_constraint=False)
    captaincies = models.PositiveSmallIntegerField(default=0)
    dead = models.BooleanField(default=False)
    since = models.DateField(null=True)

    name_key = keys.KeyField()
    story = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "name_key", "id"], name="officer_by_name")]

    def __str__(self) -> str:
        return f"{Rank(self.rank).short} {self.name}"

    @classmethod
    def new(cls, campaign: Campaign, ship: int, name: str, rank: Rank, **details: Any) -> "Officer":
        """An unsaved officer, ready for a bulk insert."""
        details |= {"first_rank": int(rank), "rank": int(rank), "name_key": keys.natural(name)}
        return cls(campaign_id=campaign.pk, ship_id=ship, name=name, **details)


def copy_commander_keys(ships: models.QuerySet[Ship]) -> None:
    """Call this when ships change commanders, or their commanders change names."""
    commander = Officer.objects.filter(pk=models.OuterRef("commander"))
    ships.update(commander_key=models.Subquery(commander.values("name_key")))
