from typing import Any

from django.db import migrations

CREW = [
    ("Pre-United Earth Stellar Navy", None, 2069, "50 + 1d6"),
    ("United Earth Stellar Navy", 2069, 2133, "50 + 1d12"),
    ("United Earth Starfleet", 2133, 2161, "50 + 1d20"),
    ("Early UFP Star Fleet", 2161, 2274, "50 + 1d30"),
    ("Modern UFP Star Fleet", 2274, 2375, "50 + 1d35"),
    ("Post-Dominion War", 2375, None, "55 + 1d30"),
]
COMMAND = [
    ("Pre-United Earth Stellar Navy", None, 2069, "1d40", "40 + 1d10", "45 + 1d10", "50 + 1d10"),
    ("United Earth Stellar Navy", 2069, 2095, "1d40", "40 + 1d12", "45 + 1d12", "45 + 1d20"),
    ("United Earth Stellar Navy Academy", 2095, 2133, "40 + 1d6", "45 + 1d12", "45 + 1d12", "45 + 1d20"),
    ("United Earth Starfleet", 2133, 2161, "40 + 1d12", "50 + 1d10", "50 + 1d10", "50 + 1d30"),
    ("Early UFP Star Fleet", 2161, 2274, "40 + 1d20", "50 + 1d20", "50 + 1d30", "55 + 1d30"),
    ("Modern UFP Star Fleet", 2274, 2375, "50 + 1d20", "50 + 1d30", "50 + 1d40", "60 + 1d30"),
    ("Post-Dominion War", 2375, None, "50 + 1d20", "55 + 1d30", "55 + 1d40", "65 + 1d30"),
]


def add_starfleet(apps: Any, schema_editor: Any) -> None:
    starfleet = apps.get_model("campaigns", "Faction").objects.create(name="Starfleet", standard=True)
    for name, start, end, roll in CREW:
        starfleet.crew_eras.create(name=name, start=start, end=end, roll=roll)
    for name, start, end, lt, lcdr, cdr, capt in COMMAND:
        starfleet.command_eras.create(name=name, start=start, end=end, lt=lt, lcdr=lcdr, cdr=cdr, capt=capt)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]
    operations = [migrations.RunPython(add_starfleet)]
