"""An invented campaign, played through the real services."""

import datetime
import random
from collections.abc import Callable

from django.db import transaction

from campaigns.access import Viewer
from campaigns.models import Campaign, Role, User
from rulebook.refusal import Refusal
from sfcweb.demo.history import Chronicle
from sfcweb.demo.turns import add_turns
from tabletop.bridge.demo import add_combat
from tabletop.checks.demo import add_checks
from tabletop.thrust.demo import add_thrust_battle

TODAY = datetime.date(2372, 3, 12)

EXTRAS: list[Callable[[Viewer, random.Random], None]] = [add_turns, add_combat, add_thrust_battle, add_checks]
"""Each adds its own example to the finished fleet."""


def build_demo(
    slug: str = "demo", *, ships: int = 60, years: int = 12, seed: int = 1, gm: User | None = None
) -> Campaign:
    with transaction.atomic():
        if Campaign.objects.filter(slug=slug).exists():
            raise Refusal(f"There is already a campaign “{slug}”. Choose another slug.")
        start = datetime.date(TODAY.year - years, 1, 1)
        campaign = Campaign.objects.create(slug=slug, name="The Lantern Reach", date=start)
        if gm:
            campaign.memberships.create(user=gm, role=Role.GM)
        viewer, chance = Viewer(campaign, gm, Role.GM), random.Random(seed)
        Chronicle(viewer, chance).play(ships, until=TODAY)
        for add in EXTRAS:
            add(viewer, chance)
    return campaign
