"""Secrets that are shown once and stored only as a digest."""

import hashlib
import secrets

from campaigns.models import ApiToken, User


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def issue_token(user: User, name: str = "") -> str:
    secret = f"sfc_{new_secret()}"
    ApiToken.objects.create(user=user, name=name, digest=digest(secret))
    return secret
