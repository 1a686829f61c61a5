from collections.abc import Sequence
from typing import Any

from django.db import models

from campaigns.models import Faction
from rulebook.starfleet.skills import HIGHEST, LOWEST
from rulebook.starfleet.standing import Standing

STANDING_COLUMNS = tuple(
    f"{name}_id" if name in ("faction", "commander", "captain") else name for name in Standing._fields
)
_CREW = Standing._fields.index("crew")

# A cached reference repeats one that an entry's facts already hold, so the database need not check it again.
CACHED: dict[str, Any] = {"related_name": "+", "db_constraint": False, "db_index": False}


def standing_from(values: Sequence[Any]) -> Standing | None:
    """Read STANDING_COLUMNS. A ship with no live entry has no Crew skill, and no standing."""
    return None if values[_CREW] is None else Standing._make(values)


class CachedStanding(models.Model):
    """A copy of the fold's result, for pages to read. Only `ships.ledger` writes these columns."""

    status = models.CharField(max_length=14)
    ground = models.BooleanField(default=False)
    faction = models.ForeignKey(Faction, models.PROTECT, **CACHED)
    commissioned = models.DateField(null=True)
    complement = models.PositiveIntegerField()
    aboard = models.PositiveIntegerField(default=0)
    crew = models.PositiveSmallIntegerField(null=True)
    shakedown = models.BooleanField(default=False)
    next_gain = models.PositiveSmallIntegerField(null=True)
    command = models.PositiveSmallIntegerField(null=True)
    commander = models.ForeignKey("ships.Officer", models.DO_NOTHING, null=True, **CACHED)
    rank = models.PositiveSmallIntegerField(null=True)
    captain = models.ForeignKey("ships.Officer", models.DO_NOTHING, null=True, **CACHED)
    former_command = models.PositiveSmallIntegerField(null=True)
    former_rank = models.PositiveSmallIntegerField(null=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=models.Q(crew__range=(LOWEST, HIGHEST), command__range=(LOWEST, HIGHEST)),
                name="%(class)s_skills_in_range",
            ),
            models.CheckConstraint(
                condition=models.Q(aboard__lte=models.F("complement")),
                name="%(class)s_aboard_within_complement",
            ),
        ]

    @property
    def standing(self) -> Standing | None:
        return standing_from([getattr(self, column) for column in STANDING_COLUMNS])
