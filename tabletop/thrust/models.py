from django.db import models

from campaigns.models import Campaign
from ships.models import Record, Ship
from tabletop import steps


class GradeRule(models.Model):
    """A campaign's own `Bands`. Without this row it has the default ones."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    middle = models.PositiveSmallIntegerField()
    top = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.middle} and {self.top}"


class Game(steps.Tracked):
    """A Full Thrust battle. Its state is the rulebook's `Battle`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="thrust_games")
    closed = models.BooleanField(default=False)
    record = models.ForeignKey(Record, models.PROTECT, null=True, related_name="+")
    repeats = models.ForeignKey(Record, models.PROTECT, null=True, related_name="+")
    """Its first Fleet Battle, once that has been voided and the game reopened."""

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """Kept in the state, so that an undo restores it."""
        return str(self.state.get("title", ""))


class Combatant(models.Model):
    """What a key in a game's state stands for. The row outlives an undo, so no key is ever used twice."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="combatants")
    key = models.PositiveIntegerField()
    ship = models.ForeignKey(Ship, models.PROTECT, null=True, related_name="+")
    """Empty for a quick ship."""
    figures = models.JSONField()
    """Hull, mass, points and species, to offer the next time that she or her class fights."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_combatant_per_key")]

    def __str__(self) -> str:
        return f"Ship {self.key} of {self.game}"


class Step(steps.Step):
    game = models.ForeignKey(Game, models.CASCADE, related_name="steps")
    turn = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Turn {self.turn} of {self.game}"
