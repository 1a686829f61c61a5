"""Django's own session store and sign-in backend, with the two queries of every request compiled once."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import User
from campaigns.prepared import Prepared, Slot


@Prepared
def _session() -> QuerySet[Session, Any]:
    return Session.objects.filter(pk=Slot("key"), expire_date__gt=Slot("now")).values_list("session_data")


@Prepared
def _account() -> QuerySet[User]:
    return User.objects.filter(pk=Slot("user"), is_active=True)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        for (data,) in _session.rows(key=self.session_key, now=now):
            return self.decode(data)
        return super().load()


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_account.objects(user=user_id)), None)
