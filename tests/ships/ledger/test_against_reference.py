"""Random campaigns, played through the API and through the plain model, must agree at every step."""

import copy
import datetime
import os
from collections import Counter

from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from ships.ledger.verify import verify
from ships.models import Entry, Officer
from ships.tasks import record_january_gains
from tests.ships.ledger.reference import POINTS, RANKS, Books, Impossible, need

NEWEST = 10**9
FIGURES = ("status", "aboard", "complement", "crew_skill", "command_skill", "ship_skill", "crew_penalty")

picks = st.integers(0, 1000)
# Days before today, in few enough steps that entries often share a day. Half are not back-dated.
ago = st.sampled_from([0] * 7 + [1, 183, 365, 366, 730, 1096, 1461])
dies, d2s, ranks = st.integers(1, 20), st.integers(1, 2), st.sampled_from(RANKS)
harms = st.fixed_dictionaries(
    {
        "casualties": st.sampled_from([0, 0, 5, 10, 26, 50]),
        "fate": st.sampled_from([None] * 8 + ["killed", "incapacitated"]),
        "destroyed": st.sampled_from([False] * 11 + [True]),
    }
)
rolls = st.integers(1, 98).filter(lambda roll: roll % 11)


def pick(items, number):
    return list(items)[number % len(items)]


def harm_of(act):
    return {key: act[key] for key in ("casualties", "fate", "destroyed")}


class Play(RuleBasedStateMachine):
    def __init__(self, api, campaign, accepted):
        super().__init__()
        self.api, self.campaign, self.accepted = api, campaign, accepted
        self.savepoint = transaction.savepoint()
        self.books, self.ships, self.ranks = Books(), {}, {}
        self.today = campaign.date

    def teardown(self):
        try:
            campaign = type(self.campaign).objects.get(pk=self.campaign.pk)
            assert verify(campaign) == []
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def attempt(self, name, path, change, body):
        """Try `change` on a copy of the model. The product must accept or refuse just as that does."""
        trial, possible = copy.deepcopy(self.books), True
        try:
            acts = change(trial, NEWEST)
            trial.world(self.today)
        except Impossible:
            acts, possible = None, False
        response = self.api.send("post", path, body(acts) if callable(body) else body)
        assert response.status_code == (200 if possible else 422), response.content.decode()
        if possible:
            change(self.books, response.json()["record"])
            self.books.world(self.today)
            self.accepted[name] += 1
        return response.json() if possible else None

    def record(self, path, acts, days, body):
        day = self.today - datetime.timedelta(days)

        def change(books, number):
            made = [{**act, "date": day, "result": {}} for act in acts]
            books.records.append([(number, made)])
            return made

        def whole(played):
            dated = {"commissioned" if path == "ships" else "date": day.isoformat()}
            return dated | (body(played) if callable(body) else body)

        return self.attempt(acts[-1]["kind"], path, change, whole)

    def new_officer(self, rank):
        name = f"Officer {len(self.ranks)}"
        self.ranks[name] = rank
        return name

    def known_officers(self):
        return dict(Officer.objects.order_by("pk").values_list("name", "pk"))

    def one(self, kind, path, number, days, sent=None, **fields):
        name = pick(self.ships, number)
        self.record(
            path,
            [{"kind": kind, "ship": name, **fields}],
            days,
            {"ship": self.ships[name], **(sent or fields)},
        )

    @initialize(die=dies)
    def first_ships(self, die):
        for days in (1461, 1461, 1096):
            self.commission(days, die, "CAPT")

    @precondition(lambda self: len(self.ships) < 4)
    @rule(days=ago, die=dies, rank=ranks)
    def commission(self, days, die, rank):
        name, captain = f"Ship {len(self.ships)}", self.new_officer(rank)
        act = {"kind": "commission", "ship": name, "officer": captain, "rank": rank, "die": die}
        body = {
            "name": name,
            "complement": 100,
            "captain": {"name": captain, "rank": rank},
            "dice": [die, die],
        }
        self.ships[name] = self.record("ships", [act], days, body)["id"]

    @rule(ship=picks, days=ago, die=dies)
    def recommission(self, ship, days, die):
        captain = self.new_officer("CAPT")
        sent = {"complement": 100, "captain": {"name": captain, "rank": "CAPT"}, "dice": [die, die]}
        self.one("recommission", "recommissionings", ship, days, sent, officer=captain, rank="CAPT", die=die)

    @rule(ship=picks, days=ago)
    def shakedown(self, ship, days):
        self.one("shakedown", "shakedowns", ship, days)

    @rule(ship=picks, days=ago, level=st.sampled_from(list(POINTS)), roll=rolls, d2=d2s, harm=harms)
    def event(self, ship, days, level, roll, d2, harm):
        name = pick(self.ships, ship)

        def body(played):
            point = [d2] if played and played[0]["result"]["d2"] else []
            return {"ship": self.ships[name], "level": level, "dice": [*divmod(roll, 10), *point], **harm}

        self.record(
            "events",
            [{"kind": "event", "ship": name, "level": level, "roll": roll, "d2": d2, **harm}],
            days,
            body,
        )

    @rule(ship=picks, days=ago)
    def undermine_a_test(self, ship, days):
        """Chance alone seldom turns a recorded outcome."""
        self.event(ship, days, "routine", 40, 1, {"casualties": 0, "fate": None, "destroyed": False})
        self.adjust(ship, days + 1, crew=-60, command=-60, complement=0)

    @rule(first=picks, days=ago, harms=st.lists(harms, min_size=1, max_size=3))
    def battle(self, first, days, harms):
        acts = [
            {"kind": "battle", "ship": pick(self.ships, first + n), **harm} for n, harm in enumerate(harms)
        ]
        self.record(
            "battles",
            acts,
            days,
            {"ships": [{"ship": self.ships[act["ship"]], **harm_of(act)} for act in acts]},
        )

    @rule(
        first=picks,
        days=ago,
        dice=st.lists(st.tuples(st.sampled_from([1, 25, 26]), d2s), min_size=2, max_size=2),
    )
    def war_game(self, first, days, dice):
        acts = [
            {"kind": "wargame", "ship": pick(self.ships, first + n), "d100": d100, "d2": d2}
            for n, (d100, d2) in enumerate(dice)
        ]
        faces = [face for d100, d2 in dice for face in ([d100, d2] if d100 <= 25 else [d100])]
        self.record(
            "wargames", acts, days, {"ships": [self.ships[act["ship"]] for act in acts], "dice": faces}
        )

    @rule(ship=picks, days=ago, count=st.sampled_from([1, 5, 10, 26]), skill=st.integers(1, 95))
    def replacements(self, ship, days, count, skill):
        self.one("replacements", "replacements", ship, days, count=count, skill=skill)

    @rule(
        ship=picks,
        days=ago,
        crew=st.sampled_from([-60, -3, 30]),
        command=st.sampled_from([0, -60, 25]),
        complement=st.sampled_from([0, -10, 20]),
    )
    def adjust(self, ship, days, **change):
        self.one("adjustment", "adjustments", ship, days, {**change, "reason": "Why not"}, **change)

    @rule(
        ship=picks,
        days=ago,
        status=st.sampled_from(["active", "docked", "missing", "decommissioned", "lost"]),
    )
    def change_status(self, ship, days, status):
        self.one("status", "status-changes", ship, days, status=status)

    @rule(ship=picks, days=ago, fate=st.sampled_from(["killed", "incapacitated", "relieved"]))
    def leave(self, ship, days, fate):
        self.one("leave", "command-changes", ship, days, {"kind": "leave", "fate": fate}, fate=fate)

    @rule(ship=picks, days=ago, kind=st.sampled_from(["comeback", "confirm"]))
    def return_or_confirm(self, ship, days, kind):
        self.one(kind, "command-changes", ship, days, {"kind": kind.replace("comeback", "return")})

    @rule(ship=picks, days=ago, who=st.none() | picks, rank=ranks, die=dies, by_grade=st.booleans())
    def acting(self, ship, days, who, rank, die, by_grade):
        name, known = pick(self.ships, ship), self.known_officers()
        officer = self.new_officer(rank) if who is None else pick(known, who)
        named = {"name": officer, "rank": rank} if who is None else {"id": known[officer]}
        act = {
            "kind": "acting",
            "ship": name,
            "officer": officer,
            "rank": self.ranks[officer],
            "die": die,
            "by_grade": by_grade,
        }
        sent = {
            "ship": self.ships[name],
            "kind": "acting",
            "officer": named | {"method": "grade" if by_grade else "roll"},
        }
        self.record("command-changes", [act], days, lambda played: sent | self.command_die(played))

    def command_die(self, played):
        return (
            {"dice": [played[-1]["die"]]} if played and isinstance(played[-1]["result"]["how"], int) else {}
        )

    @rule(ship=picks, days=ago, who=picks, die=dies, carry=st.sampled_from([True, True, False]))
    def transfer(self, ship, days, who, die, carry):
        name, known = pick(self.ships, ship), self.known_officers()
        officer = pick(known, who)
        source = self.books.world(self.today, self.today - datetime.timedelta(days)).ship_of(officer)
        if source == name:
            return
        acts = (
            [{"kind": "leave", "ship": source, "outgoing": officer, "fate": "transferred"}] if source else []
        )
        acts.append(
            {
                "kind": "assigned",
                "ship": name,
                "officer": officer,
                "rank": self.ranks[officer],
                "die": die,
                "carry": carry,
            }
        )
        sent = {"ship": self.ships[name], "officer": known[officer], "carry": carry}
        self.record("transfers", acts, days, lambda played: sent | self.command_die(played))

    @rule(days=ago, who=picks, to=ranks)
    def promote(self, days, who, to):
        known = self.known_officers()
        officer = pick(known, who)
        if ship := self.books.world(self.today, self.today - datetime.timedelta(days)).ship_of(officer):
            act = {
                "kind": "promotion",
                "ship": ship,
                "officer": officer,
                "rank": self.ranks[officer],
                "to": to,
            }
            self.record("promotions", [act], days, {"officer": known[officer], "rank": to})

    @rule(which=picks)
    def void_any(self, which):
        self.void(
            pick(
                [*(number for each in self.books.records for number, _ in each), *self.books.voids],
                -1 - which,
            )
        )

    @precondition(lambda self: self.books.voids)
    @rule(which=st.integers(0, 2))
    def undo_a_void(self, which):
        self.void(pick(self.books.voids, -1 - which), "undo")

    def void(self, record, name="void"):
        self.attempt(
            name, f"records/{record}/void", lambda books, number: books.void(number, record), {"reason": "No"}
        )

    @rule(which=picks, days=st.none() | ago, harm=harms, ship=picks, remove=st.booleans())
    def amend(self, which, days, harm, ship, remove):
        places = [
            n
            for n, versions in enumerate(self.books.records)
            if versions[0][1][0]["kind"] in ("event", "battle")
        ]
        if not places:
            return
        place = pick(places, which)
        versions = self.books.records[place]
        current, old = self.books.current(versions)
        is_event = old[0]["kind"] == "event"
        name, remove = old[0]["ship"] if is_event else pick(self.ships, ship), remove and not is_event
        day = old[0]["date"] if days is None else self.today - datetime.timedelta(days)
        had_d2 = any(acts[0]["result"].get("d2") for _, acts in versions)

        def change(books, number):
            need(not books.is_voided(versions[0][0]))
            acts = copy.deepcopy(old)
            if all(act["ship"] != name for act in acts):
                need(not remove)
                acts.append({"kind": "battle", "ship": name, "date": day})
            for act in acts:
                if act["ship"] == name or act["date"] != day:
                    act.update(harm if act["ship"] == name else {}, date=day, result={})
            acts = [act for act in acts if not (remove and act["ship"] == name)]
            need(acts)
            books.records[place].append((number, acts))
            return acts

        def body(played):
            point = [old[0]["d2"]] if played and played[0]["result"].get("d2") and not had_d2 else []
            edit = (
                {"remove": [self.ships[name]]} if remove else {"ships": [{"ship": self.ships[name], **harm}]}
            )
            return {"reason": "Wrong", "date": day.isoformat(), "dice": point, **edit}

        self.attempt("amend", f"records/{current}/amend", change, body)

    @rule(days=st.sampled_from([1, 183, 365, 730, 3653]))
    def move_calendar(self, days):
        self.move_by(days)

    @rule(days=st.sampled_from([1, 183, 730, 3653]), back=st.sampled_from([1, 183, 730, 3653]), ship=picks)
    def mistype_the_date(self, days, back, ship):
        self.move_by(days)
        self.look(ship, 0)
        self.move_by(-back)

    def move_by(self, days):
        day = self.today + datetime.timedelta(days)
        possible = all(act["date"] <= day for act in self.books.acts())
        assert self.api.send("post", "calendar", {"date": day.isoformat()}).status_code == (
            200 if possible else 422
        )
        if possible:
            self.today = day
            self.accepted["calendar forward" if days > 0 else "calendar back"] += 1

    @rule(ship=picks, days=ago)
    def look(self, ship, days):
        """Viewing runs the January job. The model knows nothing of it, so it must change no outcome."""
        name = pick(self.ships, ship)
        world = self.books.world(self.today)
        for _ in range(2):
            januaries = [
                entry["date"] for entry in self.api.ledger(self.ships[name]) if entry["kind"] == "january"
            ]
            assert januaries == [
                day.isoformat() for day in world.ships.get(name, {"januaries": []})["januaries"]
            ]
            record_january_gains(self.ships[name])
        self.compare(self.today - datetime.timedelta(days))

    @invariant()
    def agrees(self):
        self.compare(self.today)
        doubted = [
            (self.ships[act["ship"]], act["date"])
            for act in self.books.acts()
            if act["result"].get("doubted")
        ]
        flagged = Entry.objects.filter(state="live", doubt__isnull=False)
        assert sorted(flagged.values_list("ship", "date")) == sorted(doubted)
        self.accepted.update(["doubt"] * len(doubted))

    def compare(self, day):
        world = self.books.world(self.today, day)
        shown = self.api.get("ships", as_of=day.isoformat())["items"]
        assert {ship["name"]: {key: ship[key] for key in FIGURES} for ship in shown} == {
            name: world.figures(name) for name in world.ships
        }


def test_the_ledger_always_agrees_with_a_plain_model(api, campaign):
    accepted = Counter()
    runs = settings(
        max_examples=int(os.environ.get("SFC_TEST_CAMPAIGNS", 20)),
        stateful_step_count=60,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    operations = {
        *("commission", "shakedown", "event", "battle", "wargame", "replacements", "adjustment", "status"),
        *("leave", "acting", "assigned", "promotion", "void", "undo", "amend"),
        *("calendar forward", "calendar back", "doubt"),
    }
    # A seed switches whole rules off, so go on until every operation has been accepted at least once.
    for number in range(8):
        run_state_machine_as_test(seed(number)(lambda: Play(api, campaign, accepted)), settings=runs)
        if operations <= accepted.keys():
            break
    assert operations <= accepted.keys(), accepted
