from html.parser import HTMLParser

import pytest

from campaigns.access import Viewer
from rulebook.bridge.terms import Detail
from sfcweb.demo import build_demo
from tabletop.bridge.access import Sitting
from tabletop.bridge.models import Engagement
from tabletop.bridge.stations import stations
from tests.support import signed_in


class Controls(HTMLParser):
    """What a browser would send from the page's last form, untouched."""

    def __init__(self, page):
        super().__init__()
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.sent = {}
        elif tag == "input" and attrs.get("type") == "checkbox":
            if "checked" in attrs:
                self.sent.setdefault(attrs["name"], []).append(attrs.get("value", "on"))
        elif tag == "input":
            self.sent[attrs["name"]] = attrs.get("value", "")
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "value" in attrs and ("selected" in attrs or self.select not in self.sent):
            self.sent[self.select] = attrs["value"]


def filled(client, path, **changes):
    return Controls(client.get(path).text).sent | changes


def submit(client, path, **changes):
    response = client.post(path, filled(client, path, **changes))
    assert response.status_code == 302, response.text[response.text.find("<main") :]
    return response.url


def test_a_gm_sets_up_a_combat_from_the_fleet_and_quick_ships(gm_client, api, halcyon):
    page = submit(
        gm_client, "/c/reach/bridge/new/", title="Ambush", crewed=halcyon, sheet="Raider", count="2"
    )
    ships = api.get(f"combats/{Engagement.objects.get().pk}")["ships"]
    assert [(each["name"], each["side"]) for each in ships] == [
        ("USS Halcyon", "Allied"),
        ("Raider", "Hostile"),
        ("Raider 2", "Hostile"),
    ]
    assert "Deal the first round" in gm_client.get(page).text


def test_a_class_sheet_keeps_every_value_where_it_was_put(gm_client, api):
    numbers = ("size", "speed", "armor", "wound_rating", "energy", "life_support", "stealth", "base_points")
    values = {name: number for number, name in enumerate((*numbers, "shields", "toughness"), 2)}
    arcs = {"forward": 21, "aft": 0, "port": 23, "starboard": 24}
    weapon = {"weapon1_name": "R&D “Ōkami”", "weapon1_arc": "port", "weapon1_damage": "3D12 + 2"}
    blank = {f"weapon{row}_name": "" for row in (2, 3, 4)}
    submit(
        gm_client,
        "/c/reach/bridge/sheets/edit/",
        name="Scout",
        systems="A, B,",
        **values,
        **arcs,
        **weapon,
        **blank,
    )
    submit(gm_client, "/c/reach/bridge/sheets/edit/?name=scout")
    sheet = api.get("combat-sheets")["items"][0]["sheet"]
    assert ({name: sheet[name] for name in values}, sheet["thresholds"], sheet["systems"]) == (
        values,
        arcs,
        ["A", "B"],
    )
    assert sheet["weapons"] == [
        {
            "name": "R&D “Ōkami”",
            "kind": "beam",
            "arc": "port",
            "dice": 3,
            "sides": 12,
            "bonus": 2,
            "piercing": 4,
        }
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"weapon1_damage": "lots"}, "is not a roll"),
        ({"weapon1_damage": ""}, "Give Beam array its damage"),
        ({"weapon2_name": "Beam array"}, "its own name"),
        ({"armor": "99"}, "Toughness includes Armor"),
    ],
)
def test_a_bad_sheet_comes_back_with_its_cause_and_what_was_typed(gm_client, changes, message):
    path = "/c/reach/bridge/sheets/edit/"
    response = gm_client.post(path, filled(gm_client, path, name="Scout", **changes))
    assert (response.status_code, message in response.text) == (422, True)
    assert Controls(response.text).sent["name"] == "Scout"


def test_an_officers_sheet_fills_in_a_well_known_edge(gm_client, api, halcyon):
    captain = api.ship(halcyon)["commander_id"]
    edges = {"edge1_name": "mr fix-it", "edge2_name": "Scholar", "edge2_bonus": "1"}
    submit(gm_client, f"/c/reach/bridge/sheets/officer/{captain}/", hacking="", repair="12", **edges)
    profile = api.get(f"officers/{captain}/combat-sheet")["profile"]
    assert [(edge["bonus"], edge["trait"]) for edge in profile["edges"]] == [(2, "repair"), (1, "science")]
    assert (profile["traits"]["repair"], "hacking" in profile["traits"]) == (12, False)


def test_an_override_form_sets_only_what_the_gm_changed_while_play_went_on(fight, gm_client):
    path = f"{fight.page}ships/{fight.us}/"
    sent = filled(gm_client, path, now_wounds="1", speed="7", **{f"now_escape_{fight.them}": "2"})
    fight.duty(fight.gunner)
    assert gm_client.post(path, sent).status_code == 302
    assert fight.inside()["points"] == 5
    assert sorted(line for line in fight.log() if "override" in line) == [
        "GM override, USS Halcyon: Escape points from Raider unset → 2.",
        "GM override, USS Halcyon: Wounds 0 → 1.",
        "GM override, USS Halcyon: sheet speed 3 → 7.",
    ]


def test_the_override_forms_ready_a_weapon_and_an_officer_and_rewrite_a_scan(fight, gm_client):
    reading = {"round": 1, "text": "Two Wounds"}
    fight.set(fired=["Beams"], used=["evasive_maneuvers"], scans={"Hostile": {Detail.SHIELDS: reading}})
    fight.duty(fight.gunner)
    path = f"{fight.page}ships/{fight.us}/"
    [scan] = [name for name in filled(gm_client, path) if name.startswith("now_scan")]
    submit(gm_client, path, now_fired=[], now_rested="on", **{scan: "Unharmed"})
    submit(gm_client, f"{path}officers/{fight.gunner}/", rested="on")
    fight.duty(fight.gunner)
    ship = Engagement.objects.get().state["ships"][0]
    assert (ship["fired"], ship["used"]) == ([], ["do_your_duty"])
    assert ship["scans"] == {"Hostile": {Detail.SHIELDS: {"round": 1, "text": "Unharmed"}}}


def test_an_officer_who_is_given_a_player_gets_three_bennies(gm_client, api, player):
    captain = api.ship(api.commission())["commander_id"]
    submit(gm_client, f"/c/reach/bridge/sheets/officer/{captain}/", player="player")
    assert api.get(f"officers/{captain}/combat-sheet")["profile"]["bennies"] == 3


def test_a_station_is_handed_to_another_player_in_mid_combat(fight, gm_client, player_api, gunner_api):
    submit(gm_client, f"{fight.page}ships/{fight.us}/officers/{fight.gunner}/", player="player")
    assert [len(api.get(fight.path)["officers"]) for api in (player_api, gunner_api)] == [2, 0]
    assert not [line for line in fight.log() if "override" in line]


def test_an_officer_added_in_a_combat_joins_the_fleet_ship_for_good(fight, gm_client, api, gunner_api):
    submit(
        gm_client, f"{fight.page}ships/{fight.us}/officers/", name="Kiri", player="gunner", stations=["helm"]
    )
    submit(gm_client, f"{fight.page}ships/{fight.them}/officers/", name="Warlord", stations=["command"])
    names = [each["name"] for each in api.get("officers")["items"]]
    assert ("Kiri" in names, "Warlord" in names, fight.inside(1)["officers"][0]["name"]) == (
        True,
        False,
        "Warlord",
    )
    assert len(gunner_api.get(fight.path)["officers"]) == 2


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"do": "override", "field": "wounds", "value": "many"}, "as a whole number"),
        ({"do": "override", "field": "wounds", "value": "+2"}, "with no plus sign"),
        ({"do": "override", "field": "aboard", "value": "900"}, "Her complement is 442"),
        ({"do": "override", "field": "energy", "value": "900"}, "Energy is at most"),
        ({"do": "override", "field": "wounds"}, "as a whole number"),
        ({"do": "grant", "amount": "99"}, "Amount: Input should be less than or equal to 20"),
        ({"do": "act", "take": "plot_best_course", "dice": "six"}, "not a die face"),
        ({"do": "act", "take": "plot_best_course", "note": "a\0b"}, "Note: it must be one line"),
        ({"do": "dance"}, "dance"),
    ],
)
def test_a_bad_command_gets_a_message(fight, gm_client, sent, message):
    response = gm_client.post(
        f"{fight.page}command/", {"ship": fight.us, **sent}, headers={"HX-Request": "true"}
    )
    assert (response.status_code, message in response.text) == (409, True), response.text


def test_users_text_stays_text(fight, gm_client, player_client):
    fight.set(fight.them, name="<b>{amount}</b>")
    fight.send("act", [5, 1, 2], ship=fight.us, action="analyze_foe")
    for client in (gm_client, player_client):
        page = client.get(fight.page).text
        assert ("threshold of &lt;b&gt;{amount}&lt;/b&gt;" in page, "<b>{amount}" in page) == (True, False)


def test_damage_is_mended_from_the_ships_sheet(fight, api, gm_client, halcyon):
    fight.set(wounds=1)
    fight.send("inflict", ship=fight.us, kind="sensors")
    submit(gm_client, f"{fight.page}close/")
    path = f"/c/reach/bridge/sheets/ship/{halcyon}/"
    assert "Sensors Damaged" in gm_client.get(path).text
    assert (
        "repairs: success" in gm_client.post(f"{path}mend/", {"do": "repair", "dice": "5"}, follow=True).text
    )
    crisis = api.get(f"ships/{halcyon}/combat-sheet")["damage"]["crises"][0]["id"]
    assert "no damage" in gm_client.post(f"{path}mend/", {"do": "clear", "crisis": crisis}, follow=True).text


def test_every_page_of_the_gms_is_closed_to_a_player(fight, gm_client, player_client, halcyon, api):
    aboard = f"{fight.id}/ships/{fight.us}/"
    pages = [
        "new/",
        "sheets/",
        "sheets/edit/",
        f"sheets/ship/{halcyon}/",
        f"{fight.id}/ships/",
        f"{fight.id}/close/",
    ]
    pages += [aboard, f"{aboard}officers/", f"{aboard}officers/{fight.gunner}/"]
    pages.append(f"sheets/officer/{api.ship(halcyon)['commander_id']}/")
    for page in pages:
        path = f"/c/reach/bridge/{page}"
        assert (gm_client.get(path).status_code, player_client.get(path).status_code) == (200, 403), page


def test_the_demo_has_a_combat_ready_to_play_from_every_station(gm):
    campaign = build_demo(ships=4, years=2, gm=gm)
    sitting = Sitting.at(Viewer.console(campaign), campaign.engagements.get().pk)
    assert (sitting.combat.round, len(sitting.combat.ships), sitting.combat.paused) == (1, 4, None)
    assert len(sitting.combat.ships[0].pcs) == 6
    client, page = signed_in(gm), f"/c/demo/bridge/{sitting.engagement.pk}/"
    assert {client.get(page, {"as": station.key}).status_code for station in stations(sitting)} == {200}
