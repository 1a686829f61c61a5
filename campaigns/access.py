"""Who is looking at which campaign, and what they may do there."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404

from campaigns.links import url
from campaigns.models import Campaign, Membership, Role, User
from campaigns.prepared import Prepared, Slot
from rulebook.refusal import Refusal


class NotInCampaign(Refusal):
    """Worded alike for another campaign's id and for one that was never used."""

    def __init__(self, thing: str, number: int | None) -> None:
        super().__init__(f"There is no {thing} number {number} in this campaign.")


@dataclass(slots=True)
class Viewer:
    campaign: Campaign
    user: User | None
    role: str | None
    """None for a visitor to a published campaign."""
    key: str = ""
    fingerprint: str = ""
    """The request key of a write, and a digest of the inputs that it was sent with."""

    @classmethod
    def console(cls, campaign: Campaign) -> "Viewer":
        """Whoever runs a command or a job on the server: a GM with no account."""
        return cls(campaign, None, Role.GM)

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def name(self) -> str:
        return self.user.username if self.user else "Console"

    def url(self, name: str, *args: object) -> str:
        """The address of one of this campaign's pages."""
        return url(name, self.campaign.slug, *args)

    def require(self, role: Role | None) -> None:
        if role == Role.GM and not self.is_gm:
            raise PermissionDenied("Only a game master can do that.")
        if role == Role.PLAYER and self.role is None:
            raise PermissionDenied("Only a member of this campaign can do that.")

    def require_system(self, *systems: str) -> None:
        if not any(system in self.campaign.systems for system in systems):
            raise Http404("That game system is switched off in this campaign.")


def per_viewer(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., Prepared]:
    """As Prepared, for a queryset that is built from a viewer and any other hashable arguments.

    `build` may use the viewer's role, and filter by their campaign and account and the campaign's systems,
    but not look inside those.
    """

    @lru_cache(256)
    def prepared(role: str | None, *arguments: Hashable) -> Prepared:
        anyone = Viewer(cast(Campaign, Slot("viewed")), cast(User, Slot("viewer")), role)
        anyone.campaign.systems = Slot("systems")
        return Prepared(lambda: build(anyone, *arguments))

    def for_viewer(viewer: Viewer, *arguments: Hashable) -> Prepared:
        account = viewer.user.pk if viewer.user else None
        campaign = {"viewed": viewer.campaign.pk, "systems": list(viewer.campaign.systems)}
        return prepared(viewer.role, *arguments).given(**campaign, viewer=account)

    return for_viewer


@Prepared
def _campaign_with_role() -> QuerySet[Campaign]:
    role = Membership.objects.filter(campaign=OuterRef("pk"), user=Slot("user")).values("role")
    return Campaign.objects.filter(slug=Slot("slug")).annotate(role=Subquery(role))


def viewer_of(user: AbstractBaseUser | AnonymousUser, slug: str) -> Viewer:
    """The campaign as this user may see it. To an outsider it does not exist."""
    account = user if isinstance(user, User) else None
    for campaign in _campaign_with_role.objects(slug=slug.replace("\0", " "), user=user.pk):
        if campaign.role or campaign.published:
            return Viewer(campaign, account, campaign.role)
    raise Http404("There is no such campaign, or you are not a member of it.")
