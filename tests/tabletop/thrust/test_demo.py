from random import Random

import pytest

from tabletop.thrust.demo import add_thrust_battle


@pytest.mark.parametrize("fleet", [0, 3])
def test_the_example_is_ready_to_play_on(viewer, api, fleet):
    for number in range(fleet):
        api.commission(f"USS {number}")
    add_thrust_battle(viewer, Random(1))
    path = f"thrust/{api.get('thrust')['items'][0]['id']}"
    battle = api.get(path)
    assert (battle["turn"], len(battle["ships"]), len(battle["due"])) == (2, 6, 3)
    assert sum(ship["ship"] is not None for ship in battle["ships"]) == fleet
    assert api.post(f"{path}/actions", action={"do": "roll_checks"})["battle"]["due"] == []
