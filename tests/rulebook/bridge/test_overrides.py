import pytest

from rulebook.bridge import cards
from rulebook.bridge.commands import GiveTurn, Grant, Override, SetUp
from rulebook.bridge.terms import CrisisKind, EffectKind, Until
from rulebook.refusal import Refusal
from tests.rulebook.bridge.scene import SHEET, Scene, npc


def card(name):
    return cards.NAMES.index(name)


def test_a_newcomer_who_is_given_a_card_gets_a_turn_and_a_pool(scene):
    scene.act("do_your_duty", officer="helm")
    scene.do(npc("late", "Latecomer"))
    scene.set("late", card=card("2♣"))
    assert (scene.combat.turns, scene.combat.ship("late").points) == (
        ["us", "them", "late"],
        SHEET.base_points,
    )


def test_a_new_card_gives_no_second_turn_but_the_gm_can(scene):
    scene.end_turn()
    scene.set(card=card("2♣"))
    assert scene.combat.turns == ["them"]
    scene.do(GiveTurn(ship="us"))
    assert (scene.combat.turns, scene.us.points) == (["us", "them"], 10)


def test_a_disabled_ship_is_given_no_turn(scene):
    scene.set("them", wounds=SHEET.wound_rating)
    with pytest.raises(Refusal, match="is disabled"):
        scene.do(GiveTurn(ship="them"))


def test_no_turn_starts_until_every_real_card_is_known(scene):
    scene.do(SetUp(real_cards=True))
    scene.do(Grant(ship="us", amount=2, until=Until.NEXT_TURN_STARTS))
    scene.end_round()
    scene.answer(str(card("2♣")))
    assert "2♣" not in [option.label for option in scene.question.options]
    scene.answer(str(card("3♣")))
    assert (scene.combat.round, scene.combat.turns) == (2, ["them", "us"])
    assert scene.us.amount(EffectKind.RULING) == 2


def test_renumbering_the_round_keeps_the_time_left_on_a_countdown(scene):
    scene.inflict(CrisisKind.HULL_BREACH)
    scene.do(SetUp(round=7))
    assert (scene.combat.round, scene.us.crises[0].due) == (7, 8)
    with pytest.raises(Refusal, match="Deal the first round"):
        Scene(start=False).do(SetUp(round=2))


def test_a_modifier_can_last_until_it_is_removed_and_be_altered(scene):
    scene.do(Grant(ship="us", amount=2, until=Until.REMOVED))
    scene.end_round()
    scene.end_round()
    scene.do(Override(ship="us", effect=scene.us.effects[0].id, values={"amount": -1}))
    assert scene.us.amount(EffectKind.RULING) == -1


def test_the_log_names_only_the_weapon_that_changed(scene):
    first, *rest = SHEET.weapons
    stronger = first.model_copy(update={"dice": first.dice + 1})
    scene.set(sheet={"weapons": [each.model_dump() for each in (stronger, *rest)]})
    assert scene.lines[-1].text == f"GM override, Halcyon: sheet weapons {first} → {stronger}."
