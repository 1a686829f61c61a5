"""A Listing's derived figures as SQL, for sorting and counting."""

import datetime

from django.db import connection
from django.db.models import IntegerField
from django.db.models.expressions import RawSQL

from campaigns.models import Campaign
from rulebook.starfleet import skills

DERIVED = ("crew", "command", "ship", "next_gain")


def figure(name: str, campaign: Campaign, on: datetime.date) -> RawSQL:
    """For a query of either ships or entries, since both have the standing's columns.

    Written out, because as ORM expressions they take longer to compile than to run over 10,000 ships.
    """
    least, greatest = ("MIN", "MAX") if connection.vendor == "sqlite" else ("LEAST", "GREATEST")
    due = f"COALESCE(({on.year + 2} - next_gain) / 2, 0)"
    crew, command = (f"{least}({skills.HIGHEST}, {skill} + {due})" for skill in ("crew", "command"))
    short = " ".join(
        f"WHEN (complement - aboard) * 100 >= {percent:d} * complement THEN {penalty:d}"
        for percent, penalty in sorted(campaign.penalty_table, reverse=True)
    )
    working = f"{greatest}({skills.LOWEST}, {crew} - CASE WHEN aboard = complement THEN 0 {short} ELSE 0 END)"
    # PostgreSQL's LEAST skips a null, so each empty skill is tested for first.
    written = {
        "crew": f"CASE WHEN crew IS NOT NULL THEN {crew} END",
        "command": f"CASE WHEN command IS NOT NULL THEN {command} END",
        "ship": f"CASE WHEN command IS NOT NULL THEN ({working} + {command} + 1) / 2"
        f" WHEN ground AND crew IS NOT NULL THEN {working} END",
        "next_gain": f"next_gain + 2 * {due}",
    }
    return RawSQL(written[name], (), IntegerField())
