"""The pages that have targets, over every sort and filter, as a GM and as a player."""

import datetime
from typing import Any

from django.test import Client

from benchmarks.fleet import API, PAGES, Fleet
from benchmarks.timer import Timer
from ships.filters import NEED_LABELS, SORTS
from tabletop.bridge.models import Engagement

HTMX = {"HX-Request": "true"}
PAGE, INSTANT, AS_OF = 0.5, 0.25, 2.0


def measure(timer: Timer, fleet: Fleet) -> None:
    def page(name: str, target: float, path: str, client: Client = fleet.gm, **more: Any) -> None:
        # Each run takes another ship and day, so that each is a first view or a new search.
        def address(run: int) -> str:
            return path.format(ship=fleet.ship(run), past=campaign.date - datetime.timedelta(5 * 365 + run))

        timer.time(name, target, lambda address: client.get(address, **more), address)

    campaign, roster, middle = fleet.campaign, f"{PAGES}ships/", fleet.size // 100
    for who, client in (("GM", fleet.gm), ("player", fleet.player)):
        page(f"Dashboard, {who}", PAGE, PAGES, client)
        page(f"Roster, {who}", PAGE, roster, client)
        page(f"Roster by Ship skill, {who}", PAGE, f"{roster}?sort=-ship", client)
        page(f"Profile, {who}", PAGE, roster + "{ship}/", client)
        page(f"Log, {who}", PAGE, f"{PAGES}log/", client)
        page(f"Search, {who}", PAGE, roster + "search/?q=uss+{ship}", client, headers=HTMX)
        page(f"Roster as of five years ago, {who}", AS_OF, roster + "?as_of={past}", client)
    for sort in SORTS:
        page(f"Roster sorted by {sort}", PAGE, f"{roster}?sort={sort}")
    filters = {
        "middle page": f"page={middle}",
        "last page": "page=9999",
        "middle page by Ship skill": f"sort=-ship&page={middle}",
        "text": "q=heavy+{ship}",
        "status": "status=lost",
        "task force": f"task_force={campaign.task_forces.all()[0].pk}",
        "class, by Crew skill": "ship_class=Escort&sort=crew",
        **{f"needs {name}": f"needs={name}" for name in NEED_LABELS},
    }
    for name, query in filters.items():
        page(f"Roster, {name}", PAGE, f"{roster}?{query}")
    page("Roster as of five years ago, by Ship skill", AS_OF, roster + "?as_of={past}&sort=-ship")
    page("Roster as of five years ago, in service", AS_OF, roster + "?as_of={past}&status=serving")
    page("Search with no match", PAGE, roster + "search/?q=z{ship}", headers=HTMX)
    page("Log, by date", PAGE, f"{PAGES}log/?order=date")
    page("Log, searched", PAGE, PAGES + "log/?q=battle+{ship}")
    page("Log, searched for a ship", PAGE, PAGES + "log/?q=%23{ship}")
    page("Log, searched for most ships", PAGE, PAGES + "log/?q=uss")
    page("Search that most ships match", PAGE, roster + "search/?q=uss", headers=HTMX)
    page("Profile as of five years ago", PAGE, roster + "{ship}/?as_of={past}")
    page("Profile of a 10,000-entry ledger", PAGE, f"{roster}{fleet.veteran}/")
    page("Who should go?", PAGE, f"{PAGES}events/who/?level=difficult")
    page("Live odds", INSTANT, roster + "{ship}/odds/?level=difficult&icon=1", headers=HTMX)
    page("One ship by API", INSTANT, API + "ships/{ship}", fleet.api)
    combat = Engagement.objects.filter(campaign=campaign).earliest("pk")
    pulse = f"{PAGES}bridge/{combat.pk}/pulse/?stamp={combat.stamp}"
    page("Unchanged combat poll", INSTANT, pulse, fleet.player, headers=HTMX)
