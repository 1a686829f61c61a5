import re

import pytest

from tests.support import launch_fleet

PAGE = "/c/reach/battles/wargame/"


@pytest.mark.parametrize(
    ("untracked", "tier", "advice"),
    [
        (0, None, "1 more would reach the first tier"),
        (1, "2–6 ships, a 25% chance", "5 more would reach the next tier"),
        (5, "2–6 ships, a 25% chance", "1 more would reach the next tier"),
        (6, "7–12 ships, a 50% chance", "6 more would"),
        (12, "13–25 ships, a 75% chance", "13 more would"),
        (73, "26–74 ships, one point", "1 more would"),
        (74, "75 or more ships, +1 to both", "That is the highest tier"),
    ],
)
def test_the_tier_is_shown_before_the_game_is_run(api, gm_client, untracked, tier, advice):
    page = gm_client.post(
        PAGE, {"action": "preview", "ships": [api.commission()], "untracked": untracked}
    ).text
    marked = re.findall(r'<li aria-current="true">(.*?)</li>', page)
    assert [terms[: len(tier)] for terms in marked] == ([tier] if tier else [])
    assert advice in page


def test_typed_dice_go_ship_by_ship_and_the_result_can_be_undone(api, viewer, gm_client):
    first, second, third = launch_fleet(viewer, 3)
    form = {"ships": [third, first, second], "dice": "25 1  26  3 2", "key": "once"}
    result = gm_client.post(PAGE, form, follow=True).text
    assert "2 of 3 ships gained" in result
    assert "?undo" in result
    gm_client.post(PAGE, form)
    assert [api.skills(ship) for ship in (third, first, second)] == [(62, 63), (62, 62), (63, 62)]


def test_a_ship_lost_ten_years_ago_is_refused_and_has_gained_nothing(api, viewer, gm_client):
    ships = launch_fleet(viewer, 3)
    api.post("status-changes", ship=ships[1], status="lost")
    api.post("calendar", date="2381-06-01")
    refused = gm_client.post(PAGE, {"ships": ships, "untracked": 100})
    assert refused.status_code == 422
    assert f"USS Ship 2 (NCC-2, #{ships[1]}): Already lost" in refused.text
    assert f'data-leave-out="{ships[1]}"' in refused.text
    assert api.skills(ships[1]) == (62, 62)
    assert not viewer.campaign.records.filter(kind="wargame").exists()


def test_a_task_force_brings_its_ships_in_service(api, viewer, gm_client):
    ships = launch_fleet(viewer, 4)
    force = api.post("task-forces", name="Blue")["id"]
    api.post("task-forces/assign", ships=ships[:3], task_force=force)
    api.post("status-changes", ship=ships[0], status="lost")
    page = gm_client.post(PAGE, {"action": "start", "ships": [ships[3]], "add_force": force}).text
    assert re.findall(r'name="ships" value="(\d+)"', page) == [str(ships[n]) for n in (3, 1, 2)]
