from typing import Any

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from campaigns import accounts
from campaigns.api.schema import Items, Window
from campaigns.links import absolute
from campaigns.web import account_of

router = Router(tags=["Accounts (site admins)"])


class AccountOut(Schema):
    id: int
    username: str
    active: bool = Field(validation_alias="is_active")
    admin: bool = Field(validation_alias="is_superuser")


class ResetLink(Schema):
    link: str


@router.get("", response=Items[AccountOut], summary="List accounts")
def list_accounts(request: HttpRequest, window: Query[Window]) -> Any:
    return window.of(accounts.accounts(account_of(request)))


@router.patch("/{int:account}", response=AccountOut, summary="Deactivate an account, or make it an admin")
def edit_account(request: HttpRequest, account: int, body: accounts.AccountChanges) -> Any:
    return accounts.edit_account(account_of(request), account, body)


@router.delete("/{int:account}", response={204: None}, summary="Delete an account, keeping what it recorded")
def delete_account(request: HttpRequest, account: int) -> None:
    accounts.delete_account(account_of(request), account)


@router.post("/{int:account}/reset-link", response=ResetLink, summary="Issue a password-reset link")
def issue_reset_link(request: HttpRequest, account: int) -> Any:
    return {"link": absolute(request, accounts.reset_link(account_of(request), account))}
