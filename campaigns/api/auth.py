import hashlib

from django.http import HttpRequest
from ninja.security import HttpBearer

from campaigns.access import Viewer, viewer_of
from campaigns.models import Role, User
from campaigns.tokens import digest
from campaigns.web import checked_key


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        for user in User.objects.filter(tokens__digest=digest(token), is_active=True):
            request.user = user
            return user
        return None


def api_viewer(request: HttpRequest, slug: str, role: Role | None = None) -> Viewer:
    """Fetch and authorise in one step, as `campaign_view` does for pages."""
    viewer = viewer_of(request.user, slug)
    viewer.require(role)
    if key := request.headers.get("Idempotency-Key"):
        viewer.key = checked_key(key)
        asked = f"{request.method} {request.get_full_path()} ".encode()
        viewer.fingerprint = hashlib.sha256(asked + request.body).hexdigest()
    return viewer
