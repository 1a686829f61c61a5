from types import SimpleNamespace

import pytest

from campaigns.models import Role
from rulebook.refusal import Refusal
from tests.archives import archive_of, load, pack, unpack
from tests.support import Api
from tests.tabletop.thrust.table import Table


def without_ids(battle):
    return battle | {"id": None, "ships": [ship | {"ship": None} for ship in battle["ships"]]}


def test_a_battle_in_progress_survives_a_round_trip_and_plays_on(
    table, api, campaign, gm, player, monkeypatch
):
    # The hidden ship draws the largest key that there is.
    monkeypatch.setattr("tabletop.thrust.muster.secrets", SimpleNamespace(choice=lambda keys: keys[-1]))
    api.send("put", "thrust/rules", {"middle": 50, "top": 90})
    original = api.commission()
    key, enemy = table.add(original), table.add("Talon", 1)
    table.add(api.commission("USS Umbra", hidden=True), 1)
    table.act("roll_initiative", 2, 5)
    table.act("mark_hull", ship=key, damage=6)
    table.act("mark_hull", ship=enemy, damage=12)

    copy = load(archive_of(campaign), gm)
    own = Api(gm, copy.slug)
    path = f"thrust/{own.get('thrust')['items'][0]['id']}"
    assert own.get("thrust/rules") == {"middle": 50, "top": 90}
    assert without_ids(own.get(path)) == without_ids(table.read())
    assert [step["lines"] for step in own.get(f"{path}/log")["items"]] == [s["lines"] for s in table.log()]
    copy.memberships.create(user=player, role=Role.PLAYER)
    assert [ship["name"] for ship in Api(player, copy.slug).get(path)["ships"]] == ["USS Halcyon", "Talon"]

    own.post(f"{path}/undo")
    ships = own.post(f"{path}/actions", action={"do": "roll_checks"}, dice=[4])["battle"]["ships"]
    assert (ships[0]["morale"], ships[1]["status"]) == ("shaken", "fighting")
    own.post(f"{path}/close")
    assert (own.skills(ships[0]["ship"]), api.skills(original)) == ((64, 64), (62, 62))
    assert not table.read()["closed"]


def test_a_closed_battle_keeps_its_own_fleet_battle(table, api, campaign, gm):
    table.add(api.commission())
    api.post(f"{table.path}/close")
    copy = load(archive_of(campaign), gm)
    assert copy.thrust_games.get().record == copy.records.get(kind="battle")


@pytest.mark.parametrize(
    "damage",
    [
        {"turn": -1},
        {"side_order": [0, 4]},
        {"due": [{"ship": 9, "cause": "threshold", "source": 1}]},
        {"ships": [{"key": 1, "name": "Astray", "side": 5, "hull": 1, "mass": 1, "points": 1}]},
    ],
    ids=lambda damage: next(iter(damage)),
)
def test_a_battle_that_could_not_be_played_is_refused(thrust, api, campaign, damage):
    Table(api).add("Talon")
    header, tables = unpack(archive_of(campaign))
    tables["thrust.game"][0]["state"] |= damage
    with pytest.raises(Refusal, match=r"thrust\.game\.state"):
        load(pack(header, tables))
