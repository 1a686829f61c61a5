"""The rules and the ledger written a second time, as plainly as possible, sharing no code with the product.

Nothing is cached: every question replays the whole campaign. An act is a dict of what was asked, with a
`result` that is worked out the first time that it is played and then kept. Every die is fixed in the act.
"""

import math
from datetime import date
from fractions import Fraction

RANKS = ["LT", "LCDR", "CDR", "CAPT"]
CUTS = {"routine": 0, "challenging": 25, "difficult": 50, "extreme": 75}
POINTS = {  # (Command, Crew, at random) on success, and on failure
    "simple": ((0, 0, 0), (0, 0, 1)),
    "routine": ((0, 0, 0), (1, 1, 0)),
    "challenging": ((1, 1, 0), (1, 2, 0)),
    "difficult": ((1, 1, 0), (2, 2, 0)),
    "extreme": ((2, 2, 0), (2, 2, 1)),
}
SERVING = ("active", "docked", "missing")


class Impossible(Exception):
    pass


def need(condition):
    if not condition:
        raise Impossible


def nearest(numerator, denominator):
    return math.floor(Fraction(numerator, denominator) + Fraction(1, 2))


def held(skill):
    return max(1, min(95, skill))


def crew_base(day):
    return 55 if day.year >= 2375 else 50


def command_base(day, rank):
    return ([50, 55, 55, 65] if day.year >= 2375 else [50, 50, 50, 60])[RANKS.index(rank)]


class World:
    """Command skill lives on the officer here, where the product keeps it with the ship."""

    def __init__(self, acts, until):
        self.ships, self.officers = {}, {}
        for act in acts:
            if act["date"] <= until:
                self.januaries(act["date"])
                self.play(act)
        self.januaries(until)

    def januaries(self, day):
        for ship in self.ships.values():
            for year in range(ship["commissioned"] + 2, day.year + 1, 2):
                if ship["status"] in SERVING and date(year, 1, 1) not in ship["januaries"]:
                    ship["januaries"].append(date(year, 1, 1))
                    self.gain(ship, 1, 1)

    def gain(self, ship, command, crew):
        ship["crew"] = held(ship["crew"] + crew)
        if ship["commander"]:
            officer = self.officers[ship["commander"]]
            officer["skill"] = held(officer["skill"] + command)

    def command_skill(self, ship):
        if ship["status"] not in SERVING:
            return ship["last_command"]
        return self.officers[ship["commander"]]["skill"] if ship["commander"] else None

    def penalty(self, ship):
        missing = Fraction(ship["complement"] - ship["aboard"], ship["complement"]) * 100
        return (
            35
            if missing >= 75
            else 20
            if missing >= 50
            else 10
            if missing >= 25
            else 5
            if missing >= 10
            else 0
        )

    def ship_skill(self, ship):
        command = self.command_skill(ship)
        return command and nearest(max(1, ship["crew"] - self.penalty(ship)) + command, 2)

    def figures(self, name):
        ship = self.ships[name]
        return {
            **{key: ship[key] for key in ("status", "aboard", "complement")},
            "crew_skill": ship["crew"],
            "command_skill": self.command_skill(ship),
            "ship_skill": self.ship_skill(ship),
            "crew_penalty": self.penalty(ship),
        }

    def ship_of(self, officer):
        return next(
            (name for name, ship in self.ships.items() if officer in (ship["commander"], ship["captain"])),
            None,
        )

    def play(self, act):
        ship = self.ships.get(act["ship"])
        if act["kind"] in ("commission", "recommission"):
            need(ship is None if act["kind"] == "commission" else ship and ship["status"] not in SERVING)
            ship = self.ships[act["ship"]] = {
                "januaries": ship["januaries"] if ship else [],
                "commissioned": act["date"].year,
                "crew": crew_base(act["date"]) + act["die"],
                **{"status": "active", "complement": 100, "aboard": 100, "shaken_down": False},
                **{"commander": None, "captain": None, "fallen": None},
            }
            self.take_command(act, ship, "assigned")
            return
        need(ship and (ship["status"] in SERVING or act["kind"] == "promotion"))
        getattr(self, act["kind"])(act, ship)

    def shakedown(self, act, ship):
        need(not ship["shaken_down"])
        ship["shaken_down"] = True
        self.gain(ship, 1, 1)

    def event(self, act, ship):
        need(ship["aboard"] and ship["commander"])
        skill = self.ship_skill(ship)
        target = 2 * skill if act["level"] == "simple" else skill - nearest(skill * CUTS[act["level"]], 100)
        success = act["result"].setdefault("success", act["roll"] <= target)
        act["result"]["doubted"] = success != (act["roll"] <= target)
        command, crew, at_random = POINTS[act["level"]][0 if success else 1]
        act["result"]["d2"] = bool(at_random)
        self.aftermath(
            act, ship, command + (at_random and act["d2"] == 1), crew + (at_random and act["d2"] == 2)
        )

    def battle(self, act, ship):
        self.aftermath(act, ship, 2, 2)

    def aftermath(self, act, ship, command, crew):
        if not act["destroyed"]:
            self.gain(ship, command, crew)
        need(act["casualties"] <= ship["aboard"])
        ship["aboard"] -= act["casualties"]
        if act["fate"]:
            self.leave(act, ship)
        if act["destroyed"]:
            self.status({"status": "lost"}, ship)

    def wargame(self, act, ship):
        if act["d100"] <= 25:
            self.gain(ship, act["d2"] == 1, act["d2"] == 2)

    def replacements(self, act, ship):
        need(ship["aboard"] + act["count"] <= ship["complement"])
        share = nearest(100 * act["count"], ship["aboard"] + act["count"])
        mixed = nearest(ship["crew"] * (100 - share), 100) + nearest(act["skill"] * share, 100)
        ship["crew"] = sorted([ship["crew"], mixed, act["skill"]])[1]
        ship["aboard"] += act["count"]

    def adjustment(self, act, ship):
        need(ship["commander"] or not act["command"])
        self.gain(ship, act["command"], act["crew"])
        ship["complement"] += act["complement"]
        need(ship["complement"] > 0)
        ship["aboard"] = min(ship["aboard"], ship["complement"])

    def status(self, act, ship):
        need(act["status"] != ship["status"])
        if act["status"] not in SERVING:
            ship.update(last_command=self.command_skill(ship), commander=None, captain=None)
        ship["status"] = act["status"]

    def leave(self, act, ship):
        officer = act["result"].setdefault("leaver", act.get("outgoing") or ship["commander"])
        need(officer and officer in (ship["commander"], ship["captain"]))
        if ship["commander"] == officer:
            self.vacate(ship)
        if ship["captain"] == officer and act["fate"] != "incapacitated":
            ship["captain"] = None
        self.officers[officer]["dead"] |= act["fate"] == "killed"

    def vacate(self, ship):
        if ship["commander"]:
            ship["fallen"], ship["commander"] = dict(self.officers[ship["commander"]]), None

    def acting(self, act, ship):
        self.take_command(act, ship, "acting")

    def assigned(self, act, ship):
        self.take_command(act, ship, "assigned")

    def take_command(self, act, ship, role):
        name = act["officer"]
        officer = self.officers.setdefault(name, {"rank": act["rank"], "skill": None, "dead": False})
        need(not officer["dead"] and self.ship_of(name) is None)
        self.vacate(ship)
        if "how" not in act["result"]:
            resumes = officer["skill"] is not None and (role == "acting" or act.get("carry"))
            rolled = command_base(act["date"], officer["rank"]) + act["die"] - 5 * (role == "acting")
            act["result"]["how"] = "resume" if resumes else "grade" if act.get("by_grade") else rolled
        how = act["result"]["how"]
        if how == "grade":
            need(ship["fallen"])
            grades = max(0, RANKS.index(ship["fallen"]["rank"]) - RANKS.index(officer["rank"]))
            officer["skill"] = held(ship["fallen"]["skill"] - 5 * grades)
        elif how != "resume":
            officer["skill"] = how
        need(officer["skill"])
        ship.update(commander=name, fallen=None)
        if role == "assigned":
            ship["captain"] = name

    def comeback(self, act, ship):
        captain = act["result"].setdefault("officer", ship["captain"])
        need(captain and captain == ship["captain"] != ship["commander"])
        ship.update(commander=captain, fallen=None)

    def confirm(self, act, ship):
        acting = act["result"].setdefault("officer", ship["commander"])
        need(acting and acting == ship["commander"] != ship["captain"])
        ship["captain"] = acting

    def promotion(self, act, ship):
        officer = self.officers.setdefault(
            act["officer"], {"rank": act["rank"], "skill": None, "dead": False}
        )
        need(not officer["dead"] and self.ship_of(act["officer"]) in (None, act["ship"]))
        need(act["result"].setdefault("changes", officer["rank"] != act["to"]))
        officer["rank"] = act["to"]


class Books:
    """Every record made, in order, and the voids on them."""

    def __init__(self):
        self.records = []
        """Each is a list of versions, and each version is (id, acts)."""
        self.voids = {}

    def is_voided(self, record):
        return any(target == record and not self.is_voided(void) for void, target in self.voids.items())

    def current(self, versions):
        return [versions[0], *(version for version in versions[1:] if not self.is_voided(version[0]))][-1]

    def acts(self):
        live = [
            act
            for versions in self.records
            if not self.is_voided(versions[0][0])
            for act in self.current(versions)[1]
        ]
        return sorted(live, key=lambda act: act["date"])

    def world(self, today, until=None):
        need(all(act["date"] <= today for act in self.acts()))
        return World(self.acts(), until or today)

    def void(self, void, record):
        need(not self.is_voided(record))
        base = record
        while base in self.voids:
            base = self.voids[base]
        versions = next(each for each in self.records if any(number == base for number, _ in each))
        if base != versions[0][0]:
            newer = [number for number, _ in versions if number > base]
            need(not self.is_voided(versions[0][0]) and all(map(self.is_voided, newer)))
        self.voids[void] = record
        standing = [target for each, target in self.voids.items() if not self.is_voided(each)]
        need(len(standing) == len(set(standing)))
