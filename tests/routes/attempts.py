"""Sending a call, seeing what it did, and leaving no mark."""

import os
from dataclasses import dataclass

from django.apps import apps
from django.db import connection

from tests.routes.calls import undone

ROUNDS = int(os.environ.get("SFC_TEST_ROUNDS", 1))
"""Multiplies the number of random inputs."""
UNWATCHED = ("sessions", "axes")


@dataclass
class Outcome:
    status: int
    body: bytes
    to_sign_in: bool
    html: bool
    wrote: bool = False

    @property
    def denied(self):
        return (self.to_sign_in or self.status in (401, 403, 404)) and not self.wrote

    @property
    def succeeded(self):
        return self.status < 400 and not self.to_sign_in

    def __repr__(self):
        text = self.body.decode(errors="replace")
        said = [part.split(">", 1)[-1][:160] for part in text.split('role="alert"')[1:2]] or [text[:200]]
        return f"{self.status}{' and wrote' * self.wrote}: {said[0]!r}"


def everything():
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model._meta.app_label not in UNWATCHED:
                cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY 1")
                yield cursor.fetchall()


def attempt(call, person):
    """`wrote` is judged for a call that failed, by comparing every table."""
    statements = []

    def watch(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with undone(person):
        with connection.execute_wrapper(watch):
            response = call.send(person)
            body = response.getvalue()
        location = response.headers.get("Location", "")
        html = response.headers.get("Content-Type", "").startswith("text/html")
        outcome = Outcome(response.status_code, body, "/login/?next=" in location, html)
        suspect = not outcome.succeeded and any(
            sql[:6] in ("INSERT", "UPDATE", "DELETE") for sql in statements
        )
        after = list(everything()) if suspect else None
    outcome.wrote = suspect and after != list(everything())
    return outcome
