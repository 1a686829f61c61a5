from fractions import Fraction
from itertools import product

import pytest

from rulebook.full_thrust.actions import MarkHull, NextTurn, Rally, RallyAll, Ram, RollChecks, Waive, play
from rulebook.full_thrust.morale import morale_check, orders, rally_check, ram_check
from rulebook.full_thrust.state import Core, Morale
from rulebook.refusal import Refusal
from tests.rulebook.full_thrust.table import after, battle_of, design, lone, typed

BROKEN, SHAKEN, CONFIDENT = Morale


def target(battle):
    return morale_check(battle, battle.ship(0)).target


@pytest.mark.parametrize("species", ["human", "phalon", "kravak", "savasku"])
@pytest.mark.parametrize(("face", "morale"), [(3, CONFIDENT), (4, SHAKEN)])
def test_regular_and_average_with_two_whole_rows(species, face, morale):
    battle = after(lone(species=species), MarkHull(ship=0, damage=6))
    assert after(battle, RollChecks(), face).ship(0).morale is morale


@pytest.mark.parametrize(("face", "morale"), [(1, CONFIDENT), (2, SHAKEN)])
def test_a_lost_flagship_counts_in_the_check_that_it_causes(face, morale):
    battle = battle_of(design(), design(flagship=True))
    battle = after(battle.with_ship(battle.ship(0).but(damage=6)), MarkHull(ship=1, damage=12))
    battle, [line] = play(battle, RollChecks(), typed(face))
    assert battle.ship(0).morale is morale
    assert (line.dice, line.working) == ((face,), "factor 3, two whole rows +0, flagship lost −2 = 1")


def test_a_lost_flagship_lasts_the_battle_and_troubles_only_its_side():
    battle = after(battle_of(design(), design(flagship=True), design(side=1)), MarkHull(ship=1, damage=12))
    battle = after(after(battle, RollChecks(), 1), NextTurn())
    assert [morale_check(battle, battle.ship(key)).target for key in (0, 2)] == [3, 5]


def test_one_hull_modifier_applies_at_each_amount_of_damage():
    assert [target(lone(damage=lost)) - 3 for lost in range(12)] == [2, 1, 1, 1, 0, 0, 0, -1, -1, -1, -2, -2]


def test_failed_core_systems_count_once():
    assert target(lone(failed=(Core.BRIDGE,))) == target(lone(failed=tuple(Core))) == 3


def test_no_face_passes_or_fails_by_itself():
    best = after(lone(crew="veteran", command="good"), MarkHull(ship=0, damage=3))
    worst = after(lone(crew="green", command="poor"), MarkHull(ship=0, damage=9))
    assert after(best, RollChecks(), 6).ship(0).morale is CONFIDENT
    assert after(worst, RollChecks(), 1).ship(0).morale is SHAKEN


def test_each_failure_is_one_step_and_broken_is_the_bottom():
    battle = lone()
    for damage in (3, 6, 9):
        battle = after(battle, MarkHull(ship=0, damage=damage))
    battle, lines = play(battle, RollChecks(), typed(6, 6, 6))
    assert [line.text.split(": ")[1] for line in lines] == ["now Shaken", "now Broken", "stays Broken"]
    assert battle.due == ()


@pytest.mark.parametrize(("faces", "message"), [((1, 1), "to spare"), ((7,), "cannot show 7")])
def test_wrong_dice_are_refused(faces, message):
    with pytest.raises(Refusal, match=message):
        after(after(lone(), MarkHull(ship=0, damage=3)), RollChecks(), *faces)


def test_one_ship_can_roll_while_others_wait():
    battle = after(battle_of(design(), design(), design()), MarkHull(ship=0, damage=12))
    battle = after(battle, RollChecks(ships=[2]), 6)
    assert ([due.ship for due in battle.due], battle.ship(2).morale) == ([1], SHAKEN)


def test_the_gm_can_waive_a_check():
    battle = after(after(lone(), MarkHull(ship=0, damage=3)), Waive(ship=0, cause="threshold"))
    with pytest.raises(Refusal, match="No morale check is due"):
        after(battle, RollChecks())
    with pytest.raises(Refusal, match="no longer due"):
        after(battle, Waive(ship=0, cause="threshold"))


@pytest.mark.parametrize(("face", "morale"), [(4, SHAKEN), (5, BROKEN)])
def test_a_broken_savasku_rallies_with_three_whole_rows(face, morale):
    assert (
        after(lone(species="savasku", morale=BROKEN, damage=1), Rally(ship=0), face).ship(0).morale is morale
    )


@pytest.mark.parametrize(
    ("start", "face", "end"),
    [(SHAKEN, 4, CONFIDENT), (SHAKEN, 5, SHAKEN), (BROKEN, 3, SHAKEN), (BROKEN, 4, BROKEN)],
)
def test_a_rally_gains_a_step_and_never_loses_one(start, face, end):
    assert after(lone(morale=start, damage=1), Rally(ship=0), face).ship(0).morale is end


def test_a_ship_rallies_once_a_turn():
    battle = after(lone(morale=BROKEN), Rally(ship=0), 1)
    with pytest.raises(Refusal, match="already tried to rally"):
        after(battle, Rally(ship=0), 1)
    assert after(after(battle, NextTurn()), Rally(ship=0), 1).ship(0).morale is CONFIDENT


def test_rallying_all_rolls_only_for_ships_that_can():
    battle = battle_of(design(), design(), design(side=1))
    battle = battle.with_ship(battle.ship(1).but(morale=SHAKEN)).with_ship(battle.ship(2).but(morale=BROKEN))
    battle = after(battle, RallyAll(), 6, 1)
    assert [ship.morale for ship in battle.ships] == [CONFIDENT, SHAKEN, SHAKEN]
    with pytest.raises(Refusal, match="No ship can rally"):
        after(battle, RallyAll())


@pytest.mark.parametrize("action", [Rally(ship=0), Ram(ship=0)])
def test_a_check_that_is_due_comes_first(action):
    with pytest.raises(Refusal, match="check to roll first"):
        after(after(lone(morale=SHAKEN), MarkHull(ship=0, damage=3)), action, 1)


@pytest.mark.parametrize(("face", "rams"), [(3, True), (4, False)])
def test_ramming_is_a_check_at_minus_two_that_costs_no_morale(face, rams):
    battle, [line] = play(lone(), Ram(ship=0), typed(face))
    assert (line.good, battle.ship(0).morale) == (rams, CONFIDENT)


def test_only_kravak_ram_while_broken_and_they_still_check():
    with pytest.raises(Refusal, match="Broken, and cannot ram"):
        after(lone(morale=BROKEN), Ram(ship=0), 1)
    kravak = lone(morale=BROKEN, species="kravak")
    assert [play(kravak, Ram(ship=0), typed(face))[1][0].good for face in (3, 4)] == [True, False]


def test_kravak_must_attack_an_enemy_of_half_their_mass():
    enemies = design(name="Half", side=1, mass=20), design(name="Less", side=1, mass=19)
    battle = battle_of(design(species="kravak", mass=40), design(name="Ally"), *enemies)
    said = {morale: orders(battle, battle.ship(0).but(morale=morale)) for morale in Morale}
    assert said[CONFIDENT] == ""
    assert said[SHAKEN].endswith("(Half).")
    assert said[BROKEN].endswith("(Half), and ram it if it can.")
    assert "Must leave" in orders(battle, battle.ship(1).but(morale=BROKEN))


@pytest.mark.parametrize(("action", "check"), [(Rally(ship=0), rally_check), (Ram(ship=0), ram_check)])
def test_the_odds_match_rolling_every_face(action, check):
    grades = product(["green", "veteran"], ["poor", "good"], [0, 1, 4, 7, 10], [SHAKEN, BROKEN])
    for crew, command, damage, morale in grades:
        battle = lone(crew=crew, command=command, damage=damage, morale=morale, species="kravak")
        passes = sum(play(battle, action, typed(face))[1][0].good for face in range(1, 7))
        assert check(battle, battle.ship(0)).chance == Fraction(passes, 6)
