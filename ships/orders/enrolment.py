"""Finds or makes the officers whom orders name, so that an entry refers to each by id."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence

from campaigns.access import NotInCampaign
from campaigns.models import ActingMethod, Campaign
from rulebook.refusal import Refusal
from ships import bulk, keys
from ships.chain import line_of, officers_of
from ships.ledger.past import officers_on
from ships.models import Officer, Record, Ship
from ships.orders.base import Appointee, Order

END_OF_CHAIN = 99


def enrol(
    campaign: Campaign, dated: Sequence[tuple[Order, datetime.date]], amended: Record | None = None
) -> tuple[list[Order], dict[int, Officer]]:
    """Copies of the orders with every appointee's id and defaults filled in, and those officers."""
    orders = [_with_own_appointees(order) for order, _ in dated]
    _choose_next_in_line(campaign, zip(orders, (day for _, day in dated), strict=True), amended)
    wanted = [(order, appointee) for order in orders for appointee in order.appointees()]
    known = _by_id(campaign, {appointee.id for _, appointee in wanted if appointee.id})
    ships = _labels(campaign, {order.ship for order, appointee in wanted if not appointee.id})
    aboard = officers_of(ships)
    new: list[Officer] = []
    chosen = []
    for order, appointee in wanted:
        officer = known[appointee.id] if appointee.id else _called(aboard[order.ship], appointee.name)
        if officer is None:
            officer = _newcomer(campaign, order, appointee, ships[order.ship])
            aboard[order.ship].append(officer)
            new.append(officer)
        chosen.append(officer)
    bulk.create(new)
    for (order, appointee), officer in zip(wanted, chosen, strict=True):
        _complete(campaign, order.ship, appointee, officer)
    return orders, {officer.pk: officer for officer in chosen}


def _with_own_appointees(order: Order) -> Order:
    copies = {name: value.model_copy() for name, value in vars(order).items() if isinstance(value, Appointee)}
    return order.model_copy(update=copies) if copies else order


def _by_id(campaign: Campaign, ids: set[int]) -> dict[int, Officer]:
    found = {
        pk: officer
        for pk, officer in Officer.objects.in_bulk(ids).items()
        if officer.campaign_id == campaign.pk
    }
    if missing := ids - found.keys():
        raise NotInCampaign("officer", min(missing))
    return found


def _labels(campaign: Campaign, ids: set[int]) -> dict[int, str]:
    found = {
        ship: name
        for batch in bulk.batches(ids)
        for ship, owner, name in Ship.objects.filter(pk__in=batch).values_list("pk", "campaign", "name")
        if owner == campaign.pk
    }
    if missing := ids - found.keys():
        raise NotInCampaign("ship", min(missing))
    return found


def _choose_next_in_line(
    campaign: Campaign, dated: Iterable[tuple[Order, datetime.date]], amended: Record | None
) -> None:
    """Fill in the id of each appointee who has neither that nor a name."""
    unnamed: dict[datetime.date, list[tuple[int, Appointee]]] = defaultdict(list)
    for order, day in dated:
        for appointee in order.appointees():
            if not (appointee.id or appointee.name):
                unnamed[day].append((order.ship, appointee))
    for day, wanted in unnamed.items():
        names = _labels(campaign, {ship for ship, _ in wanted})
        aboard = officers_on(campaign, names, day, amended)
        for ship, appointee in wanted:
            if not (following := line_of(aboard[ship], ship)):
                raise Refusal(f"{names[ship]} has nobody next in her chain of command. Name an officer.")
            appointee.id = following[0].pk


def _called(officers: list[Officer], name: str) -> Officer | None:
    key = keys.natural(name)
    return min((each for each in officers if each.name_key == key), key=lambda each: each.dead, default=None)


def _newcomer(campaign: Campaign, order: Order, appointee: Appointee, ship: str) -> Officer:
    if appointee.rank is None:
        raise Refusal(f"{ship}: give a rank for {appointee.name}, who is new.")
    executive = bool(appointee.executive)
    position = END_OF_CHAIN if order.appoints_acting() else None
    return Officer.new(
        campaign, order.ship, appointee.name, appointee.rank, executive=executive, position=position
    )


def _complete(campaign: Campaign, ship: int, appointee: Appointee, officer: Officer) -> None:
    """Settle the defaults now, so that an amendment is not changed by house rules edited since."""
    appointee.id, appointee.name = officer.pk, ""
    if appointee.rank == officer.first_rank and officer.since is None:
        appointee.rank = None
    if appointee.executive is None:
        appointee.executive = officer.executive and officer.ship_id == ship
    appointee.method = appointee.method or ActingMethod(campaign.acting_method)
    if appointee.carry is None:
        appointee.carry = campaign.carry_skill
