"""Choosing a password, and the link that an admin issues for a forgotten one."""

from typing import Any

from axes.utils import reset as forget_failures
from django import forms
from django.contrib.auth.forms import BaseUserCreationForm, PasswordChangeForm, SetPasswordForm
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import Http404, HttpResponse
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode

from campaigns.models import User

BACKEND = "django.contrib.auth.backends.ModelBackend"


class PlainWording(forms.BaseForm):
    """One line of help, in place of Django's list in HTML."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        *_, first, again = self.fields.values()
        first.help_text = "At least 8 characters, and not a common password, your username or only digits."
        again.label, again.help_text = f"{first.label} again", ""


class NewAccountForm(PlainWording, BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "Others see this name. Letters, digits and @ . + - _, with no spaces."}


class ChangeForm(PlainWording, PasswordChangeForm):
    pass


class ResetForm(PlainWording, SetPasswordForm):  # type: ignore[type-arg]
    pass


def reset_link(user: User) -> str:
    """A path that works until it is used, the account signs in, or PASSWORD_RESET_TIMEOUT passes."""
    account = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password-reset", args=[account, default_token_generator.make_token(user)])


class ResetPassword(PasswordResetConfirmView):
    form_class = ResetForm
    template_name = "registration/reset.html"
    success_url = reverse_lazy("home")
    post_reset_login = True
    post_reset_login_backend = BACKEND

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        if not self.validlink:
            raise Http404("This link has been used or has expired. Ask the site's admin for a new one.")
        return super().get_context_data(**context)

    def form_valid(self, form: "SetPasswordForm[User]") -> HttpResponse:
        forget_failures(username=form.user.username_key)
        # Whoever knew the old password may have made tokens with it.
        form.user.tokens.update(revoked=True)
        return super().form_valid(form)
