import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaigns.access import Viewer
from campaigns.models import Campaign, Role
from events.turns import rolling
from events.turns.models import Row
from tests.support import Api


def gains(row):
    return row["entry"]["crew_change"], row["entry"]["command_change"]


def test_typed_dice_are_judged_and_nothing_is_recorded(api, draft, ship):
    row = draft.roll(draft.add(ship, level="challenging"), 6, 6, 7)
    assert (row["roll"], row["target"], row["success"], gains(row)) == (59, 46, False, (2, 1))
    assert api.skills(ship) == (62, 62)
    assert api.get("records")["count"] == 1


@pytest.mark.parametrize(
    ("dice", "cause"), [([6, 6], "unfinished"), ([1, 2, 1], "to spare"), ([10, 1], "show")]
)
def test_bad_dice_leave_the_row_unrolled(api, draft, ship, dice, cause):
    number = draft.add(ship)
    assert cause in api.refused(f"{draft.path}/rows/{number}/roll", dice=dice)
    assert draft.row(number)["roll"] is None


def test_editing_judges_the_same_dice_again(api, draft, ship):
    number = draft.add(ship, dice=[4, 0])
    row = draft.edit(number, level="difficult")
    assert (row["dice"], row["target"], row["success"], row["change"]) == ([4, 0], 31, False, "")
    row = draft.edit(number, ship=api.commission("USS Veteran", crew=90, command=90))
    assert (row["dice"], row["target"], row["success"]) == ([4, 0], 45, True)


def test_no_way_of_rolling_again_gives_a_second_chance(api, draft, ship):
    number = draft.add(ship, dice=[9, 7])
    assert draft.roll(number)["dice"] == [9, 7]
    assert api.post(f"{draft.path}/roll") == {"rows": 0}
    assert "rolled already" in api.refused(f"{draft.path}/rows/{number}/roll", dice=[0, 1])
    assert "to spare" in draft.refused_edit(number, dice=[0, 1])
    api.send("delete", f"{draft.path}/rows/{number}")
    assert draft.row(number)["aside"]
    assert api.post(f"{draft.path}/rows/{number}/restore")["dice"] == [9, 7]


def test_the_point_at_random_falls_once_even_if_an_edit_first_calls_for_it(draft, ship):
    number = draft.add(ship, dice=[9, 7])
    fell = set()
    for _ in range(12):
        fell.add(gains(draft.edit(number, level="extreme")))
        draft.edit(number, level="routine")
    assert fell in ({(3, 2)}, {(2, 3)})


def test_a_successors_skill_is_rolled_once_for_each_rank(draft, ship):
    number = draft.add(ship, dice=[9, 7])

    def skill(rank):
        return draft.edit(number, fate="killed", successor={"name": "Rell", "rank": rank})["entry"][
            "command_skill"
        ]

    first = {rank: skill(rank) for rank in ("CDR", "LT", "CAPT")}
    for _ in range(4):
        draft.edit(number, fate=None)
        assert {rank: skill(rank) for rank in first} == first


def test_an_aftermath_needs_a_roll_and_must_be_possible(draft, ship):
    number = draft.add(ship)
    assert "Roll it before" in draft.refused_edit(number, casualties=5)
    draft.roll(number, 9, 7)
    assert "only 442 are aboard" in draft.refused_edit(number, casualties=443)
    assert "nobody next" in draft.refused_edit(number, fate="killed", successor={})
    assert draft.edit(number, casualties=42)["entry"]["aboard"] == 400
    assert draft.edit(number, casualty_percent=50)["entry"]["aboard"] == 221


def test_rolling_all_leaves_rows_that_are_handed_over_or_at_fault(api, draft, ship, own_ship):
    draft.add(ship)
    draft.hand(draft.add(own_ship))
    draft.add(api.commission("USS Late", date="2371-05-01"), date="2371-01-01")
    assert api.post(f"{draft.path}/roll") == {"rows": 1}
    assert [(row["roll"] is not None, row["fault"]) for row in draft.rows()] == [
        (True, ""),
        (False, ""),
        (False, "Not yet in service on that date."),
    ]


def test_a_player_sees_and_rolls_only_a_row_handed_to_them(api, player_api, member, draft, ship, own_ship):
    draft.add(ship, title="Secret")
    number = draft.add(own_ship, title="Rescue", level="difficult")
    row = Row.objects.get(number=number).pk
    assert player_api.get("handed-rolls")["count"] == 0
    assert player_api.send("post", f"handed-rolls/{row}").status_code == 404

    draft.hand(number)
    (shown,) = player_api.get("handed-rolls")["items"]
    assert (shown["title"], shown["target"], shown["roll"]) == ("Rescue", 31, None)
    assert Api(member("another"), "reach").send("post", f"handed-rolls/{row}").status_code == 404
    rolled = player_api.post(f"handed-rolls/{row}")
    assert rolled["success"] == (rolled["roll"] <= 31)
    assert (draft.row(number)["dice"], draft.row(number)["rolled_by"]) == (rolled["dice"], "player")

    draft.edit(number, destroyed=True, story="All hands")
    assert player_api.post(f"handed-rolls/{row}") == rolled


def test_a_row_is_handed_only_to_a_ship_with_a_player(api, player_api, draft, ship, own_ship):
    assert "no player" in api.refused(f"{draft.path}/rows/{draft.add(ship)}/hand")
    number = draft.add(own_ship)
    assert api.post(f"{draft.path}/hand") == {"rows": 1}
    api.send("delete", f"{draft.path}/rows/{number}/hand")
    assert player_api.get("handed-rolls")["count"] == 0


def test_a_players_refusal_gives_nothing_else_away(player_api, draft, own_ship):
    first, second = draft.add(own_ship, dice=[9, 7]), draft.add(own_ship)
    draft.hand(second)
    draft.edit(first, destroyed=True)
    (shown,) = player_api.get("handed-rolls")["items"]
    assert shown["target"] is None
    assert player_api.refused(f"handed-rolls/{shown['id']}") == rolling.NOT_READY


def test_players_racing_for_one_row_roll_it_once(transactional_db, monkeypatch, player, draft, own_ship):
    draft.hand(draft.add(own_ship))
    row, start, faces = Row.objects.get().pk, threading.Barrier(4), []

    class Counting:
        def randint(self, low, high):
            faces.append(len(faces) % 2 + 1)
            return faces[-1]

    def roll(_):
        viewer = Viewer(Campaign.objects.get(), player, Role.PLAYER)
        start.wait()
        try:
            rolling.roll_handed(viewer, row)
        finally:
            connection.close()

    monkeypatch.setattr(rolling, "SYSTEM_DICE", Counting())
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(roll, range(4)))
    assert faces == [1, 2, 1], "tens, ones and the d2"
    assert draft.row(1)["roll"] == 12
