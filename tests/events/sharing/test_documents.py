import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from events.orders import Event
from events.sharing.markup import parts
from ships.ledger import write
from ships.ledger.posting import Line, Posting
from ships.models import Kind, Ship


@pytest.fixture
def fleet(api):
    halcyon = api.commission(registry="NCC-9", story="A *fine* ship.", notes="Secretly doomed")
    tern = api.commission("USS Tern", crew=70)
    spy = api.commission("USS Nightjar", hidden=True)
    ships = [
        {"ship": halcyon, "side": "Blue", "casualties": 12},
        {"ship": tern, "side": "Red", "destroyed": True},
        {"ship": spy, "side": "Shadows", "casualties": 77},
    ]
    battle = api.post("battles", title="Vega", date="2371-02-01", story="Nightjar watched.", ships=ships)
    return {"halcyon": halcyon, "spy": spy, "battle": battle["record"]}


def text(api, path, **query):
    return api.get(f"markup/{path}", format="markdown", **query)["text"]


def test_a_profile_has_her_figures_story_and_live_ledger(api, fleet):
    ship = fleet["halcyon"]
    api.void(api.post("events", ship=ship, title="Mistake")["record"])
    api.post("calendar", date="2372-01-01")
    written = text(api, f"ships/{ship}")
    assert "- **Aboard:** 430 of 442" in written
    assert "A *fine* ship." in written
    assert (
        written.split("## Skill ledger")[1]
        .split("##")[0]
        .strip()
        .splitlines()[-1]
        .startswith("| 1 Jan 2372 |")
    )
    assert "Mistake" not in written
    assert "doomed" not in text(api, f"ships/{ship}", view="gm")
    assert "- **Aboard:** 442 of 442" in text(api, f"ships/{ship}", as_of="2371-01-31")


def test_a_roster_follows_the_filter_sort_and_date(api, fleet):
    def names(**query):
        return [row.split(" | ")[0][2:] for row in text(api, "ships", **query).splitlines()[6:]]

    assert names() == ["USS Halcyon", "USS Tern"]
    assert names(status="lost") == ["USS Tern"]
    assert names(status="active", as_of="2371-01-01", sort="-crew") == ["USS Tern", "USS Halcyon"]


def test_a_battle_report_totals_each_side(api, fleet):
    written = api.get(f"markup/battles/{fleet['battle']}")["text"]
    assert written.startswith("== Vega ==")
    assert "2 ships engaged, 1 lost, 12 casualties." in written
    assert "=== Red ===\n\n1 ship engaged, 1 lost, 0 casualties." in written
    assert "| USS Tern || Lost || 0 || 70 || " in written


def test_a_turns_digest_has_each_missions_title_and_story(api, viewer, fleet):
    line = Line(Event(ship=fleet["halcyon"]), title="Relief run", story="All was well.", dice=[4, 2])
    turn = write.post(viewer, Posting(Kind.TURN, [line], title="Week 9", story="A quiet week."))
    written = text(api, "digest", record=turn)
    assert written.startswith("# Week 9\n\nFleet turn · 1 Jun 2371\n\nA quiet week.")
    assert "| Relief run · Routine Event · passed, 42 against " in written
    assert written.endswith("### USS Halcyon: Relief run, 1 Jun 2371\n\nAll was well.\n")


def test_a_digest_covers_its_dates_inclusively(api, fleet):
    assert "Vega" in text(api, "digest", since="2371-02-01", until="2371-02-01")
    assert "Nothing was recorded" in text(api, "digest", since="2371-02-02")
    assert api.send("get", "markup/digest", {"since": "2371-02-02", "until": "2371-01-01"}).status_code == 422


@pytest.mark.parametrize("path", ["ships", "battles/{battle}", "digest"])
def test_a_gm_gets_the_players_view_unless_they_ask(api, player_api, fleet, path):
    path = path.format(**fleet)
    assert not [
        secret for secret in ("Nightjar", "Shadows", "77", "89", "3 ships") if secret in text(api, path)
    ]
    assert "USS Nightjar" in text(api, path, view="gm")
    assert "USS Nightjar" not in text(player_api, path)
    assert player_api.send("get", f"markup/{path}", {"view": "gm"}).status_code == 403


def test_a_hidden_ships_profile_is_for_her_gm_and_her_player(gm_client, player_client, player, fleet):
    page = f"/c/reach/markup/ships/{fleet['spy']}/"
    assert "hidden from the players" in gm_client.get(page).text
    assert gm_client.get(page, {"view": "gm"}).status_code == 200
    assert player_client.get(page).status_code == 404
    Ship.objects.get(pk=fleet["spy"]).players.add(player)
    assert "USS Nightjar" in player_client.get(page).text


def test_a_download_is_the_markup(api, gm_client, fleet):
    response = gm_client.get(f"/c/reach/markup/battles/{fleet['battle']}/?format=markdown&download=1")
    assert response["Content-Disposition"] == 'attachment; filename="vega.md"'
    assert response.text == text(api, f"battles/{fleet['battle']}")


def test_too_many_rows_get_advice(gm_client, fleet, monkeypatch):
    monkeypatch.setattr(parts, "MOST_ROWS", 1)
    assert "Narrow the filter" in gm_client.get("/c/reach/markup/ships/").text
    assert "shorter range" in gm_client.get("/c/reach/markup/digest/").text


def test_a_digests_queries_do_not_grow(api, fleet):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            text(api, "digest")
        return len(captured)

    before = queries()
    for _ in range(5):
        api.post("events", ship=fleet["halcyon"], story="More")
    assert queries() == before


def test_the_copy_button_copies_and_paper_prints_without_overflow(open_page, gm, fleet):
    page = open_page(gm, "/c/reach/markup/ships/")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    page.get_by_text("Copied.").wait_for()
    assert page.evaluate("navigator.clipboard.readText()").startswith("== The Reach: the fleet ==")

    page.emulate_media(media="print")
    page.set_viewport_size({"width": 688, "height": 900})  # A4, less its margins.
    pages = ["ships/", "log/", f"ships/{fleet['halcyon']}/", f"battles/{fleet['battle']}/"]
    for path in [*pages, "markup/ships/?paper=1", "markup/digest/?paper=1"]:
        page.goto(f"/c/reach/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 688, path
