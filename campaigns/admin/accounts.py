from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from campaigns import accounts
from campaigns.admin.base import GuardedAdmin, as_form_error
from campaigns.links import absolute
from campaigns.members import check_dispensable
from campaigns.models import ApiToken, User
from campaigns.web import account_of
from campaigns.wording import plural


class AccountForm(UserChangeForm):  # type: ignore[type-arg]
    is_superuser = forms.BooleanField(
        label="Site admin",
        required=False,
        help_text="May use this console. It gives no role in any campaign.",
    )

    def clean_is_active(self) -> bool:
        active: bool = self.cleaned_data["is_active"]
        if not active:
            with as_form_error():
                check_dispensable(self.instance)
        return active


class AccountAdmin(GuardedAdmin, UserAdmin):  # type: ignore[type-arg]
    form = AccountForm
    fieldsets = [(None, {"fields": ["username", "is_active", "is_superuser", "last_login", "date_joined"]})]
    list_display = ["username", "is_active", "site_admin", "last_login"]
    list_filter = ["is_active"]
    search_fields = ["username"]
    actions = ["issue_reset_link", "revoke_tokens"]

    @admin.display(boolean=True, ordering="is_superuser")
    def site_admin(self, user: User) -> bool:
        return user.is_superuser

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        form = super().get_form(request, obj, change=change, **options)
        form.base_fields.pop("password", None)
        if obj == request.user:
            # Since nobody can stand themselves down, the site always keeps an admin.
            for name in ("is_active", "is_superuser"):
                form.base_fields[name] = forms.BooleanField(
                    label=form.base_fields[name].label,
                    disabled=True,
                    required=False,
                    help_text="Only another admin can change this for you.",
                )
        return form

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["last_login", "date_joined"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        obj.save()

    def check_deletable(self, request: HttpRequest, row: User) -> None:
        accounts.check_removable(account_of(request), row)

    @admin.action(description="Issue a password-reset link", permissions=["change"])
    def issue_reset_link(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        match list(chosen[:2]):
            case [user] if user.is_active:
                self.log_change(request, user, "Issued a password-reset link.")
                link = absolute(request, accounts.reset_link(account_of(request), user.pk))
                hours = settings.PASSWORD_RESET_TIMEOUT // 3600
                words = "Send {} this link. It works once, within {} hours: <code>{}</code>"
                self.message_user(request, format_html(words, user, hours, link))
            case _:
                self.message_user(request, "Choose one account, which must be active.", messages.ERROR)

    @admin.action(description="Revoke their API tokens", permissions=["change"])
    def revoke_tokens(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        count = ApiToken.objects.filter(user__in=chosen, revoked=False).update(revoked=True)
        self.message_user(request, f"Revoked {plural(count, 'token')}.")
