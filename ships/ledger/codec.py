"""Facts and dice to and from the JSON in which entries store them."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter

from rulebook.starfleet.cup import Roll
from rulebook.starfleet.facts import Facts
from rulebook.starfleet.gains import JANUARY

_FACTS = TypeAdapter(Facts)
_ROLLS = TypeAdapter(list[Roll])
_JANUARY = Facts(gain=JANUARY)


def dump_facts(facts: Facts) -> str:
    return _FACTS.dump_json(facts, exclude_defaults=True).decode()


def load_facts(stored: Any) -> Facts:
    return _JANUARY if stored is None else _FACTS.validate_python(stored)


def dump_rolls(rolls: Sequence[Roll]) -> str | None:
    return _ROLLS.dump_json(list(rolls), exclude_defaults=True).decode() if rolls else None


def load_rolls(stored: Any) -> list[Roll]:
    return _ROLLS.validate_python(stored) if stored else []
