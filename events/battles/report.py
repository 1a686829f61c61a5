"""A posted Fleet Battle, as one viewer may see it, for its page, the API and exports."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.http import Http404

from campaigns.access import Viewer
from rulebook.starfleet.facts import Fate
from rulebook.starfleet.ranks import Rank
from rulebook.starfleet.standing import Status
from ships import keys, scope
from ships.accounts import Account, accounts
from ships.models import Kind, Record, Ship


@dataclass(slots=True)
class Combatant:
    ship: Ship
    account: Account
    """Her entry in the battle, with her figures after it."""
    lost: bool
    casualties: int
    fate: Fate | None
    fallen: str
    """The name of the commander who met that fate."""
    successor: str

    @classmethod
    def of(cls, account: Account) -> "Combatant":
        entry, facts, names = account.entry, account.facts, account.names
        departure, handover = facts.departure, facts.handover
        return cls(
            entry.ship,
            account,
            facts.status is Status.LOST,
            facts.casualties,
            departure.fate if departure else None,
            names[departure.officer] if departure else "",
            f"{Rank(entry.rank).short} {names[handover.officer]}" if handover and entry.rank else "",
        )


@dataclass
class Force:
    """One side, or everyone who fought."""

    name: str
    ships: list[Combatant]

    @cached_property
    def lost(self) -> list[Combatant]:
        return [each for each in self.ships if each.lost]

    @cached_property
    def fallen(self) -> list[Combatant]:
        """Ships whose commander fell."""
        return [each for each in self.ships if each.fate]

    @cached_property
    def casualties(self) -> int:
        return sum(each.casualties for each in self.ships)


@dataclass(slots=True)
class Report:
    record: Record
    """The battle's current version. Its `size` counts hidden ships, so never show that."""
    sides: list[Force]
    """In order of first appearance. Ships with no side form one with an empty name."""
    total: Force


def current_battle(viewer: Viewer, record: int) -> Record:
    """From the id of any version of the battle."""
    found = scope.get_current_record(viewer, record)
    if found.kind != Kind.BATTLE:
        raise Http404("That record is not a Fleet Battle.")
    return found


def battle_report(viewer: Viewer, record: int) -> Report:
    """Ships hidden from the viewer count nowhere."""
    current = current_battle(viewer, record)
    entries = scope.visible_entries(viewer, current).defer("ship__story", "ship__notes")
    ships = [Combatant.of(account) for account in accounts(entries)]
    sides: dict[str, list[Combatant]] = defaultdict(list)
    for each in ships:
        sides[keys.plain(_side(each))].append(each)
    return Report(current, [Force(_side(own[0]), own) for own in sides.values()], Force("", ships))


def _side(combatant: Combatant) -> str:
    return str((combatant.account.entry.inputs or {}).get("side", ""))
