import pytest

from rulebook.bridge import figures
from rulebook.bridge.commands import Act
from rulebook.bridge.terms import Arc
from rulebook.refusal import Refusal
from tests.rulebook.bridge.scene import HIT, WON, Scene, npc, seat

TWO_WOUNDS = "11 11 11 5"


@pytest.mark.parametrize(
    ("action", "cost", "roll", "modifier"),
    [
        ("into_the_fire", 0, "", 0),
        ("keep_it_together", 0, "", 0),
        ("support_department", 0, "", 0),
        ("confuse_systems", 2, "Hacking d8", 0),
        ("coordinate_crew", 1, "Electronics d8", 0),
        ("defeat_ecm", 2, "Hacking d8", 0),
        ("jam_comms", 2, "Electronics d8", 0),
        ("sensor_ghost", 2, "Hacking d8", -2),
        ("damage_control", 4, "Repair d8", 0),
        ("emergency_repairs", 4, "Repair d8", -2),
        ("reroute_power", 2, "Repair d8", 0),
        ("bring_to_bear", 2, "Piloting d8", 0),
        ("emergency_warp", 4, "Piloting d8", -4),
        ("escape_combat", 4, "Piloting d8", 3),
        ("evasive_maneuvers", 2, "Piloting d8", 0),
        ("pursue_target", 3, "Piloting d8", 3),
        ("focus_shields", 3, "Electronics d8", 0),
        ("plot_best_course", 2, "Science d8", 0),
        ("analyze_foe", 2, "Science d8", 0),
        ("detect_hidden_threats", 1, "Electronics d8", 0),
        ("sensor_scans", 2, "Electronics d8", 0),
        ("fire_all_guns", 5, "Shooting d8", 0),
        ("fire_one_weapon", 2, "Shooting d8", 0),
        ("target_systems", 4, "Shooting d8", -4),
        ("above_and_beyond", 0, "Any skill", -2),
        ("deal_with_crisis", 2, "Any skill", -4),
        ("do_your_duty", 0, "", 0),
    ],
)
def test_each_action_is_offered_at_its_printed_cost_and_roll(scene, action, cost, roll, modifier):
    offer = scene.offer(action, officer="helm" if action in ("above_and_beyond", "do_your_duty") else None)
    assert (offer.cost, offer.roll, offer.modifier) == (cost, roll, modifier)


def test_a_failed_action_still_costs_and_does_nothing(scene):
    scene.act("plot_best_course", "3 2")
    assert (scene.us.points, scene.us.effects) == (8, [])


def test_spending_cannot_take_the_pool_below_zero_but_a_free_action_can_still_be_taken():
    scene = Scene(points=-1)
    with pytest.raises(Refusal, match="needs 2 CP, and the pool has −1"):
        scene.act("plot_best_course", HIT)
    scene.act("do_your_duty", officer="helm")
    assert scene.us.points == 0


def test_into_the_fire_trades_superstructure_for_half_the_battle_die_once_a_round(scene):
    scene.act("into_the_fire", "2 3")
    assert (scene.us.points, figures.armor(scene.us), figures.toughness(scene.us)) == (14, 2, 10)
    with pytest.raises(Refusal, match="once a round"):
        scene.act("into_the_fire", "2 3")


def test_support_department_makes_exactly_one_action_cheaper(scene):
    scene.act("support_department", department="communications")
    assert (scene.offer("coordinate_crew").cost, scene.offer("plot_best_course").cost) == (0, 2)
    scene.act("coordinate_crew", "1 2", department="helm")
    scene.act("sensor_ghost", "1 2")
    assert scene.us.points == 8


def test_confuse_systems_costs_the_target_half_the_hacking_die_next_turn_only(scene):
    scene.act("confuse_systems", WON)
    assert "once a round" in scene.offer("confuse_systems").reason
    scene.end_turn()
    assert scene.them.points == 2
    scene.end_round()
    scene.end_turn()
    assert scene.them.points == 6


def test_coordinate_crew_helps_one_roll_and_lapses_with_the_round(scene):
    scene.act("coordinate_crew", HIT, department="navigation")
    scene.act("coordinate_crew", HIT, department="science")
    scene.act("plot_best_course", "2 1")
    assert (scene.offer("bring_to_bear").modifier, scene.offer("focus_shields").modifier) == (2, 0)
    assert scene.offer("analyze_foe").modifier == 2
    scene.end_round()
    assert scene.offer("analyze_foe").modifier == 0


@pytest.mark.parametrize(("dice", "bonus"), [(WON, "+2"), ("8 1 1 5", "+4")])
def test_defeat_ecm_helps_against_that_enemy_only(dice, bonus):
    scene = Scene(npc("other", "Corsair"))
    scene.act("defeat_ecm", dice, target="them")
    targets = scene.offer("fire_one_weapon").choices[0].options
    assert targets == {"them": f"Raider · {bonus} Defeat ECM", "other": "Corsair"}
    with pytest.raises(Refusal, match="choose one of Corsair"):
        scene.act("defeat_ecm", WON, target="them")


def test_jam_comms_lasts_to_the_end_of_the_jammers_next_turn(scene):
    scene.act("jam_comms", WON)
    scene.end_round()
    assert scene.them.under("jammed")
    scene.end_turn()
    assert not scene.them.under("jammed")


def test_each_sensor_ghost_spoils_one_attack(scene):
    scene.act("sensor_ghost", "6 1")
    scene.act("sensor_ghost", "6 1")
    scene.end_turn()
    scene.act("fire_one_weapon", "5", ship="them", weapon="Beams")
    assert scene.offer("fire_one_weapon", "them").modifier == -2
    scene.act("fire_one_weapon", "5", ship="them", weapon="Torpedoes")
    assert scene.offer("fire_one_weapon", "them").modifier == 0
    assert scene.log.count("misses") == 2


def test_damage_control_patches_a_wound_and_one_per_raise_and_gets_harder_even_after_failure(scene):
    scene.set(wounds=3)
    scene.act("damage_control", "3 2")
    assert scene.offer("damage_control").modifier == -4
    scene.act("damage_control", "8 4 1")
    assert (scene.us.wounds, scene.us.patched, scene.offer("damage_control").modifier) == (1, 2, -3)


def test_mr_fix_it_repairs_for_a_point_less_at_plus_two(scene):
    scene.set(officer="engineering", edges=[{"name": "Mr. Fix It"}])
    offers = [scene.offer(action) for action in ("damage_control", "emergency_repairs", "reroute_power")]
    assert [(offer.cost, offer.modifier) for offer in offers] == [(3, 2), (3, 0), (2, 2)]


def test_emergency_repairs_restore_a_disabled_system_but_not_a_destroyed_one(scene):
    scene.inflict("helm_lock")
    scene.act("emergency_repairs", "6 1")
    assert scene.us.crises == []
    scene.inflict("helm_lock")
    scene.inflict("helm_lock")
    assert scene.offer("emergency_repairs").reason == "No system can be repaired."


@pytest.mark.parametrize(("dice", "speed"), [("6 1", 2), ("8 2 1", 3)])
def test_emergency_repairs_restore_one_speed_and_one_per_raise(scene, dice, speed):
    scene.inflict("impulse")
    scene.act("emergency_repairs", dice, crisis=scene.inflict("impulse").id)
    assert figures.speed(scene.us) == speed


def test_a_destroyed_weapon_is_rebuilt_at_minus_four_for_double_then_support(scene):
    scene.inflict("weapon", "1")
    scene.inflict("weapon", "1")
    scene.act("support_department", department="engineering")
    offer = scene.offer("emergency_repairs")
    assert (offer.cost, offer.modifier) == (6, -4)
    scene.act("emergency_repairs", "8 1 1")
    assert scene.us.crises == []


@pytest.mark.parametrize(("before", "after"), [(50, 60), (95, 100)])
def test_reroute_power_restores_shields_up_to_size(scene, before, after):
    scene.set(shields=before)
    scene.act("reroute_power", HIT, boost="shields")
    assert scene.us.shields == after


def test_rerouted_threshold_and_speed_do_not_stack_and_end_as_the_next_turn_starts(scene):
    for boost in ("threshold:aft", "speed", "speed"):
        scene.act("reroute_power", HIT, boost=boost)
    scene.end_turn()
    assert (figures.threshold(scene.us, Arc.AFT), figures.speed(scene.us)) == (15, 5)
    scene.end_turn()
    assert (figures.threshold(scene.us, Arc.AFT), figures.speed(scene.us)) == (10, 3)


def test_rerouted_power_adds_two_dice_to_one_attack_or_two_to_one_roll(scene):
    scene.act("reroute_power", HIT, boost="weapon:Beams")
    scene.act("reroute_power", HIT, boost="station:navigation")
    scene.act("fire_one_weapon", f"{HIT} 6 6 6 6 5 5", weapon="Beams")
    scene.act("plot_best_course", "2 1")
    assert (scene.them.wounds, [effect.kind for effect in scene.us.effects]) == (1, ["course"])


def test_a_fixed_weapon_fires_only_once_it_bears_and_each_turn_makes_the_helm_harder(scene):
    with pytest.raises(Refusal, match="Weapon: choose one of"):
        scene.act("fire_one_weapon", "1 2", weapon="Stern gun")
    scene.act("bring_to_bear", WON, arc="aft")
    scene.act("fire_one_weapon", "1 2", weapon="Stern gun")
    scene.act("bring_to_bear", "1 2 3", arc="port")
    assert scene.offer("evasive_maneuvers").modifier == -4
    scene.end_round()
    assert (scene.offer("evasive_maneuvers").modifier, scene.us.facing) == (0, {"them": "aft"})


def test_a_weapon_that_bears_on_one_enemy_cannot_fire_at_another():
    scene = Scene(npc("other", "Corsair"))
    scene.act("bring_to_bear", WON, arc="aft", target="them")
    with pytest.raises(Refusal, match="Stern gun does not bear on Corsair"):
        scene.act("fire_one_weapon", weapon="Stern gun", target="other")


def test_a_clean_emergency_warp_leaves_the_combat(scene):
    scene.act("emergency_warp", "8 1 1  6 1  6 1")
    assert (scene.us.status, scene.us.crises, scene.combat.turns) == ("escaped", [], ["them"])
    assert scene.offer("fire_one_weapon", "them").reason == "No enemy is in reach."


def test_a_rough_emergency_warp_breaches_the_hull_and_asks_the_gm_about_the_engines(scene):
    scene.act("emergency_warp", "8 1 1  5 1  5 1")
    scene.answer("core")
    assert [crisis.kind for crisis in scene.us.crises] == ["hull_breach", "warp_core"]
    assert scene.combat.turns[0] == "us"
    assert "GM: Warp Core Damaged" in scene.log


def test_a_failed_emergency_warp_disables_the_drive_until_it_is_dealt_with(scene):
    scene.act("emergency_warp", "7 1")
    assert "out of action" in scene.offer("emergency_warp").reason
    assert scene.offer("emergency_repairs").reason
    scene.act("deal_with_crisis", "8 1 1", officer="science", trait="science")
    assert scene.offer("emergency_warp").reason == ""


def test_escape_takes_three_wins_against_the_fastest_enemy():
    scene = Scene(npc("other", "Corsair", speed=6), points=20)
    scene.act("escape_combat", "5 1 2")
    assert scene.us.escape == {}
    for _ in range(3):
        assert scene.us.status == "fighting"
        scene.act("escape_combat", "6 1 2")
    assert scene.us.status == "escaped"


def test_pursuit_removes_a_point_against_the_pursuer_only():
    scene = Scene(npc("other", "Corsair"), points=20)
    scene.act("escape_combat", WON)
    scene.act("escape_combat", WON)
    scene.end_turn()
    scene.act("pursue_target", "5 2 1", ship="them")
    scene.end_round()
    scene.set(points=4)
    scene.act("escape_combat", WON)
    assert (scene.us.escape, scene.us.status) == ({"them": 2, "other": 3}, "fighting")
    assert list(scene.offer("jam_comms").choices[0].options) == ["them"]


@pytest.mark.parametrize(("dice", "penalty"), [(WON, -2), ("8 1 1 5", -4)])
def test_evasive_maneuvers_hinder_one_enemy_until_the_next_turn(dice, penalty):
    scene = Scene(npc("other", "Corsair"))
    scene.act("evasive_maneuvers", dice, target="them")
    assert [scene.offer("fire_one_weapon", ship).modifier for ship in ("them", "other")] == [penalty, 0]
    scene.end_round()
    assert scene.offer("fire_one_weapon", "them").modifier == 0


def test_focus_shields_raises_one_arc_and_lowers_the_rest(scene):
    scene.act("focus_shields", HIT, arc="aft")
    scene.act("focus_shields", HIT, arc="port")
    assert [figures.threshold(scene.us, arc) for arc in Arc] == [5, 5, 15, 5]


def test_plot_best_course_helps_every_helm_action_until_the_next_turn(scene):
    scene.act("plot_best_course", HIT)
    scene.act("evasive_maneuvers", "2 1 1")
    assert (scene.us.amount("evading", against="them"), scene.offer("bring_to_bear").modifier) == (-2, 2)
    scene.end_round()
    assert scene.offer("bring_to_bear").modifier == 0


def test_analyze_foe_lowers_the_threshold_by_half_the_science_die(scene):
    scene.act("analyze_foe", WON)
    scene.act("fire_one_weapon", f"{HIT} 10 10 5 5", weapon="Beams")
    assert (scene.them.shields, scene.them.wounds) == (94, 1)


@pytest.mark.parametrize(("weakness", "points", "shields"), [("cost", 5, 90), ("threshold", 4, 94)])
def test_analyze_foe_gives_target_systems_the_discount_or_the_threshold(scene, weakness, points, shields):
    scene.act("analyze_foe", WON)
    scene.act("target_systems", "8 1 1  3 3 3 3", weapon="Beams", system="haywire", weakness=weakness)
    assert (scene.us.points, scene.them.shields) == (points, shields)


def test_a_hidden_ship_is_detected_then_pinpointed_against_its_stealth():
    scene = Scene(npc("ghost", "Wraith", hidden=True))
    assert scene.offer("pinpoint_threat").reason
    scene.act("detect_hidden_threats", HIT)
    assert scene.question.default == "contact"
    scene.answer("contact")
    scene.act("pinpoint_threat", "5 1 3")
    assert scene.combat.ship("ghost").hidden
    scene.act("pinpoint_threat", "6 1 3")
    assert not scene.combat.ship("ghost").hidden


def test_the_gm_says_whether_there_is_a_threat_when_no_ship_is_hiding(scene):
    scene.act("detect_hidden_threats", HIT)
    assert scene.question.default == "clear"
    scene.answer("contact")
    scene.act("pinpoint_threat", HIT)
    assert "It is no ship" in scene.log


def test_a_scan_learns_one_detail_and_one_more_per_raise(scene):
    scene.act("sensor_scans", "8 1 1 5", detail="toughness")
    assert "toughness" not in [option.value for option in scene.question.options]
    scene.answer("speed", by=seat("science"))
    found = {detail: reading.text for detail, reading in scene.them.scans["Fleet"].items()}
    assert found == {"toughness": "20, of which Armor 8", "speed": "base 3"}
    assert scene.question is None


def test_fire_all_guns_makes_a_separate_attack_with_each_weapon_that_bears():
    scene = Scene(npc("other", "Corsair"))
    scene.act("fire_all_guns", f"{HIT} {TWO_WOUNDS}  {HIT} 10 10 5 5", weapon2="other")
    assert (scene.them.wounds, scene.combat.ship("other").wounds) == (2, 1)
    assert (scene.us.fired, scene.us.points) == (["Beams", "Torpedoes"], 5)


def test_fire_all_guns_stops_firing_at_a_ship_once_it_is_destroyed(scene):
    scene.act("fire_all_guns", f"{HIT} 12 12 11 11 11 11")
    assert (scene.them.status, scene.us.fired) == ("destroyed", ["Beams"])


def test_each_weapon_fires_once_a_round(scene):
    scene.act("fire_one_weapon", "1 2", weapon="Beams")
    assert list(scene.offer("fire_one_weapon").choices[1].options) == ["Torpedoes", "Tractor"]


def test_a_tractor_beam_holds_a_ship_if_the_gm_says_so(scene):
    scene.act("fire_one_weapon", HIT, weapon="Tractor")
    scene.answer("held")
    scene.end_turn()
    assert scene.offer("escape_combat", "them").reason == "A tractor beam holds the ship."


@pytest.mark.parametrize(("damage", "crises"), [(TWO_WOUNDS, ["helm_lock"]), ("11 11 10 1", [])])
def test_target_systems_causes_one_crisis_in_place_of_wounds(scene, damage, crises):
    scene.act("target_systems", f"8 1 1 {damage}", weapon="Beams", system="helm_lock")
    assert ([crisis.kind for crisis in scene.them.crises], scene.them.wounds) == (crises, 0)


def test_target_systems_offers_the_twelve_listed_crises(scene):
    assert set(scene.offer("target_systems").choices[2].options) == {
        *("communications", "fuel_bleed", "haywire", "helm_lock", "impulse", "life_support"),
        *("navigation", "sensors", "system", "targeting", "warp_core", "weapon"),
    }


def test_do_your_duty_gives_one_point_once_and_leaves_other_actions_open(scene):
    scene.act("do_your_duty", officer="navigation")
    scene.act("plot_best_course", HIT)
    assert scene.us.points == 9
    assert "has done that" in scene.offer("do_your_duty", officer="navigation").reason


@pytest.mark.parametrize(("dice", "points"), [("6 1", 14), ("5 1", 9)])
def test_above_and_beyond_waits_for_the_gm_and_takes_the_whole_round(scene, dice, points):
    order = Act(
        ship="us", officer="helm", action="above_and_beyond", choices={"trait": "piloting"}, note="Roll"
    )
    assert scene.do(order, dice, seat("helm")) == []
    assert "“Roll”" in scene.question.text
    scene.answer("yes")
    assert scene.us.points == points
    assert "nothing else" in scene.offer("evasive_maneuvers").reason


def test_a_plan_that_the_gm_declines_costs_nothing(scene):
    scene.act("above_and_beyond", "6 1", officer="helm", by=seat("helm"), trait="piloting")
    scene.answer("no")
    assert (scene.us.points, scene.us.officer("helm").taken) == (10, [])


def test_above_and_beyond_is_closed_to_an_officer_who_has_acted(scene):
    scene.act("do_your_duty", officer="helm")
    assert "already acted" in scene.offer("above_and_beyond", officer="helm").reason


@pytest.mark.parametrize(("difficulty", "left"), [("0", 0), ("-2", 0), ("-3", 1), ("-8", 1)])
def test_deal_with_a_crisis_rolls_at_the_gms_difficulty(scene, difficulty, left):
    scene.inflict("haywire")
    scene.act("deal_with_crisis", "6 1", officer="helm", by=seat("helm"), trait="repair")
    assert scene.question.default == "-4"
    scene.answer(difficulty)
    assert (len(scene.us.crises), scene.us.points) == (left, 8)


def test_the_gm_can_allow_another_action_beside_a_crisis(scene):
    scene.inflict("haywire")
    scene.act("deal_with_crisis", "2 1", officer="helm", trait="repair")
    assert "nothing else" in scene.offer("evasive_maneuvers").reason
    scene.set(officer="helm", excused=True)
    assert scene.offer("evasive_maneuvers").reason == ""


@pytest.mark.parametrize(
    ("throws", "bonus"), [(["4 1"], 1), (["8 1 1"], 2), (["1 1"], -2), (["3 1"], 0), (["8 1 1"] * 3, 4)]
)
def test_help_with_a_crisis_is_a_support_roll_worth_at_most_four(scene, throws, bonus):
    scene.inflict("haywire")
    for helper, dice in zip(("helm", "science", "tactical"), throws, strict=False):
        scene.act("aid", dice, officer=helper, trait="repair")
    assert scene.offer("deal_with_crisis", officer="engineering").modifier == -4 + bonus


def test_an_npc_ship_cannot_make_points(scene):
    scene.end_turn()
    with pytest.raises(Refusal, match="NPC ship makes no Command Points"):
        scene.act("into_the_fire", ship="them")


def test_an_unknown_action_or_choice_is_refused(scene):
    with pytest.raises(Refusal, match="no action called"):
        scene.act("ram")
    with pytest.raises(Refusal, match="no choice called “arc”"):
        scene.act("plot_best_course", arc="aft")
