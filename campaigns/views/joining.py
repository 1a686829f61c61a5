"""The links that make accounts."""

from typing import Any

from django.contrib.auth import login
from django.contrib.auth.forms import BaseUserCreationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns import setup
from campaigns.models import User

BACKEND = "django.contrib.auth.backends.ModelBackend"
PASSWORD_HELP = "At least 8 characters, and not a common password, your username or only digits."


class NewAccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "Others see this name. Letters, digits and @ . + - _, with no spaces."}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""


@never_cache
def first_admin(request: HttpRequest, secret: str) -> HttpResponse:
    setup.check_link(secret)
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        user = form.save(commit=False)
        setup.create_first_admin(secret, user)
        login(request, user, BACKEND)
        return redirect("home")
    return render(
        request, "registration/first_admin.html", {"form": form}, status=422 if form.errors else 200
    )
