"""Closing a combat: one Fleet Battle for the ledger, and damage for the ships' sheets."""

import datetime
from dataclasses import dataclass

from pydantic import Field

from campaigns.access import Viewer
from campaigns.api.schema import Heading
from campaigns.models import Role
from campaigns.writing import once
from events.orders import Battle
from rulebook.bridge import aftermath
from rulebook.bridge.state import Damage
from rulebook.bridge.terms import CombatStatus
from rulebook.refusal import Refusal
from rulebook.starfleet.facts import Fate
from ships import chain, officers
from ships.api.operation import heading_of
from ships.ledger.past import officers_on
from ships.ledger.posting import Posting
from ships.ledger.preview import Preview, preview
from ships.ledger.repeats import first_posting
from ships.ledger.write import post
from ships.models import Ship, State
from ships.muster import Muster
from ships.orders.base import Appointee
from tabletop.bridge import sheets
from tabletop.bridge.access import Sitting
from tabletop.bridge.playing import open_sitting, remark

LONGEST_SIDE = 100


class Closing(Heading):
    post: bool = Field(True, description="False closes the combat with nothing posted.")
    keep_damage: bool = Field(True, description="Wounds and damaged systems stay on the ships' sheets.")
    successors: bool = Field(True, description="The next in line takes over from a fallen captain.")
    stamp: str = Field("", max_length=32, description="If given, the combat must not have changed since.")


@dataclass
class Result:
    """What became of one ship of the fleet."""

    ship: Ship
    side: str
    fate: aftermath.Fate
    fallen: dict[int, str]
    """Dead officers' names, by id."""
    commander: int | None
    """On the day of the battle, like `aboard`."""
    aboard: int

    @property
    def damage(self) -> Damage:
        return Damage() if self.fate.status == CombatStatus.DESTROYED else self.fate.damage


def results(sitting: Sitting, day: datetime.date | None = None) -> list[Result]:
    links = sitting.fleet_ships()
    ships = Ship.objects.in_bulk([link.id for link in links.values()])
    then = Muster(sitting.viewer, ships, day).listings if day else {}
    people = {link.key: link.officer for link in sitting.engagement.officer_links.select_related("officer")}
    return [
        Result(
            ship,
            sitting.combat.ship(fate.key).side,
            fate,
            {people[key].pk: str(people[key]) for key in fate.fallen if key in people},
            then.get(ship.pk, ship).commander_id,
            then.get(ship.pk, ship).aboard,
        )
        for fate in aftermath.fates(sitting.combat)
        if fate.key in links
        for ship in [ships[links[fate.key].id]]
    ]


def foresee(viewer: Viewer, engagement: int, closing: Closing) -> Preview:
    viewer.require(Role.GM)
    return preview(viewer, _posting(open_sitting(viewer, engagement, closing.stamp), closing))


def close(viewer: Viewer, engagement: int, closing: Closing, *, previewed: bool = True) -> int:
    viewer.require(Role.GM)

    def write() -> int:
        sitting = open_sitting(viewer, engagement, closing.stamp)
        row, outcome = sitting.engagement, results(sitting, closing.date)
        if closing.post:
            row.record_id = post(viewer, _posting(sitting, closing), previewed=previewed)
        for result in outcome:
            if closing.post:
                _bury(sitting, result)
            carried = sheets.read_damage(result.ship.pk)
            row.ship_links.filter(key=result.fate.key).update(damage=carried.model_dump(mode="json"))
            if closing.keep_damage:
                sheets.store_damage(result.ship.pk, result.damage)
        row.closed = True
        ending = "and posted as a Fleet Battle" if closing.post else "with nothing posted"
        remark(sitting, f"The combat is closed, {ending}.")
        return engagement

    return once(viewer, write)


def reopen(viewer: Viewer, engagement: int) -> int:
    """Takes back what closing did to sheets and officers, except to damage that has changed since."""
    viewer.require(Role.GM)

    def write() -> int:
        sitting = Sitting.at(viewer, engagement)
        row = sitting.engagement
        if not row.closed:
            raise Refusal("This combat is open.")
        if row.record and row.record.versions().filter(state=State.LIVE).exists():
            raise Refusal("Void its Fleet Battle first, or the ledger would count it twice.")
        carried = dict(row.ship_links.values_list("key", "damage"))
        for result in results(sitting):
            sheets.refuse_if_fighting(result.ship)
            if sheets.read_damage(result.ship.pk) == result.damage:
                sheets.store_damage(result.ship.pk, Damage.model_validate(carried[result.fate.key]))
        for link in row.officer_links.filter(buried=True):
            _set_fallen(viewer, link.officer_id, link.position, fallen=False)
        row.officer_links.update(buried=False, position=None)
        if row.record:
            row.repeats_id = first_posting(row.record)
        row.closed, row.record = False, None
        return remark(sitting, "The combat is reopened.")

    return once(viewer, write)


def _posting(sitting: Sitting, closing: Closing) -> Posting:
    if sitting.combat.paused:
        raise Refusal("A question in the combat is waiting for its answer.")
    if not sitting.combat.round:
        raise Refusal("The combat never began, so it can only be closed with nothing posted.")
    outcome = results(sitting, closing.date)
    if not outcome:
        raise Refusal("No ship of the fleet took part, so it can only be closed with nothing posted.")
    campaign, row = sitting.viewer.campaign, sitting.engagement
    ships = [result.ship.pk for result in outcome] if closing.successors else []
    served = officers_on(campaign, ships, closing.date or campaign.date)
    lines = {ship: chain.line_of(served[ship], ship) for ship in ships}
    orders = [_order(result, [each.pk for each in lines.get(result.ship.pk, [])]) for result in outcome]
    return Posting.of(
        orders, repeats=row.repeats_id, **heading_of(closing) | {"title": closing.title or row.title}
    )


def _order(result: Result, in_line: list[int]) -> Battle:
    destroyed = result.fate.status == CombatStatus.DESTROYED
    if (today := result.ship.commander_id) in result.fallen and today != result.commander:
        raise Refusal(
            f"{result.fallen[today]} fell in this combat, but took command after that date. "
            "Give a later date, or void the change of command."
        )
    captain_fell = result.commander in result.fallen
    heir = next((officer for officer in in_line if officer not in result.fallen), None)
    return Battle(
        ship=result.ship.pk,
        side=result.side[:LONGEST_SIDE],
        casualties=min(result.fate.casualties, result.aboard),
        destroyed=destroyed,
        fate=Fate.KILLED if captain_fell else None,
        successor=Appointee(id=heir) if heir and captain_fell and not destroyed else None,
    )


def _bury(sitting: Sitting, result: Result) -> None:
    """The ledger has the commander's death. Others who fell leave the chain of command and the bridge."""
    others = result.fallen.keys() - {result.commander}
    for link in sitting.engagement.officer_links.filter(officer__in=others).select_related("officer"):
        link.buried, link.position = True, link.officer.position
        link.save()
    for officer in others:
        _set_fallen(sitting.viewer, officer, None, fallen=True)


def _set_fallen(viewer: Viewer, officer: int, position: int | None, *, fallen: bool) -> None:
    officers.edit_officer(viewer, officer, officers.OfficerDetails(position=position))
    traits = sheets.read_traits(viewer, officer)
    sheets.save_traits(viewer, officer, traits.model_copy(update={"fallen": fallen}))
