"""Creating and deleting a campaign, and listing those that someone can open."""

from collections.abc import Callable
from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils.text import slugify

from campaigns.access import Viewer
from campaigns.api.schema import Day, Input, Name
from campaigns.models import Campaign, Membership, Receipt, Role, User
from campaigns.tokens import digest
from campaigns.writing import KeyReused, lock_account, locked
from rulebook.refusal import Refusal


class NewCampaign(Input):
    name: Name
    date: Day


def campaigns_for(user: User | None) -> QuerySet[Campaign]:
    """The user's own, then the published ones, each with the user's `role`."""
    role = Membership.objects.filter(campaign=OuterRef("pk"), user=user).values("role")
    return (
        Campaign.objects.annotate(role=Subquery(role))
        .filter(Q(role__isnull=False) | Q(published=True))
        .order_by(F("role").asc(nulls_last=True), "name", "pk")
    )


def create_campaign(user: User, new: NewCampaign, key: str = "", fingerprint: str = "") -> Campaign:
    return found(user, lambda: _with_free_slug(new), key, fingerprint)


@transaction.atomic
def found(user: User, make: Callable[[], Campaign], key: str, fingerprint: str) -> Campaign:
    """Make a campaign with `user` as its GM. A repeat of the request key gets the first one back."""
    lock_account(user)
    founding_key = f"founding {digest(key)}"
    for receipt in Receipt.objects.filter(user=user, key=founding_key):
        if receipt.fingerprint != fingerprint:
            raise KeyReused
        return receipt.campaign
    campaign = make()
    campaign.memberships.create(user=user, role=Role.GM)
    if key:
        Receipt.objects.create(
            campaign=campaign, user=user, key=founding_key, fingerprint=fingerprint, result=campaign.pk
        )
    return campaign


def delete_campaign(viewer: Viewer) -> None:
    with locked(viewer.campaign):
        check_deletable(viewer)
        viewer.campaign.delete()


def check_deletable(viewer: Viewer) -> None:
    viewer.require(Role.GM)
    if viewer.campaign.ships.exists() or viewer.campaign.records.exists():
        raise Refusal(f"{viewer.campaign} cannot be deleted, because it has ships or records.")


def free_slug(wanted: str) -> str:
    stem = wanted[:40]
    taken = set(Campaign.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (f"{stem}-{number}" if number > 1 else wanted for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


def _with_free_slug(new: NewCampaign) -> Campaign:
    slug = free_slug(slugify(new.name)[:40].strip("-") or "campaign")
    try:
        with transaction.atomic():
            return Campaign.objects.create(slug=slug, name=new.name, date=new.date)
    except IntegrityError:  # Someone else has just taken it.
        return _with_free_slug(new)
