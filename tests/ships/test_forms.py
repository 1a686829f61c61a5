"""The pages' forms, sent as a browser without scripts would send them."""

import re
from html.parser import HTMLParser

import pytest

from campaigns.models import Faction
from ships.models import Record

RELL = {"name": "Tovan Rell", "rank": "CDR"}


class FormValues(HTMLParser):
    """What the main form of a page would send untouched."""

    def __init__(self, html):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(html[html.index("<main") :])

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        if tag in ("select", "textarea"):
            self.open = attrs["name"]
        elif tag == "option" and self.open and (self.open not in self.values or "selected" in attrs):
            self.values[self.open] = attrs["value"]
        elif (
            tag == "input"
            and "form" not in attrs
            and (attrs["type"] not in ("checkbox", "radio") or "checked" in attrs)
        ):
            self.values[attrs["name"]] = attrs.get("value", "on" if attrs["type"] == "checkbox" else "")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


@pytest.fixture
def submit(gm_client):
    def submit(path, **changes):
        """Open a form, change some fields and send it, confirming the figures if asked to."""
        address = f"/c/reach/{path}"
        values = FormValues(gm_client.get(address).text).values | changes
        response = gm_client.post(address, values)
        if response.status_code == 200:
            assert "changes recorded history" in response.text
            response = gm_client.post(address, FormValues(response.text).values)
        assert response.status_code == 302, re.findall(r'role="alert">(.*)', response.text)
        assert gm_client.get(response.url).status_code == 200
        return response.url

    return submit


@pytest.fixture
def ship(api):
    return api.commission(crew=70, command=80, chain=[RELL])


def test_commissioning_with_rolled_skills(api, submit):
    submit(
        "ships/new/",
        name="USS Tern",
        complement="1,012",
        captain_name="Holt",
        first_name="Rell",
        dice="5 7",
        crew_skill="90",
    )
    (ship,) = api.get("ships")["items"]
    assert (ship["crew_skill"], ship["command_skill"], ship["complement"]) == (55, 67, 1012)
    assert [each["post"] for each in api.get("officers")["items"]] == ["Captain", "First officer"]


def test_entered_skills_ask_for_their_date_and_keep_what_was_typed(api, gm_client, submit):
    typed = {
        "name": "USS Tern",
        "complement": 90,
        "start": "entered",
        "crew_skill": 70,
        "captain_skill": 60,
        "commissioned": "1 Mar 2360",
    }
    page = gm_client.post(
        "/c/reach/ships/new/", FormValues(gm_client.get("/c/reach/ships/new/").text).values | typed
    )
    assert (page.status_code, FormValues(page.text).values["crew_skill"]) == (422, "70")
    submit("ships/new/", **typed, computed="2369-01-01")
    assert api.get("ships")["items"][0]["ship_skill"] == 66


def test_a_ground_unit_and_a_ship_that_is_building(api, submit):
    submit("ships/new/", name="4th Rangers", ground="on", complement=600, dice="20")
    submit(
        "ships/new/",
        name="USS Daybreak",
        complement=90,
        start="building",
        commissioned="2380-01-01",
        captain_name="Holt",
    )
    unit, building = api.get("ships")["items"]
    assert (unit["crew_skill"], unit["commander"], building["status"]) == (70, None, "building")
    submit(f"ships/{building['id']}/record/commission/", dice="1 1")
    assert (api.ship(building["id"])["commander"], api.skills(building["id"])) == ("Holt", (51, 61))


def test_a_life_in_service_and_then_amending_each_record_unchanged(api, submit, ship):
    other = api.commission("USS Ember")
    veyl, rell = Faction.objects.create(name="Veyl"), api.get("officers", q="rell")["items"][0]["id"]
    api.post("events", ship=ship, level="extreme", icon=-2, casualty_percent=17, dice=[9, 0, 1])
    api.post("tests", ship=ship, skill="crew", penalty=3, modifier=4)
    api.post("wargames", ships=[ship], untracked=80)
    api.post(
        "battles",
        ships=[
            {"ship": other, "side": "Blue", "fate": "killed", "successor": {"name": "Holt", "rank": "LT"}}
        ],
    )
    for kind, fields in (
        ("shakedown", {}),
        ("replacements", {"skill": 69}),
        ("command", {"dice": "10"}),
        ("command", {"kind": "return"}),
        ("command", {"kind": "assigned", "officer": rell, "officer_promotion": "CAPT", "dice": "3"}),
        ("faction", {"faction": veyl.pk}),
        ("adjustment", {"crew": "−4", "reason": "Miscounted"}),
        ("status", {"status": "decommissioned"}),
        ("recommission", {"captain": "new", "captain_name": "Osei", "dice": "2 2"}),
    ):
        assert "?result=" in submit(f"ships/{ship}/record/{kind}/", **fields)
    submit(f"officers/{rell}/promote/")
    submit(f"officers/{rell}/transfer/", ship=other, carry="on")
    assert [(entry["crew_skill"], entry["command_skill"]) for entry in api.ledger(ship)] == [
        *[(70, 80), (72, 83), (72, 83), (73, 84), (74, 85), (73, 85), (73, 60), (73, 85), (73, 63), (73, 63)],
        *[(69, 63), (69, 63), (52, 62), (52, 62)],
    ]
    assert (api.ship(other)["rank"], api.ship(other)["command_skill"]) == ("CDRE", 63)

    def told():
        return [(entry["summary"], entry["working"]) for each in (ship, other) for entry in api.ledger(each)]

    before = told()
    for record in list(Record.objects.all()):
        submit(f"records/{record.pk}/amend/", reason="Checking")
    assert told() == before
    assert Record.objects.filter(state="live", original=None).count() == 0


def test_a_battle_is_amended_ship_by_ship(api, submit, ship):
    forgotten = api.commission("USS Ember")
    record = api.post("battles", ships=[{"ship": ship, "casualties": 57}])["record"]

    def amend(query, **fields):
        return re.search(
            r"records/(\d+)", submit(f"records/{record}/amend/{query}", reason="Wrong", **fields)
        )[1]

    record = amend(f"?ship={forgotten}", casualties="2")
    record = amend("?entry=0", casualties="75")
    record = amend("", date="2371-01-01", title="Karst")
    assert [api.ship(each, as_of="2371-01-01")["aboard"] for each in (ship, forgotten)] == [367, 440]
    record = amend("?entry=0&remove=1")
    assert (api.skills(ship), api.skills(forgotten)) == ((70, 80), (64, 64))
    submit(f"records/{record}/void/?undo")
    assert api.ship(ship)["aboard"] == 367


def test_an_amendment_is_previewed_without_a_reason_but_not_posted(api, gm_client, ship):
    record = api.post("battles", ships=[{"ship": ship, "casualties": 57}])["record"]
    path = f"/c/reach/records/{record}/amend/?entry=0"
    fields = FormValues(gm_client.get(path).text).values | {"casualties": "75"}
    shown = gm_client.post(path, fields | {"action": "preview"}, headers={"HX-Request": "true"}).text
    assert "385 →</span> <b>367" in shown
    assert "A range depends" not in shown
    assert gm_client.post(path, fields).status_code == 422
    assert api.ship(ship)["aboard"] == 385


def test_a_refused_void_links_to_the_entry_in_the_way(api, gm_client, ship):
    later = api.post("shakedowns", ship=ship)["record"]
    page = gm_client.get(f"/c/reach/records/{api.ledger(ship)[0]['record']}/void/").text
    assert f'href="/c/reach/records/{later}/">See the entry in the way' in page


def test_stories_are_markdown_and_never_html(api, submit, player_client, ship):
    story = "**Bold** <script>alert(1)</script> [x](javascript:alert(1)) ![](https://example.com/a.png)"
    record = api.post("shakedowns", ship=ship)["record"]
    for address in (
        submit(f"ships/{ship}/edit/", story=story, notes="Doomed"),
        submit(f"records/{record}/story/", story=story),
    ):
        page = player_client.get(address).text
        assert "<strong>Bold</strong> &lt;script&gt;" in page
        assert not any(leak in page for leak in ('href="javascript', "<img", "Doomed"))


def test_officers_are_added_and_edited(api, submit, ship, player):
    submit(f"ships/{ship}/officers/new/", name="Amara Osei", executive="on", player="player")
    osei, rell = (api.get("officers", q=name)["items"][0] for name in ("osei", "rell"))
    assert (osei["post"], rell["post"]) == ("First officer", "Officer")
    submit(f"officers/{rell['id']}/edit/", name="Tovan Rel", position="")
    assert api.get(f"officers/{rell['id']}") == rell | {
        "name": "Tovan Rel",
        "post": "Unassigned",
        "ship": None,
    }


def test_the_calendar_s_buttons_move_it_once(gm_client, campaign):
    page = gm_client.get("/c/reach/calendar/").text
    assert re.findall(r'name="date" value="([\d-]+)" title', page) == [
        "2371-06-02",
        "2371-07-01",
        "2372-06-01",
    ]
    for _ in range(2):
        moved = gm_client.post(
            "/c/reach/calendar/?next=https://example.com/", {"date": "2372-06-01", "key": "k"}
        )
    assert (moved.url, campaign.records.get().title) == (
        "/c/reach/",
        "Calendar moved from 1 Jun 2371 to 1 Jun 2372",
    )


def test_a_war_game_s_size_is_amended_from_any_of_its_ships(api, submit):
    first, second, third = (api.commission() for _ in range(3))
    game = api.post("wargames", ships=[first, second], untracked=3, dice=[40, 40])["record"]
    page = submit(f"records/{game}/amend/?ship={third}", reason="Left out", dice="40")
    assert api.skills(third) == (62, 62)
    game = re.search(r"records/(\d+)", page)[1]
    submit(f"records/{game}/amend/?entry=0", reason="One more", untracked="4")
    assert [sum(api.skills(ship)) for ship in (first, second, third)] == [125] * 3
