import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from campaigns import invitations, members
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Input, Items, Window
from campaigns.links import absolute, url
from campaigns.models import Membership, Role

router = Router(tags=["Members"])


class MemberOut(Schema):
    id: int = Field(description="The account's id, which is the same in every campaign.")
    username: str
    role: Role


class RoleChange(Input):
    role: Role


class InvitationOut(Schema):
    id: int
    role: Role
    note: str
    expires: datetime.datetime
    places: int
    taken: int


class IssuedInvitation(InvitationOut):
    link: str = Field(description="Shown only now.")
    secret: str


def _member(member: Membership) -> dict[str, Any]:
    return {"id": member.user_id, "username": member.user.username, "role": member.role}


@router.get("/{slug}/members", response=Items[MemberOut], summary="List members")
def list_members(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    return window.of(members.members(api_viewer(request, slug)), _member)


@router.patch("/{slug}/members/{int:member}", response=MemberOut, summary="Change a member's role")
def change_role(request: HttpRequest, slug: str, member: int, body: RoleChange) -> Any:
    return _member(members.set_role(api_viewer(request, slug), member, body.role))


@router.delete("/{slug}/members/{int:member}", response={204: None}, summary="Remove a member, or leave")
def remove_member(request: HttpRequest, slug: str, member: int) -> None:
    members.remove_member(api_viewer(request, slug, Role.PLAYER), member)


@router.get("/{slug}/invitations", response=Items[InvitationOut], summary="List open invitations")
def list_invitations(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    return window.of(invitations.open_invitations(api_viewer(request, slug)))


@router.post("/{slug}/invitations", response=IssuedInvitation, summary="Make an invitation link")
def invite(request: HttpRequest, slug: str, body: invitations.NewInvitation) -> Any:
    invitation, secret = invitations.invite(api_viewer(request, slug), body)
    return vars(invitation) | {"link": absolute(request, url("join", secret)), "secret": secret}


@router.delete("/{slug}/invitations/{int:invitation}", response={204: None}, summary="Revoke an invitation")
def revoke_invitation(request: HttpRequest, slug: str, invitation: int) -> None:
    invitations.revoke(api_viewer(request, slug), invitation)
