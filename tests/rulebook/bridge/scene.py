"""A small combat to play with scripted dice.

Halcyon (players) acts first, then Raider (NPC). Every officer has d8 in everything and is a Wild Card, so
their rolls are typed as "trait wild". The Raider's crew roll one d6.
"""

from rulebook.bridge import cards
from rulebook.bridge.combat import GM, Combat, Seat
from rulebook.bridge.commands import Act, AddShip, Answer, EndTurn, Hand, Inflict, NextRound, Override
from rulebook.bridge.engine import play
from rulebook.bridge.offers import offers
from rulebook.bridge.sheets import Profile, Sheet, Weapon
from rulebook.bridge.terms import STATIONS, Trait
from rulebook.dice import parse_faces

SHEET = Sheet(
    size=10,
    speed=3,
    toughness=20,
    armor=8,
    wound_rating=4,
    energy=101,
    life_support=95,
    stealth=2,
    weapons=[
        Weapon(name="Beams", dice=4, sides=12),
        Weapon(name="Torpedoes", kind="torpedo", arc="forward", dice=4, sides=12, piercing=4),
        Weapon(name="Stern gun", arc="aft", dice=4, sides=12),
        Weapon(name="Tractor", kind="tractor"),
    ],
)
HIT = "4 1"
"""An officer's plain success."""
WON = "5 1 2"
"""An officer beats the Raider's crew, with no raise."""


class Script:
    """Deals the given cards, then the highest left below the Jokers. It rolls only the given faces."""

    def __init__(self):
        self.places, self.faces = [], []

    def randint(self, a, b):
        if a == 0:
            return self.places.pop(0) if self.places else b - 2
        assert self.faces, f"an unscripted d{b} was rolled"
        return self.faces.pop(0)


def seat(*officers):
    return Seat(officers=list(officers))


def officer(station, **more):
    profile = Profile(**{"stations": [station], "traits": dict.fromkeys(Trait, 8), "bennies": 0} | more)
    return Hand(key=str(station), name=station.capitalize(), pc=True, profile=profile)


class Scene:
    def __init__(self, *extra, officers=None, points=10, start=True):
        self.combat, self.script, self.lines = Combat(), Script(), []
        officers = [officer(station) for station in STATIONS] if officers is None else officers
        self.do(
            AddShip(
                key="us",
                name="Halcyon",
                side="Fleet",
                sheet=SHEET,
                npc=False,
                complement=205,
                officers=officers,
            )
        )
        for ship in (npc("them", "Raider"), *extra):
            self.do(ship)
        if start:
            self.do(NextRound())
            self.us.points = points

    us = property(lambda self: self.combat.ship("us"))
    them = property(lambda self: self.combat.ship("them"))
    question = property(lambda self: self.combat.paused and self.combat.paused.question)
    log = property(lambda self: "\n".join(f"{line.text} {line.steps}" for line in self.lines))

    def do(self, command, dice="", by=GM):
        self.combat, lines = play(self.combat, by, command, self.script, parse_faces(dice))
        self.lines += lines
        return lines

    def act(self, action, dice="", *, ship="us", officer=None, by=GM, modifier=0, **choices):
        choices = {name: str(value) for name, value in choices.items()}
        return self.do(
            Act(ship=ship, action=action, officer=officer, choices=choices, modifier=modifier), dice, by
        )

    def answer(self, choice, dice="", by=GM):
        return self.do(Answer(question=self.question.id, choice=choice), dice, by)

    def set(self, ship="us", officer=None, dice="", **values):
        self.do(Override(ship=ship, officer=officer, values=values), dice)

    def inflict(self, kind, dice="", ship="us"):
        self.do(Inflict(ship=ship, kind=kind), dice)
        return next(reversed(self.combat.ship(ship).crises), None)

    def end_turn(self, dice=""):
        self.do(EndTurn(ship=self.combat.turns[0]), dice)

    def end_round(self, dice=""):
        while len(self.combat.turns) > 1:
            self.end_turn()
        self.end_turn(dice)

    def deal(self, *names):
        """Stack the deck for the next draws."""
        deck = list(self.combat.deck or range(54))
        for name in names:
            self.script.places.append(deck.index(cards.NAMES.index(name)))
            deck.remove(cards.NAMES.index(name))

    def offer(self, action, ship="us", officer=None, by=GM):
        ship = self.combat.ship(ship)
        found = offers(self.combat, by, ship, ship.officer(officer))
        return next(offer for offer in found if offer.action == action)

    def enemy_hits(self, damage="11 11 11 5", weapon="Beams"):
        """The Raider hits. By default: 38, less 10 for shields, is two raises over Toughness 20."""
        if self.combat.turns[0] != "them":
            self.end_turn()
        self.act("fire_one_weapon", f"4 {damage}", ship="them", weapon=weapon)


def npc(key, name, side="Hostile", hidden=False, **sheet):
    return AddShip(key=key, name=name, side=side, hidden=hidden, sheet=SHEET.model_copy(update=sheet))
