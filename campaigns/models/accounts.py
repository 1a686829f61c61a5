import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models


def fold_username(username: str) -> str:
    """The same for names that differ only in case. SQLite's own comparison folds nothing beyond ASCII."""
    return unicodedata.normalize("NFKC", username).strip().casefold()


class AccountManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=fold_username(username or ""))


class User(AbstractUser):
    ARCHIVE = False

    username_key = models.TextField(unique=True, editable=False)

    objects: ClassVar[AccountManager] = AccountManager()

    def save(self, *args: Any, **options: Any) -> None:
        self.username_key = fold_username(self.username)
        super().save(*args, **options)

    def clean(self) -> None:
        super().clean()
        # A form that has already refused the username leaves it unset.
        if (
            self.username
            and User.objects.filter(username_key=fold_username(self.username)).exclude(pk=self.pk).exists()
        ):
            raise ValidationError({"username": "That username is taken. Capitals make no difference."})


class ApiToken(models.Model):
    ARCHIVE = False

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    revoked = models.BooleanField(default=False)
    """The row is kept, so that repeating the request that made it cannot bring it back."""

    def __str__(self) -> str:
        return self.name or f"Token {self.pk}"
