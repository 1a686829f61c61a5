import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from campaigns import invitations, limits, tokens
from campaigns.api.accounts import AccountOut
from campaigns.api.auth import api_key
from campaigns.api.campaigns import CampaignOut
from campaigns.api.schema import Input, Items, Label, Name, Window
from campaigns.founding import campaigns_for
from campaigns.views.passwords import ChangeForm
from campaigns.web import account_of
from rulebook.refusal import Refusal

router = Router(tags=["Your account"])


class TokenOut(Schema):
    id: int
    name: str
    created: datetime.datetime


class IssuedToken(TokenOut):
    token: str = Field(description="Shown only now.")


class NewToken(Input):
    name: Label = ""


class PasswordChange(Input):
    old: str = Field(min_length=1, max_length=limits.PASSWORD)
    new: str = Field(min_length=1, max_length=limits.PASSWORD)


class Acceptance(Input):
    secret: Name = Field(description="The last part of an invitation link.")


@router.get("", response=AccountOut, summary="Read your account")
def read_account(request: HttpRequest) -> Any:
    return account_of(request)


@router.put("/password", response={204: None}, summary="Change your password")
def change_password(request: HttpRequest, body: PasswordChange) -> None:
    typed = {"old_password": body.old, "new_password1": body.new, "new_password2": body.new}
    form = ChangeForm(request, typed)
    if not form.is_valid():
        raise Refusal(
            " ".join(dict.fromkeys(str(each) for errors in form.errors.values() for each in errors))
        )
    form.save()


@router.get("/tokens", response=Items[TokenOut], summary="List your API tokens")
def list_tokens(request: HttpRequest, window: Query[Window]) -> Any:
    return window.of(tokens.live_tokens(account_of(request)))


@router.post("/tokens", response=IssuedToken, summary="Create an API token")
def add_token(request: HttpRequest, body: NewToken) -> Any:
    user = account_of(request)
    secret = tokens.issue_token(user, body.name, api_key(request)[0])
    return vars(user.tokens.get(digest=tokens.digest(secret))) | {"token": secret}


@router.delete("/tokens/{int:token}", response={204: None}, summary="Revoke an API token")
def revoke_token(request: HttpRequest, token: int) -> None:
    tokens.revoke_token(account_of(request), token)


@router.post("/campaigns", response=CampaignOut, summary="Accept an invitation")
def accept_invitation(request: HttpRequest, body: Acceptance) -> Any:
    user = account_of(request)
    return campaigns_for(user).get(pk=invitations.accept(body.secret, user).campaign_id)
