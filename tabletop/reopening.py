"""A game that is reopened lets go of its voided Fleet Battle for good."""

from functools import partial
from typing import Any

from django.db.models import Manager

from rulebook.refusal import Refusal
from ships.ledger import repeats
from ships.models import Record


def keep_voided(games: Manager[Any]) -> None:
    """Register a model whose rows have a `record` and, once reopened, the one that it `repeats`."""
    repeats.BEFORE_RESTORING.append(partial(_check, games))


def _check(games: Manager[Any], record: Record) -> None:
    if game := games.filter(repeats=repeats.first_posting(record)).exclude(record=record).first():
        raise Refusal(f"“{game}” has been reopened since that void. Close it again to post it.")
