import pytest

from rulebook.bridge.commands import Act
from rulebook.refusal import Refusal
from tests.rulebook.bridge.scene import HIT, Scene, officer, seat


@pytest.mark.parametrize(
    ("weapon", "dice", "shields", "wounds"),
    [
        ("Beams", f"{HIT} 1 1 1 1", 96, 0),
        ("Beams", f"{HIT} 11 11 10 1", 90, 0),
        ("Beams", f"{HIT} 11 11 11 1", 90, 1),
        ("Beams", f"{HIT} 12 12 11 1 1 1", 90, 2),
        ("Beams", "8 1 1  10 10 5 2  6 1", 90, 1),
        ("Torpedoes", f"{HIT} 10 10 5 5", 90, 1),
    ],
)
def test_shields_absorb_their_threshold_and_each_raise_over_toughness_wounds(
    scene, weapon, dice, shields, wounds
):
    scene.act("fire_one_weapon", dice, weapon=weapon)
    assert (scene.them.shields, scene.them.wounds) == (shields, wounds)


def test_shields_absorb_no_more_than_they_have_left(scene):
    scene.set("them", shields=2)
    scene.act("fire_one_weapon", f"{HIT} 10 10 5 1", weapon="Beams")
    assert (scene.them.shields, scene.them.wounds) == (0, 1)


def test_the_arc_turned_to_the_attacker_is_the_one_struck(scene):
    scene.set("them", facing={"us": "aft"}, sheet={"thresholds": {"aft": 3}})
    scene.act("fire_one_weapon", f"{HIT} 5 5 5 5", weapon="Beams")
    assert scene.them.shields == 97


def test_the_choice_comes_after_damage_is_rolled_and_before_it_is_applied(scene):
    scene.enemy_hits()
    assert "2 Wounds" in scene.question.text
    assert (scene.us.shields, scene.us.wounds) == (100, 0)
    scene.answer("hit", by=seat("command"))
    assert (scene.us.shields, scene.us.wounds) == (90, 2)
    assert scene.log.count("38 damage against") == 1


def test_the_crews_crisis_keep_it_together_and_into_the_fire_are_separate_and_once_a_round(scene):
    scene.act("into_the_fire", "1 1")
    scene.set("them", facing={"us": "aft"})
    scene.enemy_hits()
    scene.script.faces = [6, 6]
    scene.answer("crew_crisis", by=seat("helm"))
    scene.enemy_hits(weapon="Stern gun")
    with pytest.raises(Refusal, match="not yours"):
        scene.answer("keep_it_together", by=seat("helm"))
    assert [option.value for option in scene.question.options] == ["hit", "keep_it_together"]
    scene.answer("keep_it_together", by=seat("command"))
    assert (scene.us.shields, scene.us.wounds, len(scene.us.crises)) == (100, 0, 3)
    scene.set("them", facing={})
    scene.enemy_hits("6 6 6 6", "Torpedoes")
    assert (scene.question, scene.us.wounds) == (None, 1)


def test_a_captain_who_went_above_and_beyond_cannot_keep_it_together(scene):
    scene.act("above_and_beyond", "6 1", officer="command", trait="battle")
    scene.enemy_hits()
    assert [option.value for option in scene.question.options] == ["hit", "crew_crisis"]


@pytest.mark.parametrize("always", [False, True])
def test_a_hit_that_would_not_wound_is_offered_only_if_the_ship_asks(scene, always):
    scene.us.asks_on_every_hit = always
    scene.enemy_hits("1 1 1 1")
    assert bool(scene.question) == always


def test_a_volley_pauses_at_each_hit_and_goes_on(scene):
    scene.end_turn()
    scene.act("fire_all_guns", "4  11 11 11 1", ship="them")
    scene.answer("hit", "4  10 10 5 5")
    scene.answer("crew_crisis", "6")
    assert (scene.us.wounds, len(scene.us.crises), scene.them.points) == (1, 1, 1)


@pytest.mark.parametrize(("wounds", "penalty"), [(1, -1), (3, -3), (5, -3)])
def test_wounds_penalize_skills_by_at_most_three(scene, wounds, penalty):
    scene.set(wounds=wounds, sheet={"wound_rating": 6})
    assert scene.offer("plot_best_course").modifier == penalty


def test_a_ship_is_disabled_at_its_rating_and_at_twice_it_each_officer_rolls_to_escape():
    scene = Scene(officers=[officer("command"), officer("helm")])
    scene.set(wounds=4)
    assert (scene.us.status, scene.combat.turns) == ("disabled", ["them"])
    scene.enemy_hits("12 11 11 11 1")
    scene.answer("hit", "5 1  6 1")
    assert (scene.us.status, [o.dead for o in scene.us.officers]) == ("destroyed", [True, False])


def test_someone_who_types_an_attack_is_asked_for_each_later_roll_until_they_leave_it_blank(scene):
    gunner = seat("tactical")
    scene.do(Act(ship="us", officer="tactical", action="fire_all_guns", ask_for_dice=True), "8 1 1", gunner)
    assert "the damage of Beams, 4d12 + d6 for the raise" in scene.question.text
    scene.answer("roll", "9 9 9 5 2", gunner)
    assert (scene.them.wounds, "Shooting for Torpedoes" in scene.question.text) == (1, True)
    scene.script.faces = [4, 1, 9, 9, 9, 3]
    scene.answer("roll", by=gunner)
    assert (scene.them.wounds, scene.question, scene.us.points) == (2, None, 5)


@pytest.mark.parametrize(("typed", "rolled"), [("3 1", []), ("4 1 2 2 2 2", []), ("", [4, 1, 2, 2, 2, 2])])
def test_nobody_is_asked_for_dice_after_a_miss_or_if_all_or_none_were_typed(scene, typed, rolled):
    scene.script.faces = list(rolled)
    scene.do(Act(ship="us", action="fire_one_weapon", choices={"weapon": "Beams"}, ask_for_dice=True), typed)
    assert (scene.question, scene.us.fired) == (None, ["Beams"])
