"""Links that let someone join a campaign, with a new account or the one that they have."""

from datetime import timedelta

from django.db import IntegrityError
from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import Field

from campaigns import limits
from campaigns.access import Viewer
from campaigns.api.schema import Input, Label
from campaigns.models import Invitation, Role, User
from campaigns.tokens import digest, new_secret
from campaigns.writing import KeyReused, locked
from rulebook.refusal import Refusal

USUAL_DAYS = 7


class NewInvitation(Input):
    role: Role = Role.PLAYER
    note: Label = Field("", description="Who it is for. Seen by GMs only.")
    days: int = Field(USUAL_DAYS, ge=1, le=limits.INVITATION_DAYS, description="Until it expires.")
    places: int = Field(1, ge=1, le=limits.INVITATION_PLACES, description="How many people may use it.")


def invite(viewer: Viewer, new: NewInvitation) -> tuple[Invitation, str]:
    """The invitation, and the secret in its link."""
    viewer.require(Role.GM)
    campaign, terms = viewer.campaign, new.model_dump()
    secret = new_secret(f"invitation {campaign.pk} {viewer.name}", viewer.key)
    expires = timezone.now() + timedelta(days=new.days)
    with locked(campaign):
        invitation, made = campaign.invitations.get_or_create(
            digest=digest(secret), defaults=terms | {"sender": viewer.user, "expires": expires}
        )
        if invitation.revoked or any(getattr(invitation, name) != value for name, value in terms.items()):
            raise KeyReused
        if made and open_invitations(viewer).count() > limits.INVITATIONS:
            raise Refusal(f"A campaign has at most {limits.INVITATIONS} open invitations. Revoke one first.")
    return invitation, secret


def open_invitations(viewer: Viewer) -> QuerySet[Invitation]:
    viewer.require(Role.GM)
    return _usable().filter(campaign=viewer.campaign).select_related("sender").order_by("pk")


def revoke(viewer: Viewer, invitation: int) -> None:
    viewer.require(Role.GM)
    with locked(viewer.campaign):
        found = get_object_or_404(viewer.campaign.invitations, pk=invitation)
        found.revoked = True
        found.save(update_fields=["revoked"])


def find(secret: str, user: User | None) -> Invitation:
    """A link that still works, or one to a campaign where this user already has what it offers."""
    for invitation in Invitation.objects.filter(digest=digest(secret)).select_related("campaign", "sender"):
        if (user and holds(user, invitation)) or _usable().filter(pk=invitation.pk).exists():
            return invitation
    raise Http404(
        "This invitation has been used, has expired or was revoked. "
        "If you have not joined yet, ask your game master for a new link."
    )


def holds(user: User, invitation: Invitation) -> bool:
    return user.memberships.filter(campaign=invitation.campaign, role__in=[Role.GM, invitation.role]).exists()


def accept(secret: str, user: User) -> Invitation:
    """Join, first saving the account if it is new. A member is never demoted, and takes up no place."""
    account = user if user.pk else None
    with locked(find(secret, account).campaign):
        invitation = find(secret, account)
        if account is None:
            try:
                user.save()
            except IntegrityError as error:
                raise Refusal("That username has just been taken.") from error
        if not holds(user, invitation):
            invitation.campaign.memberships.update_or_create(user=user, defaults={"role": invitation.role})
            invitation.taken += 1
            invitation.save(update_fields=["taken"])
    return invitation


def _usable() -> QuerySet[Invitation]:
    return Invitation.objects.filter(
        revoked=False, expires__gt=timezone.now(), taken__lt=F("places"), sender__is_active=True
    )
