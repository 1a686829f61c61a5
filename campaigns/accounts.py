"""What a site admin does to accounts. Nobody can stand themselves down, so the site keeps an admin."""

from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from pydantic import Field

from campaigns.api.schema import Input
from campaigns.members import check_dispensable
from campaigns.models import User
from rulebook.refusal import Refusal


class AccountChanges(Input):
    """A field that is left out stays as it is."""

    active: bool | None = Field(None, description="A deactivated account cannot sign in or use its tokens.")
    admin: bool | None = None


def require_admin(user: User) -> None:
    if not user.is_superuser:
        raise PermissionDenied("Only a site admin can do that.")


def accounts(admin: User) -> QuerySet[User]:
    require_admin(admin)
    return User.objects.order_by("username_key")


def reset_link(admin: User, account: int) -> str:
    """A path that works until it is used, the account signs in, or PASSWORD_RESET_TIMEOUT passes."""
    user = get_object_or_404(accounts(admin), pk=account)
    if not user.is_active:
        raise Refusal(f"The account “{user}” is deactivated. Make it active first.")
    token = default_token_generator.make_token(user)
    return reverse("password-reset", args=[urlsafe_base64_encode(str(user.pk).encode()), token])


@transaction.atomic
def edit_account(admin: User, account: int, changes: AccountChanges) -> User:
    user = get_object_or_404(accounts(admin).select_for_update(no_key=True), pk=account)
    if changes.active is False:
        check_removable(admin, user)
    if changes.active is not None:
        user.is_active = changes.active
    if changes.admin is False:
        _check_not_own(admin, user)
    if changes.admin is not None:
        user.is_staff = user.is_superuser = changes.admin
    user.save()
    return user


@transaction.atomic
def delete_account(admin: User, account: int) -> None:
    user = get_object_or_404(accounts(admin), pk=account)
    check_removable(admin, user)
    user.delete()


def check_removable(admin: User, user: User) -> None:
    _check_not_own(admin, user)
    check_dispensable(user)


def _check_not_own(admin: User, user: User) -> None:
    if user == admin:
        raise Refusal("This is your own account. Only another admin can do that to it.")
