"""Closing a combat: one Fleet Battle for the ledger, and damage for the ships' sheets."""

from dataclasses import dataclass
from typing import Any

from pydantic import Field

from campaigns.access import Viewer
from campaigns.api.schema import Heading
from campaigns.models import Role
from campaigns.writing import once
from events.orders import Battle
from rulebook.bridge import aftermath
from rulebook.bridge.combat import Line
from rulebook.bridge.state import Damage
from rulebook.bridge.terms import Status
from rulebook.refusal import Refusal
from rulebook.starfleet.facts import Fate
from ships import chain, officers
from ships.ledger.posting import Posting
from ships.ledger.preview import Preview, preview
from ships.ledger.write import post
from ships.models import Ship, State
from ships.orders.base import Appointee
from tabletop.bridge import sheets
from tabletop.bridge.access import Sitting
from tabletop.bridge.playing import log_step, open_sitting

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


def results(sitting: Sitting) -> list[Result]:
    links = sitting.fleet_ships()
    people = {link.key: link.officer for link in sitting.engagement.officer_links.select_related("officer")}
    return [
        Result(
            links[fate.key].ship,
            sitting.combat.ship(fate.key).side,
            fate,
            {people[key].pk: str(people[key]) for key in fate.fallen if key in people},
        )
        for fate in aftermath.fates(sitting.combat)
        if fate.key in links
    ]


def foresee(viewer: Viewer, engagement: int, closing: Closing) -> Preview:
    viewer.require(Role.GM)
    return preview(viewer, _posting(open_sitting(viewer, engagement, closing.stamp), closing))


def close(viewer: Viewer, engagement: int, closing: Closing, *, previewed: bool = True) -> int:
    viewer.require(Role.GM)

    def write() -> int:
        sitting = open_sitting(viewer, engagement, closing.stamp)
        row, outcome = sitting.engagement, results(sitting)
        if closing.post:
            row.record_id = post(viewer, _posting(sitting, closing), previewed=previewed)
        for result in outcome:
            if closing.post:
                _bury(viewer, result)
            if closing.keep_damage:
                lost = result.fate.status == Status.DESTROYED
                sheets.store_damage(result.ship.pk, Damage() if lost else result.fate.damage)
        row.closed = True
        row.save()
        ending = "and posted as a Fleet Battle" if closing.post else "with nothing posted"
        log_step(sitting, [Line(text=f"The combat is closed, {ending}.", tone="gm")])
        return engagement

    return once(viewer, write)


def reopen(viewer: Viewer, engagement: int) -> int:
    viewer.require(Role.GM)

    def write() -> int:
        sitting = Sitting.at(viewer, engagement)
        row = sitting.engagement
        if not row.closed:
            raise Refusal("This combat is open.")
        if row.record and row.record.versions().filter(state=State.LIVE).exists():
            raise Refusal("Void its Fleet Battle first, or the ledger would count it twice.")
        for link in sitting.fleet_ships().values():
            sheets.refuse_if_fighting(link.ship)
        row.closed, row.record = False, None
        row.save()
        return log_step(sitting, [Line(text="The combat is reopened.", tone="gm")])

    return once(viewer, write)


def _posting(sitting: Sitting, closing: Closing) -> Posting:
    if sitting.combat.paused:
        raise Refusal("A question in the combat is waiting for its answer.")
    if not sitting.combat.round:
        raise Refusal("The combat never began, so it can only be closed with nothing posted.")
    outcome = results(sitting)
    if not outcome:
        raise Refusal("No ship of the fleet took part, so it can only be closed with nothing posted.")
    lines = chain.chains([result.ship.pk for result in outcome]) if closing.successors else {}
    orders = [_order(result, [each.pk for each in lines.get(result.ship.pk, [])]) for result in outcome]
    heading: dict[str, Any] = {name: getattr(closing, name) for name in Heading.model_fields}
    return Posting.of(orders, **heading | {"title": closing.title or sitting.engagement.title})


def _order(result: Result, in_line: list[int]) -> Battle:
    destroyed = result.fate.status == Status.DESTROYED
    captain_fell = result.ship.commander_id in result.fallen
    heir = next((officer for officer in in_line if officer not in result.fallen), None)
    return Battle(
        ship=result.ship.pk,
        side=result.side[:LONGEST_SIDE],
        casualties=min(result.fate.casualties, result.ship.aboard),
        destroyed=destroyed,
        fate=Fate.KILLED if captain_fell else None,
        successor=Appointee(id=heir) if heir and captain_fell and not destroyed else None,
    )


def _bury(viewer: Viewer, result: Result) -> None:
    """The ledger has the commander's death. Others who fell leave the chain of command and the bridge."""
    for officer in result.fallen.keys() - {result.ship.commander_id}:
        officers.edit_officer(viewer, officer, officers.OfficerDetails(position=None))
        sheets.save_traits(
            viewer, officer, sheets.read_traits(viewer, officer).model_copy(update={"fallen": True})
        )
