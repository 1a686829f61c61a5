from typing import ClassVar

from django.core.exceptions import ValidationError
from django.db import models

from campaigns import limits
from rulebook.dice import Formula
from rulebook.refusal import Refusal
from rulebook.starfleet.generation import Era


class Faction(models.Model):
    name = models.CharField(max_length=100, unique=True)
    standard = models.BooleanField(default=False, editable=False)
    """Starfleet, whatever it is renamed to: the default, whose tables stand in for missing ones."""

    class Meta:
        ordering = ["-standard", "name"]
        constraints = [
            models.UniqueConstraint(
                fields=["standard"], condition=models.Q(standard=True), name="one_standard"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        others = Faction.objects.exclude(pk=self.pk).values_list("name", flat=True)
        if self.name.casefold() in map(str.casefold, others):
            raise ValidationError({"name": "There is already a faction of that name."})


class EraRow(models.Model):
    ROLLS: ClassVar[tuple[str, ...]]

    name = models.CharField("era", max_length=100)
    start = models.PositiveSmallIntegerField("from year", null=True, blank=True)
    end = models.PositiveSmallIntegerField("until year", null=True, blank=True)

    class Meta:
        abstract = True
        ordering = [models.F("start").asc(nulls_first=True)]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        """Rewrite each roll in the usual way, as `50 + 1d30`."""
        last = limits.LAST_DAY.year
        errors = {
            name: f"The last year is {last}."
            for name in ("start", "end")
            if (getattr(self, name) or 0) > last
        }
        for column in self.ROLLS:
            try:
                if typed := getattr(self, column):
                    setattr(self, column, str(Formula.parse(typed)))
            except Refusal as refusal:
                errors[column] = str(refusal)
        if errors:
            raise ValidationError(errors)

    def as_era(self) -> Era:
        rolls = tuple(Formula.parse(getattr(self, column)) for column in self.ROLLS)
        return Era(self.name, self.start, self.end, rolls)


class CrewEra(EraRow):
    ROLLS = ("roll",)

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="crew_eras")
    roll = models.CharField(max_length=30)


class CommandEra(EraRow):
    ROLLS = ("lt", "lcdr", "cdr", "capt")

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="command_eras")
    lt = models.CharField("LT and below", max_length=30)
    lcdr = models.CharField("LCDR", max_length=30)
    cdr = models.CharField("CDR", max_length=30)
    capt = models.CharField("CAPT and above", max_length=30)
