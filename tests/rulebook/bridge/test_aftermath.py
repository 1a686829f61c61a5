import pytest

from rulebook.bridge import figures
from rulebook.bridge.aftermath import fates, repair_day
from rulebook.bridge.state import Damage
from tests.rulebook.bridge.scene import SHEET, Scene, Script, npc, officer


def test_only_permanent_losses_count_and_patched_wounds_return(scene):
    scene.set(wounds=2)
    scene.act("damage_control", "6 1")
    scene.inflict("crew_lost")
    scene.end_round()
    scene.inflict("hull_breach")
    scene.inflict("impulse")
    scene.end_round("2 1")
    fate = fates(scene.combat)[0]
    assert (fate.casualties, fate.injured, fate.damage.wounds, fate.averted) == (10, 11, 2, ["Hull Breach"])
    again = Scene(npc("again", "Halcyon II").model_copy(update={"damage": fate.damage})).combat.ship("again")
    assert (again.wounds, figures.speed(again)) == (2, 2)


def test_a_destroyed_ship_loses_its_crew_and_the_officers_who_did_not_get_out():
    scene = Scene(officers=[officer("command"), officer("helm")])
    scene.set(wounds=8, dice="2 1  6 1")
    fate = fates(scene.combat)[0]
    assert (fate.status, fate.casualties, fate.fallen) == ("destroyed", 205, {"command": "Command"})


@pytest.mark.parametrize(("dice", "wounds"), [([5, 1], 2), ([6, 1], 1), ([8, 7, 1], 1)])
def test_a_day_and_a_repair_roll_mend_one_wound(dice, wounds):
    engineer = ("Chief", officer("engineering", bennies=3).profile)
    assert repair_day(SHEET, Damage(wounds=2), engineer, Script(), dice)[0].wounds == wounds
