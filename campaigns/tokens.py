"""Secrets that are shown once and stored only as a digest."""

import hashlib
import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac

from campaigns import limits
from campaigns.models import ApiToken, User
from campaigns.writing import KeyReused, lock_account
from rulebook.refusal import Refusal


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_secret(purpose: str, key: str) -> str:
    """A repeat of a request key gets the same secret, although neither the key nor the secret is stored."""
    return salted_hmac(purpose, key or secrets.token_hex(32), algorithm="sha256").hexdigest()[:40]


def live_tokens(user: User) -> QuerySet[ApiToken]:
    return user.tokens.filter(revoked=False).order_by("pk")


@transaction.atomic
def issue_token(user: User, name: str = "", key: str = "") -> str:
    lock_account(user)
    secret = f"sfc_{new_secret(f'token {user.pk}', key)}"
    token, new = user.tokens.get_or_create(digest=digest(secret), defaults={"name": name})
    if token.revoked or token.name != name:
        raise KeyReused
    if new and live_tokens(user).count() > limits.TOKENS:
        raise Refusal(f"An account has at most {limits.TOKENS:,} tokens. Revoke one first.")
    return secret


def revoke_token(user: User, token: int) -> None:
    found = get_object_or_404(user.tokens, pk=token)
    found.revoked = True
    found.save(update_fields=["revoked"])
