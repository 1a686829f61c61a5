from rulebook.bridge.combat import GM
from rulebook.bridge.offers import offers
from rulebook.bridge.view import look, readable
from tests.rulebook.bridge.scene import HIT, WON, Scene, npc, seat

PLAYER = seat("tactical", "science")


def everything_seen(scene, by=PLAYER):
    parts = [
        look(scene.combat, by),
        *readable(scene.lines, scene.combat, by),
        *offers(scene.combat, by, scene.us),
    ]
    return "\n".join(part.model_dump_json() for part in parts)


def test_an_enemys_figures_stay_unknown_through_an_exchange_of_fire(scene):
    weapons = [{"name": "Secret lance", "dice": 4, "sides": 12}]
    scene.set(
        "them", sheet={"toughness": 777, "speed": 555, "shields": 9876, "weapons": weapons}, shields=9876
    )
    scene.act("fire_one_weapon", f"{HIT} 1 1 1 1", weapon="Beams")
    scene.act("escape_combat", WON)
    scene.enemy_hits(weapon="Secret lance")
    secrets = ("777", "555", "557", "987", "Secret lance")
    assert [secret for secret in secrets if secret in everything_seen(scene)] == []
    assert all(secret in everything_seen(scene, GM) for secret in secrets)


def test_a_scan_shows_what_was_true_when_it_was_made(scene):
    scene.act("sensor_scans", WON, detail="wounds")
    scene.set("them", wounds=2)
    enemy = look(scene.combat, PLAYER).ships[1]
    assert (enemy.interior, {d: r.text for d, r in enemy.scans.items()}) == (None, {"wounds": "0 taken"})
    assert look(scene.combat, seat()).ships[1].scans == {}


def test_a_hidden_ship_leaves_no_trace_until_it_fires():
    scene = Scene(npc("lurker", "Wraith", side="Phantoms", hidden=True))
    scene.set(facing={"lurker": "aft"})
    scene.end_turn()
    scene.end_turn()
    scene.act("plot_best_course", "4", ship="lurker")
    scene.inflict("system", ship="lurker")
    assert [word for word in ("Wraith", "lurker", "Phantoms") if word in everything_seen(scene)] == []
    scene.answer("Sickbay")
    scene.act("fire_one_weapon", "1", ship="lurker", weapon="Beams", target="us")
    assert "Wraith fires on Halcyon" in everything_seen(scene)


def test_each_player_is_shown_only_the_answers_that_are_theirs(scene):
    scene.enemy_hits()
    options = [
        list(look(scene.combat, by).question.options) for by in (seat(), seat("helm"), seat("command"))
    ]
    assert options == [[], ["crew_crisis"], ["hit", "crew_crisis", "keep_it_together"]]
