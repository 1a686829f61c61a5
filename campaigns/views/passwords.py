"""Choosing a password, and the link that an admin issues for a forgotten one."""

from collections.abc import Mapping
from typing import Any

from axes.utils import reset as forget_failures
from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import BaseUserCreationForm, PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.core.validators import MaxLengthValidator
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse_lazy

from campaigns import limits
from campaigns.models import User
from campaigns.web import account_of

BACKEND = "campaigns.sessions.Backend"


class PlainWording(forms.BaseForm):
    """One line of help, in place of Django's list in HTML."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        *_, first, again = self.fields.values()
        first.help_text = "At least 8 characters, and not a common password, your username or only digits."
        first.validators.append(MaxLengthValidator(limits.PASSWORD))
        again.label, again.help_text = f"{first.label} again", ""


class NewAccountForm(PlainWording, BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "Others see this name. Letters, digits and @ . + - _, with no spaces."}
        widgets = {"username": forms.TextInput({"autocomplete": "username"})}


class ChangeForm(PlainWording, PasswordChangeForm):
    def __init__(self, request: HttpRequest, data: Mapping[str, Any] | None) -> None:
        super().__init__(account_of(request), data)
        self.request = request

    def clean_old_password(self) -> str:
        """Checked as a sign-in, so that a stolen session or token gets no more guesses than anyone else."""
        old: str = self.cleaned_data["old_password"]
        if not authenticate(self.request, username=self.user.username, password=old):
            raise forms.ValidationError("That is not your present password.")
        return old


class ResetForm(PlainWording, SetPasswordForm):  # type: ignore[type-arg]
    pass


class ResetPassword(PasswordResetConfirmView):
    form_class = ResetForm
    template_name = "registration/reset.html"
    success_url = reverse_lazy("home")
    post_reset_login = True
    post_reset_login_backend = BACKEND

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        if not self.validlink:
            raise Http404("This link has been used or has expired. Ask the site's admin for a new one.")
        return super().get_context_data(**context)

    def form_valid(self, form: "SetPasswordForm[User]") -> HttpResponse:
        forget_failures(username=form.user.username_key)
        # Whoever knew the old password may have made tokens with it.
        form.user.tokens.update(revoked=True)
        return super().form_valid(form)
