import hashlib

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja.security import HttpBearer

from campaigns.access import Viewer, viewer_of
from campaigns.models import Role, User
from campaigns.prepared import Prepared, Slot
from campaigns.tokens import digest
from campaigns.web import checked_key


@Prepared
def _holder() -> QuerySet[User]:
    return User.objects.filter(tokens__digest=Slot("digest"), tokens__revoked=False, is_active=True)


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        holders: list[User] = _holder.objects(digest=digest(token))
        for user in holders:
            request.user = user
            return user
        return None


def api_viewer(request: HttpRequest, slug: str, role: Role | None = None) -> Viewer:
    """Fetch and authorise in one step, as `campaign_view` does for pages."""
    viewer = viewer_of(request.user, slug)
    viewer.require(role)
    viewer.key, viewer.fingerprint = api_key(request)
    return viewer


def api_key(request: HttpRequest) -> tuple[str, str]:
    """The request key, if there is one, and a digest of what it was sent with."""
    if not (key := request.headers.get("Idempotency-Key")):
        return "", ""
    asked = f"{request.method} {request.get_full_path()} ".encode()
    return checked_key(key), hashlib.sha256(asked + request.body).hexdigest()
