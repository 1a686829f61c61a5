"""One writer at a time in a campaign, and each request carried out once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from campaigns.access import Viewer
from campaigns.models import Campaign, Faction, Receipt, User
from campaigns.prepared import Prepared, Slot
from rulebook.refusal import Refusal


class KeyReused(Refusal):
    status = 409

    def __init__(self) -> None:
        super().__init__(
            "This request was already sent once with other values, and that one stands. "
            "To record this one as well, send it again as a new request."
        )


_LOCKED = Prepared(lambda: Campaign.objects.select_for_update(no_key=True).filter(pk=Slot("campaign")))


@Prepared
def _receipt() -> QuerySet[Receipt, Any]:
    found = Receipt.objects.filter(campaign=Slot("campaign"), user=Slot("user"), key=Slot("key"))
    return found.values_list("fingerprint", "result")


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """A transaction that holds the campaign's lock, with `campaign` read again under it."""
    with transaction.atomic():
        # SQLite has no row locks, but its transactions here begin by taking the whole database's.
        vars(campaign).update(vars(_LOCKED.get_or_404(campaign=campaign.pk)))
        today = campaign.date
        try:
            yield
        except Exception:
            campaign.date = today
            raise


def lock_account(user: User) -> None:
    """In a transaction with no campaign to lock, make one user's requests take turns."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def lock_site() -> None:
    """The same for what the whole site shares, by way of the one row that every installation has."""
    Faction.objects.select_for_update(no_key=True).get(standard=True)


def earlier_result(viewer: Viewer) -> int | None:
    """What this request returned when it was first sent, if it is a repeat."""
    if not (viewer.key and viewer.user):
        return None
    for fingerprint, result in _receipt.rows(
        campaign=viewer.campaign.pk, user=viewer.user.pk, key=viewer.key
    ):
        if fingerprint != viewer.fingerprint:
            raise KeyReused
        return int(result)
    return None


def once(viewer: Viewer, write: Callable[[], int]) -> int:
    """Run `write` under the lock and return the id that it gives. A repeat gets the first id back.

    Calls may nest: the outermost one holds the request's key.
    """
    with locked(viewer.campaign):
        if (result := earlier_result(viewer)) is not None:
            return result
        key, viewer.key = viewer.key, ""
        try:
            result = write()
        finally:
            viewer.key = key
        if key and viewer.user:
            Receipt.objects.create(
                campaign=viewer.campaign,
                user=viewer.user,
                key=key,
                fingerprint=viewer.fingerprint,
                result=result,
            )
        return result
