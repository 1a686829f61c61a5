import pytest

from rulebook.bridge import cards
from rulebook.bridge.commands import ActNow, EndTurn, NextRound, Override, Pass, SetOrder
from rulebook.refusal import Refusal
from tests.rulebook.bridge.scene import HIT, Scene, npc, officer, seat


def dealt(*names, edges=()):
    scene = Scene(officers=[officer("command", edges=[{"name": edge} for edge in edges])], start=False)
    scene.deal(*names)
    scene.do(NextRound())
    return scene


@pytest.mark.parametrize(
    ("ours", "theirs", "first"),
    [("A♣", "K♠", "us"), ("2♠", "3♣", "them"), ("9♠", "9♥", "us"), ("9♦", "9♥", "them"), ("9♦", "9♣", "us")],
)
def test_the_higher_card_acts_first_and_suits_break_ties(ours, theirs, first):
    assert dealt(ours, theirs).combat.turns[0] == first


@pytest.mark.parametrize(
    ("edges", "draws", "kept"),
    [
        (["Quick"], ["5♠", "2♣", "6♣"], "6♣"),
        (["Level Headed"], ["Q♦", "4♣"], "Q♦"),
        (["Level Headed", "Quick"], ["3♦", "4♣", "7♥"], "7♥"),
    ],
)
def test_the_captains_edges_improve_the_card(edges, draws, kept):
    scene = dealt(*draws, "8♣", edges=edges)
    assert [cards.NAMES[ship.card] for ship in scene.combat.ships] == [kept, "8♣"]


def test_a_joker_adds_two_to_trait_and_damage_rolls_and_the_deck_is_reshuffled():
    scene = dealt("Red Joker", "8♣")
    scene.answer("first", by=seat("command"))
    scene.act("fire_one_weapon", "2  1 1 1 1", weapon="Beams")
    assert scene.them.shields == 94
    scene.end_round()
    assert len(scene.combat.deck) == 52
    scene.end_round()
    assert len(scene.combat.deck) == 50


def test_a_held_joker_interrupts_a_turn_which_then_resumes():
    scene = dealt("Red Joker", "8♣")
    scene.answer("hold")
    scene.act("plot_best_course", "4", ship="them")
    scene.do(ActNow(ship="us"), by=seat("command"))
    scene.do(EndTurn(ship="us"), by=seat("command"))
    assert (scene.combat.turns, scene.them.points, scene.them.amount("course")) == (["them"], 4, 2)


def test_a_gm_with_real_cards_sets_them(scene):
    scene.set(card=cards.NAMES.index("2♣"))
    assert scene.combat.turns == ["them", "us"]
    assert "GM override, Halcyon: card A♠ → 2♣." in scene.log


def test_unspent_points_are_lost_and_an_npc_ship_starts_at_its_base(scene):
    scene.end_round()
    assert (scene.us.points, scene.them.points) == (0, 6)


def test_each_npc_head_gives_one_point_however_many_departments_they_head():
    npc_head = officer("science", stations=["science", "navigation", "helm"]).model_copy(update={"pc": False})
    scene = Scene(officers=[officer("command"), officer("tactical"), npc_head], start=False)
    scene.do(NextRound())
    assert scene.us.points == 3  # the named head, and the unnamed heads of Communications and Engineering


def test_the_captains_order_holds_the_others_back(scene):
    scene.do(SetOrder(ship="us", officers=["science", "helm"]), by=seat("command"))
    with pytest.raises(Refusal, match="called on Science first"):
        scene.act("do_your_duty", officer="helm", by=seat("helm"))
    scene.act("do_your_duty", officer="command", by=seat("command"))
    scene.do(Pass(ship="us", officer="science"), by=seat("science"))
    scene.act("do_your_duty", officer="helm", by=seat("helm"))
    assert scene.us.points == 12
    scene.end_round()
    assert scene.us.called.key == "science"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (EndTurn(ship="us"), "for the captain"),
        (SetOrder(ship="us"), "for the captain"),
        (Pass(ship="us", officer="science"), "for the captain"),
        (EndTurn(ship="them"), "no officer on that ship"),
        (Override(ship="us", values={"points": 99}), "Only the GM"),
    ],
)
def test_a_player_cannot_do_what_is_the_captains_or_the_gms(scene, command, message):
    with pytest.raises(Refusal, match=message):
        scene.do(command, by=seat("helm"))


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"officer": "navigation"}, "only for your own"),
        ({}, "only for your own"),
        ({"officer": "helm"}, "does not head Navigation"),
        ({"officer": "helm", "modifier": 4}, "Only the GM"),
    ],
)
def test_a_player_acts_only_at_their_own_station(scene, more, message):
    with pytest.raises(Refusal, match=message):
        scene.act("plot_best_course", HIT, by=seat("helm"), **more)


def test_a_ship_acts_only_in_its_turn(scene):
    with pytest.raises(Refusal, match="not the turn of Raider"):
        scene.act("plot_best_course", ship="them")


def test_nothing_else_happens_while_a_question_is_open(scene):
    scene.inflict("system")
    with pytest.raises(Refusal, match="question is waiting"):
        scene.act("plot_best_course", HIT)


def test_a_reinforcement_is_numbered_and_dealt_in_next_round(scene):
    scene.do(npc("other", "Raider", side="hostile"))
    other = scene.combat.ship("other")
    assert (other.name, other.side, scene.combat.turns) == ("Raider 2", "Hostile", ["us", "them"])
    scene.end_round()
    assert scene.combat.turns == ["us", "them", "other"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"wounds": -1}, "Wounds: Input should be greater than or equal to 0"),
        ({"shields": 101}, "at most 100"),
        ({"sheet": {"armor": 20}}, "Toughness includes Armor"),
        ({"key": "x"}, "cannot be set"),
        ({"warp": 9}, "Warp: Extra inputs"),
        ({"facing": {"nobody": "aft"}}, "not in this combat"),
        ({"wounds": 0}, "Nothing was changed"),
    ],
)
def test_a_bad_override_is_refused_with_its_cause(scene, values, message):
    with pytest.raises(Refusal, match=message):
        scene.set(**values)


def test_the_gm_can_move_a_countdown(scene):
    scene.do(Override(ship="us", crisis=scene.inflict("fuel_bleed").id, values={"due": 1}))
    scene.end_round()
    assert scene.us.energy == 80
