"""What a viewer may see. Every read of a ship, officer, entry or record for a page or the API starts here."""

from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import RawSQL
from django.db.models.functions import Coalesce
from django.db.models.lookups import IsNull
from django.http import Http404

from campaigns.access import Viewer, per_viewer
from campaigns.prepared import Prepared, Slot
from ships.ledger import versions
from ships.models import STRUCK, Entry, Kind, Officer, Record, Ship, TaskForce


@Prepared
def _unseen() -> QuerySet[Ship, Any]:
    own = Ship.players.through.objects.filter(user=Slot("member")).values("ship")
    return Ship.objects.filter(campaign=Slot("campaign"), hidden=True).exclude(pk__in=own).values("pk")


def _unseen_ids(viewer: Viewer) -> RawSQL:
    return _unseen.subquery(
        campaign=viewer.campaign.pk, member=viewer.user.pk if viewer.user and viewer.role else None
    )


def unseen_ships(viewer: Viewer) -> QuerySet[Ship]:
    """The hidden ships that are not this player's own."""
    return Ship.objects.filter(pk__in=_unseen_ids(viewer))


def own_ship_ids(viewer: Viewer) -> QuerySet[Any, int]:
    return Ship.players.through.objects.filter(user=viewer.user).values_list("ship", flat=True)


def visible_ships(viewer: Viewer) -> QuerySet[Ship]:
    return _visible(viewer, Ship.objects.filter(campaign=viewer.campaign))


def visible_among(viewer: Viewer, ships: Any) -> QuerySet[Ship]:
    """Given the bare column, SQLite would walk the whole campaign's index in search of a few ids."""
    picked = Ship.objects.filter(pk__in=ships).alias(ours=F("campaign") + 0)
    return _visible(viewer, picked.filter(ours=viewer.campaign.pk))


def _visible(viewer: Viewer, ships: QuerySet[Ship]) -> QuerySet[Ship]:
    # The first test spares nearly every row the second.
    return ships if viewer.is_gm else ships.filter(Q(hidden=False) | on_visible_ships(viewer, "pk"))


def on_visible_ships(viewer: Viewer, field: str = "ship") -> Q:
    """For rows already known to be of this campaign."""
    return Q() if viewer.is_gm else ~Q(**{f"{field}__in": _unseen_ids(viewer)})


def seen_officer(viewer: Viewer, path: str = "") -> Q:
    """Posted to, or last in command of, a ship that the viewer can see. `path` leads to the officer."""
    if viewer.is_gm:
        return Q()
    commanded = Q(**{f"{path}last_ship__isnull": False}) & on_visible_ships(viewer, f"{path}last_ship")
    return on_visible_ships(viewer, f"{path}ship") | commanded


def visible_officers(viewer: Viewer) -> QuerySet[Officer]:
    return Officer.objects.filter(seen_officer(viewer), campaign=viewer.campaign)


def listed_officers(viewer: Viewer) -> QuerySet[Officer]:
    never_served = Q(since=None, ship__in=Ship.objects.filter(campaign=viewer.campaign, status=STRUCK))
    return visible_officers(viewer).filter(removed=False).exclude(never_served)


def visible_records(viewer: Viewer) -> QuerySet[Record]:
    """A player sees a record only through its entries, and a void through those that it strikes."""
    records = Record.objects.filter(campaign=viewer.campaign)
    if viewer.is_gm:
        return records
    seen = Entry.objects.filter(
        on_visible_ships(viewer), record=Coalesce(OuterRef("subject"), OuterRef("pk"))
    )
    # Given an EXISTS, PostgreSQL would read every entry of the site to test a page of records.
    return records.filter(Q(kind=Kind.CALENDAR) | IsNull(Subquery(seen.values("ship")[:1]), False))


def visible_entries(viewer: Viewer, record: Record) -> QuerySet[Entry]:
    return record.entries.filter(on_visible_ships(viewer)).select_related("ship").order_by("position")


@Prepared
def _ship_with_names() -> QuerySet[Ship]:
    names = {f"{each}_name": F(f"{each}__name") for each in ("faction", "commander", "task_force")}
    return Ship.objects.filter(pk=Slot("ship"), campaign=Slot("campaign")).annotate(**names)


def get_ship(viewer: Viewer, ship: int) -> Ship:
    """With the names of her faction, commander and task force, which a Listing needs."""
    ships: list[Ship] = _ship_with_names.objects(ship=ship, campaign=viewer.campaign.pk)
    for found in ships:
        if viewer.is_gm or not found.hidden or visible_among(viewer, [ship]).exists():
            return found
    raise Http404("There is no such ship.")


_OFFICER = per_viewer(lambda viewer: visible_officers(viewer).filter(pk=Slot("officer")))
_RECORD = per_viewer(lambda viewer: visible_records(viewer).filter(pk=Slot("record")))


def get_officer(viewer: Viewer, officer: int) -> Officer:
    found: Officer = _OFFICER(viewer).get_or_404(officer=officer)
    return found


def get_record(viewer: Viewer, record: int) -> Record:
    found: Record = _RECORD(viewer).get_or_404(record=record)
    return found


def get_current_record(viewer: Viewer, record: int) -> Record:
    """From the id of any version of it."""
    found = get_record(viewer, record)
    current = versions.current(found)
    return found if current == found else get_record(viewer, current.pk)


def visible_task_forces(viewer: Viewer) -> QuerySet[TaskForce]:
    """A task force of hidden ships alone is itself hidden."""
    forces = TaskForce.objects.filter(campaign=viewer.campaign)
    return (
        forces
        if viewer.is_gm
        else forces.filter(Exists(visible_ships(viewer).filter(task_force=OuterRef("pk"))))
    )
