"""Years of play: commissionings, missions, battles and their consequences."""

import datetime
import random
from collections.abc import Sequence

from campaigns.access import Viewer
from campaigns.models import Faction
from events.orders import Battle, Event, WarGame
from rulebook.starfleet.facts import Fate
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import IN_SERVICE, Status
from rulebook.starfleet.targets import Level
from sfcweb.demo import names
from ships import bulk, fleet
from ships.ledger.calendar import move_calendar
from ships.ledger.posting import Line, Posting
from ships.ledger.write import post, void
from ships.models import Kind
from ships.orders.base import Appointee, Order
from ships.orders.command import Change, ChangeOfCommand
from ships.orders.crew import Replacements
from ships.orders.service import ChangeOfStatus, Shakedown

LEVEL_WEIGHTS = (1, 4, 4, 2, 1)
SMALL_FLEET = 200


class Chronicle:
    def __init__(self, viewer: Viewer, chance: random.Random) -> None:
        self.viewer, self.campaign, self.chance = viewer, viewer.campaign, chance
        self.forces = [self.campaign.task_forces.create(name=name).pk for name in names.TASK_FORCES]
        self.rivals = Faction.objects.get_or_create(name=names.RIVALS)[0].pk
        for name, complement in names.CLASSES.items():
            self.campaign.ship_classes.create(name=name, complement=complement)
        self.built = 0
        self.batch = 1
        """Ships to a record. A large fleet is played in turns, as its GM would play it."""

    def play(self, ships: int, until: datetime.date) -> None:
        extras = 2 if ships >= 10 else 0
        ships -= extras
        self.batch = 1 if ships <= SMALL_FLEET else ships // 100
        years = range(self.campaign.date.year, until.year)
        for age, year in enumerate(years):
            move_calendar(self.viewer, datetime.date(year, 12, 31))
            # Two thirds of the fleet is there from the first year.
            self._commission(year, ships * 2 // 3 + (ships - ships * 2 // 3) * (age + 1) // len(years))
            self._missions(year)
            (self._battle if age % 3 == 2 else self._war_game)(year)
            self._refit(year, share=0.5 if year == years[-1] else 1)
        move_calendar(self.viewer, until)
        if extras:
            self._loose_ends()

    def _post(self, lines: Sequence[Line], batch_kind: Kind | None = None) -> None:
        by_date = sorted(lines, key=lambda line: line.date or datetime.date.min)
        for batch in bulk.batches(by_date, self.batch):
            first = batch[0]
            if len(batch) == 1:
                posting = Posting.of([first.order], date=first.date, title=first.title)
            else:
                posting = Posting(
                    batch_kind or first.order.KIND,
                    batch,
                    date=max(line.date or datetime.date.min for line in batch),
                )
            post(self.viewer, posting, generator=self.chance)

    def _day(self, year: int, first_month: int, last_month: int) -> datetime.date:
        return datetime.date(year, self.chance.randint(first_month, last_month), self.chance.randint(1, 28))

    def _person(self) -> str:
        return f"{self.chance.choice(names.GIVEN)} {self.chance.choice(names.FAMILY)}"

    def _serving(self) -> list[tuple[int, int, int, bool]]:
        """Each ship's id, crew aboard, complement, and whether an acting captain has her."""
        ships = self.campaign.ships.filter(status__in=IN_SERVICE).order_by("pk")
        rows = ships.values_list("pk", "aboard", "complement", "commander", "captain")
        return [
            (pk, aboard, complement, commander != captain)
            for pk, aboard, complement, commander, captain in rows
        ]

    def _new_ship(self, year: int) -> fleet.NewShip:
        number, self.built = self.built, self.built + 1
        rival = number % 8 == 7
        name = names.SHIPS[number % len(names.SHIPS)] + (
            f" {number // len(names.SHIPS) + 1}" * (number >= len(names.SHIPS))
        )
        chain = [fleet.Subordinate(name=self._person(), rank=rank) for rank in (Rank.CDR, Rank.LCDR)]
        return fleet.NewShip(
            name=f"{'VCS' if rival else 'USS'} {name}",
            registry=f"VC-{number + 1}" if rival else f"NCC-{self.chance.randint(9000, 74000)}",
            ship_class=self.chance.choice(list(names.CLASSES)),
            faction=self.rivals if rival else None,
            task_force=None if rival else self.chance.choice(self.forces),
            hidden=number % 24 == 23,
            commissioned=self._day(year, 1, 2),
            captain=Appointee(name=self._person(), rank=self.chance.choice((Rank.CAPT, Rank.CAPT, Rank.CDR))),
            chain=chain if self.batch == 1 else chain[:1],
            story=names.STORY if number == 0 else "",
        )

    def _commission(self, year: int, total: int) -> None:
        for batch in bulk.batches(range(self.built, total), 5000):
            wanted = [self._new_ship(year) for _ in batch]
            ships = fleet.add_ships(self.viewer, wanted)
            self._post([fleet.first_line(self.campaign, *pair) for pair in zip(ships, wanted, strict=True)])
            self._post(
                [
                    Line(Shakedown(ship=ship.pk), self._day(year, 3, 3))
                    for ship in ships
                    if self.chance.random() < 0.93
                ]
            )

    def _aftermath(self, aboard: int, danger: float) -> dict[str, object]:
        if self.chance.random() > danger:
            return {}
        harm: dict[str, object] = {"casualties": aboard * self.chance.randint(1, 30) // 100}
        if (luck := self.chance.random()) < 0.05:
            return harm | {"destroyed": True}
        if luck < 0.15:
            harm |= {
                "fate": Fate.KILLED,
                "successor": Appointee(
                    name=f"{self._person()}-{self.chance.choice(names.FAMILY)}", rank=Rank.CDR
                ),
            }
        return harm

    def _missions(self, year: int) -> None:
        lines = []
        for ship, aboard, _, _ in self._serving():
            if self.chance.random() < 0.45:
                level = self.chance.choices(list(Level), LEVEL_WEIGHTS)[0]
                order = Event.model_validate(
                    {"ship": ship, "level": level} | self._aftermath(aboard, list(Level).index(level) / 12)
                )
                lines.append(Line(order, self._day(year, 4, 8), self.chance.choice(names.MISSIONS)))
        self._post(lines, Kind.TURN)

    def _engaged(self) -> list[tuple[int, int, int, bool]]:
        serving = self._serving()
        return self.chance.sample(serving, min(len(serving), 300, max(2, len(serving) // 5)))

    def _battle(self, year: int) -> None:
        rivals = set(self.campaign.ships.filter(faction=self.rivals).values_list("pk", flat=True))
        orders = [
            Battle.model_validate(
                {"ship": ship, "side": names.RIVALS if ship in rivals else "Starfleet"}
                | self._aftermath(aboard, 0.6)
            )
            for ship, aboard, _, _ in self._engaged()
        ]
        self._together(orders, f"Battle of {self.chance.choice(names.PLACES)}", year)

    def _war_game(self, year: int) -> None:
        orders = [WarGame(ship=ship, untracked=2) for ship, *_ in self._engaged()]
        self._together(orders, f"Exercise at {self.chance.choice(names.PLACES)}", year)

    def _together(self, orders: Sequence[Order], title: str, year: int) -> None:
        if orders:
            post(
                self.viewer,
                Posting.of(orders, date=self._day(year, 9, 9), title=title),
                generator=self.chance,
            )

    def _refit(self, year: int, share: float) -> None:
        serving = [ship for ship in self._serving() if self.chance.random() < share]
        short = [ship for ship, aboard, complement, _ in serving if aboard < complement]
        self._post(
            [
                Line(
                    Replacements(ship=ship), self._day(year, 10, 11), f"Starbase {self.chance.randint(2, 90)}"
                )
                for ship in short
            ]
        )
        acting = [ship for ship, _, _, is_acting in serving if is_acting]
        self._post(
            [
                Line(ChangeOfCommand(ship=ship, kind=Change.CONFIRM), self._day(year, 12, 12))
                for ship in acting
            ]
        )

    def _loose_ends(self) -> None:
        """One of each thing that the years may not have thrown up."""
        fleet.commission(
            self.viewer,
            fleet.NewShip(name="Fourth Ranger Battalion", ground=True, complement=640),
            generator=self.chance,
        )
        fleet.commission(
            self.viewer,
            fleet.NewShip(name="USS Daybreak", registry="NCC-74310", ship_class="Explorer", building=True),
        )
        for ship, *_ in self._serving()[:1]:
            mistake = post(
                self.viewer, Posting.of([Event(ship=ship)], title="Border patrol"), generator=self.chance
            )
            void(self.viewer, mistake, "Entered on the wrong ship")
        for ship, *_ in self._serving()[3:4]:
            post(self.viewer, Posting.of([ChangeOfStatus(ship=ship, status=Status.DOCKED)], title="Refit"))
