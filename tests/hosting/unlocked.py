"""Settings for the control: the product without its lock, to show that the race test can fail."""

from django.db.models import QuerySet

from sfcweb.settings import *  # noqa: F403
from sfcweb.settings import DATABASES

QuerySet.select_for_update = lambda self, **options: self
DATABASES["default"]["OPTIONS"].pop("transaction_mode", None)
