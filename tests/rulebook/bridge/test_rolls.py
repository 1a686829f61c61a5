import pytest

from rulebook.bridge.commands import Act, Grant
from rulebook.refusal import Refusal
from tests.rulebook.bridge.scene import seat


@pytest.mark.parametrize(
    ("dice", "modifier", "verdict"),
    [
        ("3 3", 0, "failure"),
        ("1 4", 0, "success"),
        ("7 2", 0, "success"),
        ("2 6 2", 0, "success with 1 raise"),
        ("8 8 1 1", 0, "success with 3 raises"),
        ("1 1", 10, "critical failure"),
    ],
)
def test_a_wild_card_keeps_the_higher_of_two_acing_dice(scene, dice, modifier, verdict):
    scene.act("plot_best_course", dice, modifier=modifier)
    assert f"Plot Best Course: {verdict}." in scene.log


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [("3 1 1", "failure"), ("5 1 5", "failure"), ("7 1 4", "success"), ("8 1 1 5", "success with 1 raise")],
)
def test_in_an_opposed_roll_the_actor_needs_four_and_loses_ties(scene, dice, verdict):
    scene.act("jam_comms", dice)
    assert f"Jam Comms: {verdict}." in scene.log


def test_untrained_is_a_d4_at_minus_two(scene):
    scene.set(officer="navigation", traits={})
    offer = scene.offer("plot_best_course")
    assert (offer.roll, offer.modifier) == ("Science d4", -2)


def test_a_benny_rerolls_a_failure(scene):
    scene.set(officer="navigation", bennies=2)
    scene.act("plot_best_course", "2 1")
    scene.answer("benny", "3 1", seat("navigation"))
    scene.answer("benny", "5 1", seat("navigation"))
    assert (scene.us.amount("course"), scene.us.officer("navigation").bennies, scene.us.points) == (2, 0, 8)


def test_no_benny_is_offered_for_a_critical_failure(scene):
    scene.set(officer="navigation", bennies=2)
    scene.act("plot_best_course", "1 1")
    assert scene.question is None


@pytest.mark.parametrize(("again", "bonus"), [("2 1", 2), ("1 1", 0)])
def test_a_success_can_be_rerolled_and_stands_unless_the_new_roll_is_critical(scene, again, bonus):
    scene.set(officer="navigation", bennies=1)
    scene.do(Act(ship="us", action="plot_best_course", offer_benny=True), "5 1")
    scene.answer("benny", again)
    assert scene.us.amount("course") == bonus


def test_a_defender_may_spend_a_benny(scene):
    scene.set(officer="communications", bennies=1)
    scene.end_turn()
    scene.act("jam_comms", "5  2 1", ship="them")
    scene.answer("benny", "5 1", seat("communications"))
    assert scene.us.effects == []


@pytest.mark.parametrize(
    ("officer", "edge", "action", "modifier"),
    [
        ("science", "Scholar", "analyze_foe", 2),
        ("science", "Scholar", "sensor_scans", 0),
        ("helm", "Ace", "emergency_warp", -2),
        ("helm", "Ace", "bring_to_bear", 0),
    ],
)
def test_default_edges(scene, officer, edge, action, modifier):
    scene.set(officer=officer, edges=[{"name": edge}])
    assert scene.offer(action).modifier == modifier


def test_a_trademark_weapon_helps_with_that_weapon_only(scene):
    scene.set(officer="tactical", edges=[{"name": "Trademark Weapon", "weapon": "beams"}])
    labels = scene.offer("fire_one_weapon").choices[1].options.values()
    assert ["+1 Trademark Weapon" in label for label in labels] == [True, False, False]


def test_a_leadership_edge_helps_everyone_but_its_owner(scene):
    scene.set(officer="command", edges=[{"name": "Inspire", "bonus": 1, "leadership": True}])
    assert [scene.offer("aid", officer=key).modifier for key in ("helm", "command")] == [1, 0]


def test_the_gm_can_grant_a_modifier_for_one_roll(scene):
    scene.do(Grant(ship="us", amount=-3, department="navigation", until="used"))
    assert [scene.offer(action).modifier for action in ("plot_best_course", "analyze_foe")] == [-3, 0]
    scene.act("plot_best_course", "2 1")
    assert scene.offer("plot_best_course").modifier == 0


@pytest.mark.parametrize(
    ("dice", "message"),
    [("9 1", "d8 cannot show 9"), ("5", "unfinished"), ("8 1", "unfinished"), ("5 1 1", "spare")],
)
def test_impossible_unfinished_and_spare_dice_are_refused(scene, dice, message):
    with pytest.raises(Refusal, match=message):
        scene.act("plot_best_course", dice)
    assert scene.us.points == 10


def test_a_player_types_their_own_dice_and_never_the_enemys(scene):
    scene.script.faces = [2]
    lines = scene.act("jam_comms", "5 1", officer="communications", by=seat("communications"))
    assert [(face.value, face.typed) for line in lines for face in line.dice] == [
        (5, True),
        (1, True),
        (2, False),
    ]
