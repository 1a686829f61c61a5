"""The first admin. There is no default password: a link, printed on the server, makes the account."""

from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.http import Http404

from campaigns.links import url
from campaigns.models import Campaign, Role, User
from campaigns.writing import lock_site

LIFETIME = timedelta(days=7)
SALT = "campaigns.setup"


def admin_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def first_admin_link() -> str | None:
    """The path of a link that works until there is an admin, or None if there is one."""
    return None if admin_exists() else url("first-admin", signing.TimestampSigner(salt=SALT).sign("admin"))


def check_link(secret: str) -> None:
    if admin_exists():
        raise Http404("This link has been used: the site has its admin.")
    try:
        signing.TimestampSigner(salt=SALT).unsign(secret, max_age=LIFETIME)
    except signing.BadSignature as error:
        raise Http404(
            "This link is incomplete or has expired. Start the server again for a new one."
        ) from error


@transaction.atomic
def create_first_admin(secret: str, user: User) -> None:
    """Save a new account as the admin, and as GM of every campaign that has none."""
    lock_site()
    check_link(secret)
    user.is_staff = user.is_superuser = True
    user.save()
    for campaign in Campaign.objects.exclude(memberships__role=Role.GM):
        campaign.memberships.create(user=user, role=Role.GM)
