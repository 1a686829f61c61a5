"""A published fleet turn, and the next one half rolled."""

import random

from campaigns.access import Viewer
from events.candidates import Candidates, Challenge
from events.turns import publishing, rolling, services, table
from events.turns.scope import RowFilter
from ships.filters import RosterFilter

ROWS = 8


def add_turns(viewer: Viewer, chance: random.Random) -> None:
    table.use_starter(viewer)
    able = Candidates(viewer, Challenge(), RosterFilter()).count()
    if able <= ROWS:
        return

    def drawn(title: str) -> int:
        turn = services.start_turn(viewer, details=services.TurnDetails(title=title))
        services.draw(viewer, turn, services.Draw(count=ROWS), chance)
        return turn

    winter = drawn("Winter patrols")
    rolling.roll_rows(viewer, winter, RowFilter(), chance)
    publishing.publish(viewer, winter, publishing.Publication())
    spring = drawn("Spring deployments")
    for number in range(1, ROWS // 2 + 1):
        rolling.roll_rows(viewer, spring, RowFilter(number=number), chance)
