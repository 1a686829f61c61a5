"""What every template can use."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

import jinja2
from django.contrib import messages
from django.http import HttpRequest
from django.templatetags.static import static

from campaigns import controls, links, web, wording
from events.odds import stake_words
from events.views.resolve import event_panel
from rulebook.fasa.bands import TaskOutcome
from rulebook.starfleet.ranks import Rank
from ships.models import Kind
from ships.players import ships_by_player
from tabletop.checks.wording import duration


def environment(**options: Any) -> jinja2.Environment:
    options |= {"undefined": jinja2.StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    env = jinja2.Environment(**options)
    env.globals.update(
        static=lru_cache(static),
        url=links.url,
        query=links.query,
        request_key=web.request_key,
        control=controls.control,
        event_panel=event_panel,
        TaskOutcome=TaskOutcome,
        Fraction=Fraction,
        ships_by_player=ships_by_player,
        Kind=Kind,
        Rank=Rank,
    )
    env.filters.update(
        day=wording.day,
        duration=duration,
        number=wording.number,
        signed=wording.signed,
        percent=wording.percent,
        plural=wording.plural,
        stake=stake_words,
        markdown=wording.markdown,
    )
    return env


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {"viewer": getattr(request, "viewer", None), "messages": messages.get_messages(request)}
