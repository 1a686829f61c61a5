from django.core.management.base import CommandError

from campaigns.models import User


def chosen_gm(username: str | None) -> User | None:
    """By default the first admin. On a site with none yet, whoever becomes it takes the campaign over."""
    if not username:
        return User.objects.filter(is_superuser=True).order_by("pk").first()
    return named_account(username)


def named_account(username: str) -> User:
    try:
        return User.objects.get_by_natural_key(username)
    except User.DoesNotExist as error:
        raise CommandError(f"There is no account “{username}”.") from error
