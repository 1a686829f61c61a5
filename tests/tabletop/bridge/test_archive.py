import pytest

from rulebook.refusal import Refusal
from tests.archives import archive_of, load, pack, unpack
from tests.support import Api
from tests.tabletop.bridge.bridge_table import FIGURES, Fight, put


@pytest.fixture
def under_fire(fight, api, halcyon):
    """A scan made, a countdown running, and a hit for two Wounds waiting on the captain's answer."""
    put(api, f"ships/{halcyon}/combat-sheet", {"sheet": FIGURES})
    fight.send("act", [5, 1, 2], ship=fight.us, action="sensor_scans", choices={"detail": "speed"})
    fight.send("inflict", ship=fight.us, kind="crew_lost")
    fight.send("end_turn", ship=fight.us)
    fight.send(
        "act", [4, 11, 11, 11, 5], ship=fight.them, action="fire_one_weapon", choices={"weapon": "Beams"}
    )
    return fight


def test_a_combat_in_progress_survives_a_round_trip_and_plays_on(under_fire, api, campaign, gm, halcyon):
    own = Api(gm, load(archive_of(campaign), gm).slug)
    before, after = (each.get(f"combats/{each.get('combats')['items'][0]['id']}") for each in (api, own))
    copy = Fight(own, after)
    assert (after["ships"], after["question"]) == (before["ships"], before["question"])
    assert copy.log() == under_fire.log()
    assert own.get("combat-sheets")["items"][0]["sheet"] == FIGURES

    assert own.post(f"{copy.path}/undo")["question"] is None
    copy.send(
        "act", [4, 11, 11, 11, 5], ship=copy.them, action="fire_one_weapon", choices={"weapon": "Beams"}
    )
    copy.send("answer", question=own.get(copy.path)["question"]["id"], choice="hit")
    copy.send("end_turn", ship=copy.them)
    copy.end_round()
    own.post(f"{copy.path}/close")
    ship = after["fleet"][copy.us]
    assert (own.skills(ship), own.ship(ship)["aboard"]) == ((64, 64), 420)
    assert own.get(f"ships/{ship}/combat-sheet")["damage"]["wounds"] == 2
    assert (api.get(under_fire.path), api.skills(halcyon)) == (before, (62, 62))


def test_an_imported_question_can_be_answered(under_fire, campaign, gm):
    own = Api(gm, load(archive_of(campaign), gm).slug)
    combat = own.get(f"combats/{own.get('combats')['items'][0]['id']}")
    copy = Fight(own, combat)
    copy.send("answer", question=combat["question"]["id"], choice="hit")
    assert copy.inside()["wounds"] == 2


def test_a_damaged_combat_or_sheet_is_refused(under_fire, campaign):
    archive = archive_of(campaign)
    state = unpack(archive)[1]["bridge.engagement"][0]["state"]
    for table, column, value in [
        ("engagement", "state", {}),
        ("engagement", "state", state | {"turns": [under_fire.us, "nobody"]}),
        ("engagement", "state", state | {"deck": [54]}),
        ("step", "lines", {"text": "Hello"}),
        ("step", "before", {"ships": 1}),
        ("classsheet", "figures", {"size": 0}),
        ("shipsheet", "damage", {"wounds": -1}),
        ("officersheet", "profile", {"traits": {"repair": 7}}),
        ("shiplink", "damage", []),
    ]:
        header, tables = unpack(archive)
        tables[f"bridge.{table}"][0][column] = value
        with pytest.raises(Refusal, match=f"damaged.*bridge.{table}"):
            load(pack(header, tables))
