"""Each ship's figures today, before a change and after it."""

from collections.abc import Collection
from typing import Any

from rulebook.starfleet import fold
from rulebook.starfleet.standing import Standing
from ships import bulk
from ships.chain import officer_names
from ships.ledger.replay import Replay
from ships.models import Record, Shift

Figures = dict[str, Any] | None


def shifts(replay: Replay, touched: Collection[int]) -> dict[int, tuple[Figures, Figures]]:
    """For the ships touched, and for any other whose figures follow a captain."""
    today = replay.book.campaign.date
    pairs = {}
    for ship, after in replay.standings.items():
        stored = replay.book.ships[ship].standing
        before = fold.on_day(stored, today) if stored else None
        if ship in touched or before != after:
            pairs[ship] = (before, after)
    commanders = {each.commander for pair in pairs.values() for each in pair if each and each.commander}
    names = officer_names(commanders)
    return {
        ship: (_figures(before, names), _figures(after, names)) for ship, (before, after) in pairs.items()
    }


def save_shifts(record: Record, replay: Replay, touched: Collection[int]) -> None:
    rows = [(record.pk, ship, *map(bulk.as_json, pair)) for ship, pair in shifts(replay, touched).items()]
    bulk.insert(Shift, ("record_id", "ship_id", "before", "after"), rows)


def _figures(standing: Standing | None, names: dict[int, str]) -> Figures:
    if standing is None:
        return None
    figures = {
        name: getattr(standing, name) for name in ("status", "crew", "command", "aboard", "complement")
    }
    return figures | {"commander": names.get(standing.commander or 0)}
