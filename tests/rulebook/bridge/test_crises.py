import pytest

from rulebook.bridge import figures
from rulebook.bridge.commands import Recover
from rulebook.bridge.crisis_table import BY_FACE
from tests.rulebook.bridge.scene import HIT, Scene, officer, seat


@pytest.fixture
def pair():
    return Scene(officers=[officer("command"), officer("medical")])


def test_the_d20_table_has_all_eighteen_crises():
    assert [BY_FACE[face] for face in range(1, 21)] == [
        *("brace", "brace", "communications", "crew_lost", "fuel_bleed", "haywire", "helm_lock"),
        *("hull_breach", "hull_breach", "impulse", "life_support", "navigation", "sensors", "shield_loss"),
        *("superstructure", "system", "targeting", "warp_core", "weapon", "vip"),
    ]


@pytest.mark.parametrize(
    ("kind", "action", "surcharge"),
    [
        ("communications", "coordinate_crew", 1),
        ("helm_lock", "bring_to_bear", 1),
        ("navigation", "plot_best_course", 1),
        ("sensors", "analyze_foe", 1),
        ("targeting", "fire_one_weapon", 2),
    ],
)
def test_a_station_is_at_minus_two_then_destroyed_and_dearer(scene, kind, action, surcharge):
    cost, seen = scene.offer(action).cost, []
    for _ in range(3):
        scene.inflict(kind)
        seen.append((scene.offer(action).modifier, scene.offer(action).cost - cost))
    assert seen == [(-2, 0), (-2, surcharge), (-2, surcharge)]
    assert (scene.offer("reroute_power").modifier, scene.offer("reroute_power").cost) == (0, 2)
    assert "no crisis" in scene.offer("deal_with_crisis").reason


def test_a_hit_after_the_first_was_resolved_is_a_first_hit_again(scene):
    scene.inflict("sensors")
    scene.act("emergency_repairs", "6 1")
    assert not scene.inflict("sensors").destroyed


def test_brace_with_a_warning_shakes_a_tenth_of_the_crew_and_those_who_fail(pair):
    pair.inflict("brace", "4 1  4 1  3 1")
    assert ([o.shaken for o in pair.us.officers], pair.us.crew_shaken) == ([False, True], 21)
    assert "Shaken" in pair.offer("do_your_duty", officer="medical").reason


def test_brace_without_a_warning_is_at_minus_two_shakes_a_fifth_and_wounds_on_a_critical_failure(pair):
    pair.inflict("brace", "3 1  5 1  1 1")
    assert [(o.shaken, o.wounds) for o in pair.us.officers] == [(True, 0), (True, 1)]
    assert pair.us.crew_shaken == 41


def test_brace_makes_the_next_turn_unstable_except_for_steady_hands(pair):
    pair.set(officer="command", stations=["helm"], edges=[{"name": "Steady Hands"}])
    pair.inflict("brace", "4  4 1  4 1")
    assert pair.offer("plot_best_course").modifier == 0
    pair.end_round()
    assert [pair.offer(action).modifier for action in ("plot_best_course", "bring_to_bear")] == [-2, 0]
    assert pair.us.crew_shaken == 21
    pair.end_round()
    assert (pair.offer("plot_best_course").modifier, pair.us.crew_shaken) == (0, 0)


def test_a_second_brace_disables_the_shaken_crew(pair):
    pair.inflict("brace", "4 1  4 1  4 1")
    pair.inflict("brace", "4 1  4 1  4 1  3 1")
    assert (pair.us.aboard, pair.us.crew_lost, pair.us.crew_injured, pair.us.crew_shaken) == (184, 10, 11, 21)


def test_a_shaken_officer_recovers_with_spirit_or_a_benny(pair):
    pair.inflict("brace", "4 1  2 1  2 1")
    pair.end_round("4 1  3 1")
    assert [o.shaken for o in pair.us.officers] == [False, True]
    pair.set(officer="medical", bennies=1)
    pair.do(Recover(ship="us", officer="medical"), by=seat("medical"))
    assert (pair.us.officer("medical").shaken, pair.us.officer("medical").bennies) == (False, 0)


@pytest.mark.parametrize(("healing", "lost"), [("5 1", 10), ("6 1", 5), ("8 2 1", 5), ("8 6 1", 0)])
def test_crew_lost_strikes_at_the_end_of_the_next_round_and_sickbay_saves_some(scene, healing, lost):
    scene.inflict("crew_lost")
    scene.end_round()
    assert scene.us.aboard == 205
    scene.end_round(healing)
    assert (scene.us.aboard, scene.us.crew_lost, scene.us.crew_injured) == (184, lost, 21 - lost)
    assert scene.us.crises == []


def test_two_crew_losses_each_strike_but_take_no_more_than_are_aboard(scene):
    scene.set(aboard=25)
    scene.inflict("crew_lost")
    scene.inflict("crew_lost")
    scene.end_round()
    scene.end_round("2 1  2 1")
    assert (scene.us.aboard, scene.us.crew_lost) == (0, 12)


def test_crew_lost_also_takes_the_shaken(pair):
    pair.inflict("crew_lost")
    pair.inflict("brace", "4 1  4 1  4 1")
    pair.end_round()
    pair.end_round("2 1")
    assert (pair.us.aboard, pair.us.crew_lost) == (163, 21)


@pytest.mark.parametrize(("dice", "wounds"), [("6 1", 0), ("5 1", 1), ("1 1", 2)])
def test_with_no_crew_left_a_random_pc_suffers(pair, dice, wounds):
    pair.set(aboard=0)
    pair.inflict("crew_lost", "2")
    pair.answer("vigor", dice, seat("medical"))
    assert (pair.us.officer("medical").wounds, pair.us.crises) == (wounds, [])


def test_an_incapacitated_officer_dies_the_following_round(pair):
    pair.set(aboard=0)
    pair.set(officer="command", wounds=3)
    pair.inflict("crew_lost", "1")
    pair.answer("agility", "2 1")
    pair.end_round()
    assert not pair.us.officer("command").dead
    pair.end_round()
    assert pair.us.officer("command").dead


@pytest.mark.parametrize(("hits", "energy"), [(1, 80), (2, 59)])
def test_fuel_bleed_vents_a_fifth_of_full_energy_once(scene, hits, energy):
    for _ in range(hits):
        scene.inflict("fuel_bleed")
    for _ in range(3):
        scene.end_round()
    assert scene.us.energy == energy


def test_a_ship_with_no_energy_ceases_to_function(scene):
    scene.set(energy=21)
    scene.inflict("fuel_bleed")
    scene.end_round()
    scene.end_round()
    assert (scene.us.status, scene.combat.turns) == ("disabled", ["them"])


def test_stacked_crises_are_resolved_one_at_a_time_and_never_strike(scene):
    scene.inflict("fuel_bleed")
    scene.act(
        "deal_with_crisis", "8 1 1", officer="helm", trait="repair", crisis=scene.inflict("fuel_bleed").id
    )
    scene.end_round()
    scene.end_round()
    assert scene.us.energy == 80


def test_haywire_systems_stack(scene):
    pools = []
    for _ in range(2):
        scene.inflict("haywire")
        scene.end_round()
        pools.append(scene.us.points)
    assert pools == [-2, -4]


@pytest.mark.parametrize(("dice", "wounds", "status"), [("3", 3, "fighting"), ("4 1", 5, "disabled")])
def test_each_hull_breach_is_a_d4_of_wounds_that_does_not_ace(scene, dice, wounds, status):
    for _ in dice.split():
        scene.inflict("hull_breach")
    scene.end_round()
    scene.end_round(dice)
    assert (scene.us.wounds, scene.us.status) == (wounds, status)


def test_impulse_damage_stacks_until_the_drive_is_destroyed(scene):
    speeds = []
    for _ in range(3):
        scene.inflict("impulse")
        speeds.append(figures.speed(scene.us))
    assert speeds == [2, 1, 0]
    helm = ("bring_to_bear", "emergency_warp", "escape_combat", "evasive_maneuvers", "pursue_target")
    assert ["destroyed" in scene.offer(action).reason for action in helm] == [False, True, True, True, True]
    assert scene.offer("emergency_repairs").reason


@pytest.mark.parametrize(("dice", "days"), [("3", 66), ("3 6", 26)])
def test_a_life_support_breach_takes_tenths_of_what_remains(scene, dice, days):
    for _ in dice.split():
        scene.inflict("life_support")
    scene.end_round()
    scene.end_round(dice)
    assert scene.us.life_support == days


def test_emergency_life_support_costs_two_on_actions_and_two_points(scene):
    scene.set(life_support=1)
    scene.inflict("life_support")
    scene.end_round()
    scene.end_round("1")
    assert (scene.us.points, scene.offer("plot_best_course").modifier) == (-2, -2)


def test_shield_loss_lowers_maximum_and_current_until_the_system_is_destroyed(scene):
    scene.set(shields=70)
    seen = []
    for _ in range(5):
        scene.inflict("shield_loss")
        seen.append((figures.most_shields(scene.us), scene.us.shields))
    assert seen == [(80, 50), (60, 30), (40, 10), (20, 0), (0, 0)]
    assert [crisis.destroyed for crisis in scene.us.crises] == [True]


def test_each_superstructure_loss_is_rolled_and_restored_on_its_own(scene):
    first = scene.inflict("superstructure", "1 1")
    assert (figures.armor(scene.us), figures.toughness(scene.us)) == (3, 13)
    scene.inflict("superstructure", "2 6")
    assert (figures.armor(scene.us), figures.toughness(scene.us)) == (0, 3)
    scene.act("deal_with_crisis", "8 1 1", officer="helm", trait="repair", crisis=first.id)
    assert (figures.armor(scene.us), figures.toughness(scene.us)) == (2, 7)


def test_the_gm_picks_the_damaged_system_and_a_second_hit_destroys_it(scene):
    for system in ("Sickbay", "Transporters", "Sickbay"):
        scene.inflict("system")
        scene.answer(system)
    assert [(c.subject, c.destroyed) for c in scene.us.crises] == [("Sickbay", True), ("Transporters", False)]


def test_a_damaged_warp_core_stops_warp_slows_the_ship_and_weakens_all_but_torpedoes(scene):
    scene.inflict("warp_core")
    scene.act("fire_one_weapon", f"{HIT} 5 4", weapon="Beams")
    scene.act("fire_one_weapon", f"{HIT} 1 1 1 1", weapon="Torpedoes")
    assert (figures.speed(scene.us), scene.them.shields) == (2, 87)
    assert "out of action" in scene.offer("emergency_warp").reason


@pytest.mark.parametrize(("before", "after"), [(100, 15), (14, 4)])
def test_a_second_warp_core_hit_destroys_it_and_drains_energy(scene, before, after):
    scene.set(energy=before)
    scene.inflict("warp_core")
    assert scene.inflict("warp_core", "3").destroyed
    assert (scene.us.energy, figures.speed(scene.us)) == (after, 2)


def test_a_damaged_weapon_deals_half_and_a_destroyed_one_cannot_fire(scene):
    scene.inflict("weapon", "1")
    scene.act("fire_one_weapon", f"{HIT} 5 5 4 1", weapon="Beams")
    assert scene.them.shields == 93
    scene.end_round()
    scene.inflict("weapon", "1")
    assert "Beams" not in scene.offer("fire_one_weapon").choices[1].options


def test_a_damaged_tractor_beam_is_at_minus_four(scene):
    scene.inflict("weapon", "4")
    assert scene.offer("fire_one_weapon").choices[1].options["Tractor"].endswith("−4 damaged tractor beam")


@pytest.mark.parametrize(("dice", "wounds"), [("1  6 1", 0), ("1  5 1  6 1", 4)])
def test_a_vip_survives_on_vigor_less_ship_wounds_or_is_stabilized_by_the_crew(pair, dice, wounds):
    pair.set(wounds=2)
    assert pair.inflict("vip", dice) is None
    assert pair.us.officer("command").wounds == wounds


def test_two_imperiled_vips_die_at_the_end_of_the_ships_turn(pair):
    pair.end_turn()
    pair.inflict("vip", "1  2 1  2")
    pair.inflict("vip", "2 1  2")
    pair.end_turn()
    assert [o.dead for o in pair.us.officers] == [False, False]
    pair.end_turn()
    assert [o.dead for o in pair.us.officers] == [True, True]


@pytest.mark.parametrize(("dice", "wounds", "dead"), [("3 1", 4, True), (HIT, 4, False), ("8 1 1", 3, False)])
def test_the_doctor_stabilizes_a_vip_and_heals_a_wound_on_a_raise(pair, dice, wounds, dead):
    pair.inflict("vip", "1  2 1  2")
    pair.act("treat", dice)
    assert "nothing else" in pair.offer("do_your_duty", officer="medical").reason
    pair.end_turn()
    assert (pair.us.officer("command").wounds, pair.us.officer("command").dead) == (wounds, dead)
