"""The campaign that is measured: the demo at a given size, with a player and one very long ledger."""

import datetime
import random
from dataclasses import dataclass
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.test import Client

from campaigns.access import Viewer
from campaigns.models import Campaign, Role, User
from campaigns.tokens import issue_token
from events.orders import Event
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.targets import Level
from sfcweb.demo import build_demo
from ships import bulk
from ships.fleet import NewShip, commission
from ships.ledger.posting import Line, Posting
from ships.ledger.write import post
from ships.models import Kind
from ships.orders.base import Appointee
from ships.orders.crew import Replacements
from tests.support import signed_in

SLUG = "bench"
PAGES, API = f"/c/{SLUG}/", f"/api/v1/campaigns/{SLUG}/"
LONG_LEDGER = 10_000


@dataclass(slots=True)
class Fleet:
    size: int
    campaign: Campaign
    gm: Client
    player: Client
    api: Client
    able: list[int]
    """Ships that anyone may see and that can take an Event, shuffled."""
    veteran: int
    oldest_event: int
    """The ship with the long ledger, and the first record of an Event in it."""

    def ship(self, run: int) -> int:
        return self.able[run % len(self.able)]

    def send(self, path: str, **body: Any) -> Any:
        return self.api.post(API + path, body, content_type="application/json")


def build_fleet(ships: int, years: int, seed: int) -> Fleet:
    print(f"Building {ships:,} ships on {connection.vendor}.", flush=True)
    call_command("migrate", verbosity=0)
    gm, player = User.objects.create_superuser("gm"), User.objects.create_user("player")
    campaign = build_demo(SLUG, ships=ships - 1, years=years, seed=seed, gm=gm)
    campaign.memberships.create(user=player, role=Role.PLAYER)
    chance = random.Random(seed)
    fit = campaign.ships.filter(status="active", hidden=False, aboard=F("complement")).exclude(commander=None)
    able = list(fit.order_by("pk").values_list("pk", flat=True))
    player.ships.set(able[:3])
    chance.shuffle(able)
    veteran, oldest = _long_ledger(Viewer(campaign, gm, Role.GM), chance)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # Years were played in one transaction, which left dead rows that autovacuum would have reused.
            cursor.execute("VACUUM FULL")
            cursor.execute("VACUUM ANALYZE")
    api = Client(headers={"Authorization": f"Bearer {issue_token(gm)}"})
    return Fleet(ships, campaign, signed_in(gm), signed_in(player), api, able, veteran, oldest)


def _long_ledger(viewer: Viewer, chance: random.Random) -> tuple[int, int]:
    """An entry a day: Events, with casualties and replacements often enough to keep her off the cap."""
    days = [viewer.campaign.date - datetime.timedelta(ago) for ago in range(LONG_LEDGER, 0, -1)]
    captain = Appointee(name="Maren Oakhurst", rank=Rank.CAPT)
    wanted = NewShip(name="USS Long Memory", complement=400, commissioned=days[0], captain=captain)
    ship = commission(viewer, wanted, generator=chance)
    first = Event(ship=ship, level=Level.DIFFICULT)
    oldest = post(viewer, Posting.of([first], date=days[1]), generator=chance)
    cycle = [
        *(Event(ship=ship, level=level) for level in Level),
        Event(ship=ship, casualties=60),
        Replacements(ship=ship),
    ]
    lines = [Line(cycle[number % len(cycle)], day, "Patrol") for number, day in enumerate(days[2:])]
    for batch in bulk.batches(lines, 50):
        post(viewer, Posting(Kind.TURN, batch, date=batch[-1].date), generator=chance)
    return ship, oldest
