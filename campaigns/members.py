"""Who belongs to a campaign. It always keeps a GM who can sign in."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import Signal
from django.shortcuts import get_object_or_404

from campaigns.access import Viewer
from campaigns.models import Campaign, Membership, Role, User
from campaigns.writing import locked, once
from rulebook.refusal import Refusal

member_removed = Signal()
"""Sent with `campaign` and `user`, under the campaign's lock, for other apps to take back what they held."""


def members(viewer: Viewer) -> QuerySet[Membership]:
    viewer.require(Role.GM)
    return viewer.campaign.memberships.select_related("user").order_by("role", "user__username_key")


def get_member(viewer: Viewer, user: int) -> Membership:
    """A GM may fetch anyone, and a player only themselves."""
    viewer.require(Role.PLAYER if viewer.user and viewer.user.pk == user else Role.GM)
    # Unlike `user=`, this finds nothing for a number too large for SQLite, and does not fail.
    return get_object_or_404(viewer.campaign.memberships.select_related("user"), user__id=user)


def member_ids(campaign: Campaign, usernames: Collection[str]) -> dict[str, int]:
    members = dict(
        campaign.memberships.filter(user__username__in=usernames).values_list("user__username", "user")
    )
    if strangers := set(usernames) - members.keys():
        raise Refusal(f"{min(strangers)} is not a member of this campaign.")
    return members


def set_role(viewer: Viewer, user: int, role: Role) -> Membership:
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        member = get_member(viewer, user)
        if role != Role.GM:
            _stand_down(member)
        member.role = role
        member.save(update_fields=["role"])
        return member


def remove_member(viewer: Viewer, user: int) -> None:
    def write() -> int:
        member = get_member(viewer, user)
        _stand_down(member)
        member_removed.send(Membership, campaign=viewer.campaign, user=member.user)
        member.delete()
        return user

    once(viewer, write)


def appoint_gm(campaign: Campaign, user: User) -> None:
    with locked(campaign):
        campaign.memberships.update_or_create(user=user, defaults={"role": Role.GM})


@transaction.atomic
def check_dispensable(user: User) -> None:
    """Refuse to lose an account that a campaign needs. The locks last as long as the caller's transaction."""
    led = Campaign.objects.filter(pk__in=user.memberships.filter(role=Role.GM).values("campaign"))
    list(led.order_by("pk").select_for_update(no_key=True).values("pk"))
    if names := sorted(f"“{each.campaign}”" for each in _sole_commands(user).select_related("campaign")):
        raise Refusal(
            f"{user} is the last game master of {', '.join(names)}. Appoint another first, under Campaigns."
        )


def check_replaceable(member: Membership) -> None:
    if _sole_commands(member.user).filter(pk=member.pk).exists():
        raise Refusal(f"{member.user} is the last game master. Make someone else a game master first.")


def _sole_commands(user: User) -> QuerySet[Membership]:
    others = Membership.objects.filter(campaign=OuterRef("campaign"), role=Role.GM, user__is_active=True)
    return user.memberships.filter(~Exists(others.exclude(user=user)), role=Role.GM)


def _stand_down(member: Membership) -> None:
    check_replaceable(member)
    # Or a former GM could come back through a link of their own.
    member.campaign.invitations.filter(sender=member.user).update(revoked=True)
