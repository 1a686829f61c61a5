import datetime
import json
import random
import re
from itertools import pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sfcweb.demo import build_demo
from ships.filters import SORTS
from ships.ledger.posting import Line, Posting
from ships.ledger.write import post
from ships.models import Kind
from ships.orders.crew import Adjust
from tests.archives import archive_of, load
from tests.support import Api


def column(api, field, **query):
    return [ship[field] for ship in api.get("ships", **{"limit": 1000, **query})["items"]]


def test_registries_sort_by_number_across_pages(api):
    for registry in ("NCC-1701", "", "NCC-9", "ncc-89"):
        api.commission(registry=registry)
    pages = [column(api, "registry", sort="registry", limit=2, offset=offset) for offset in (0, 2)]
    assert pages == [["NCC-9", "ncc-89"], ["NCC-1701", ""]]


def test_ranks_sort_by_seniority(api):
    for rank in ("CDR", "ADM", "LT", "CAPT"):
        api.post("ships", name="USS Tern", complement=9, captain={"name": "Holt", "rank": rank})
    assert column(api, "rank", sort="-rank") == ["ADM", "CAPT", "CDR", "LT"]


@pytest.mark.parametrize(
    ("words", "found"), [("libuse", 1), ("T’POL", 1), ("ncc-7 frigate", 1), ("%", 0), ("_", 0), ("uss", 2)]
)
def test_search_ignores_case_and_accents_and_has_no_wildcards(api, words, found):
    api.commission("USS Libuše", registry="NCC-7", ship_class="Frigate")
    api.commission("USS T'Pol", registry="NCC-8", ship_class="Frigate")
    assert api.get("ships", q=words)["count"] == found


def test_two_ships_of_one_name_can_be_told_apart_in_the_picker(api, gm_client):
    twins = [api.commission("USS Tern"), api.commission("USS Tern")]
    matches = gm_client.get("/c/reach/ships/search/?pick&q=tern").text
    assert all(f'data-label="USS Tern (#{ship})"' in matches for ship in twins)


def test_what_needs_attention_can_be_filtered_for(api):
    short, acting, vacant = (api.commission(shakedown=True) for _ in range(3))
    fresh = api.commission()
    successor = {"name": "Rell", "rank": "CDR"}
    rows = [{"ship": short, "casualties": 1}, {"ship": acting, "fate": "killed", "successor": successor}]
    api.post("battles", ships=[*rows, {"ship": vacant, "fate": "incapacitated"}])
    found = {needs: column(api, "id", needs=needs) for needs in ("crew", "acting", "captain", "shakedown")}
    assert found == {"crew": [short], "acting": [acting], "captain": [vacant], "shakedown": [fresh]}


def test_the_roster_on_a_past_date(api):
    old, new = api.commission("USS Old", date="2360-01-01"), api.commission("USS New")
    api.post("battles", date="2365-01-01", ships=[{"ship": old, "casualties": 42, "destroyed": True}])
    then = api.get("ships", as_of="2364-12-31")["items"]
    assert [(ship["id"], ship["status"], ship["crew_skill"], ship["aboard"]) for ship in then] == [
        (old, "active", 64, 442)
    ]
    assert api.send("get", f"ships/{new}", {"as_of": "2364-12-31"}).status_code == 404
    assert "has not come yet" in api.send("get", "ships", {"as_of": "2400-01-01"}).json()["detail"]


def test_the_database_sorts_by_the_same_figures_that_are_shown(gm):
    build_demo("demo", ships=40, years=6, gm=gm)
    api = Api(gm, "demo")
    first, second, *_ = column(api, "id", status="active", sort="-aboard")[1:]
    api.post("battles", ships=[{"ship": first, "casualty_percent": 50}, {"ship": second, "fate": "killed"}])
    api.post("calendar", date="2391-01-01")
    fields = {
        "crew": "crew_skill",
        "command": "command_skill",
        "ship": "ship_skill",
        "next_gain": "next_gain",
    }
    for when in ({}, {"as_of": "2369-10-01"}, {"as_of": "2380-01-01"}):
        for sort, field in fields.items():
            values = column(api, field, sort=f"-{sort}", **when)
            known = [value for value in values if value is not None]
            assert values == sorted(known, reverse=True) + [None] * (len(values) - len(known))
        assert len({len(column(api, "id", sort=sort, **when)) for sort in SORTS}) == 1


def test_a_past_roster_filters_and_counts_by_what_was_true_then(api):
    untouched, lost = api.commission(date="2360-01-01"), api.commission(date="2360-01-01")
    late = api.commission(date="2364-06-01")
    battle = api.post("battles", date="2364-06-02", ships=[{"ship": lost, "destroyed": True}])["record"]

    def found(day, **query):
        page = api.get("ships", as_of=day, **query)
        assert page["count"] == len(page["items"])
        return [ship["id"] for ship in page["items"]]

    assert found("2359-12-31") == []
    assert found("2364-05-31") == found("2364-05-31", status="active") == [untouched, lost]
    assert found("2364-06-01", status="active") == [untouched, lost, late]
    assert found("2364-06-02", status="active") == [untouched, late]
    assert found("2364-06-02", sort="-status") == [lost, untouched, late]
    api.void(battle)
    api.void(api.ledger(late)[0]["record"])
    assert found("2364-06-02") == found("2364-06-02", status="active") == [untouched, lost]


def test_sorting_by_commander_follows_deaths_voids_renaming_and_archives(api, gm, campaign):
    ships = {name: api.commission(captain={"name": name, "skill": 62}) for name in ("Cole", "abel", "Baird")}
    rows = [
        {"ship": ships["abel"], "fate": "killed"},
        {"ship": ships["Baird"], "fate": "killed", "successor": {"name": "Dunn", "rank": "CDR"}},
    ]
    battle = api.post("battles", ships=rows)["record"]
    assert column(api, "commander", sort="commander") == ["Cole", "Dunn", None]
    assert column(api, "commander", sort="-commander") == ["Dunn", "Cole", None]
    assert column(api, "commander", sort="commander", as_of="2371-01-01") == ["abel", "Baird", "Cole"]
    api.void(battle)
    api.patch(f"officers/{api.ship(ships['abel'])['commander_id']}", name="Blythe")
    for each in (api, Api(gm, load(archive_of(campaign), gm).slug)):
        assert column(each, "commander", sort="commander") == ["Baird", "Blythe", "Cole"]


@pytest.mark.parametrize("client_name", ["gm_client", "player_client"])
@pytest.mark.parametrize(
    "page", ["ships/", "ships/?sort=-ship&q=uss", "ships/?as_of=2371-01-01", "ships/{}/", "log/", "officers/"]
)
def test_a_page_s_queries_are_few_and_do_not_grow(api, request, client_name, page):
    client, counts = request.getfixturevalue(client_name), []
    ships = [api.commission(), api.commission()]
    for _ in range(2):
        api.post("battles", ships=[{"ship": ship} for ship in ships])
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/c/reach/{page.format(ships[0])}").status_code == 200
        counts.append(len(queries))
        ships += [api.commission() for _ in range(8)]
        for _ in range(4):
            api.post("events", ship=ships[0], casualties=1)
    assert counts[0] == counts[1] <= 10


@pytest.mark.parametrize("query", ["sort=notes", "as_of=soon", "faction=-1", "q=%00", "faction=" + "9" * 30])
def test_a_bad_address_gets_a_message(gm_client, query):
    response = gm_client.get(f"/c/reach/ships/?{query}")
    assert 400 <= response.status_code < 500
    assert "bad value" in response.text


@pytest.mark.parametrize("sort", ["name", "-crew", "registry"])
def test_pages_found_from_the_end_follow_on_from_the_rest(api, sort):
    for number in range(7):
        api.commission(f"USS {number % 3}", crew=60 + number % 2, registry=f"NCC-{number}" * (number % 2))
    pages = [column(api, "id", sort=sort, limit=2, offset=offset) for offset in range(0, 10, 2)]
    assert [ship for page in pages for ship in page] == column(api, "id", sort=sort)


def test_the_longest_names_fit_the_roster_s_index(api):
    chance = random.Random(1)
    name, registry, ship_class = ("".join(chance.choices("ﷺﷻ㌖㍿𠀀𠮷𩸽𡈽", k=100)) for _ in range(3))
    ship = api.commission(name, registry=registry, ship_class=ship_class, captain={"name": name, "skill": 62})
    assert api.ship(ship)["name"] == name


def test_an_id_too_large_for_the_database_is_simply_not_found(gm_client):
    assert gm_client.get(f"/c/reach/ships/{'9' * 30}/").status_code == 404


def test_a_very_long_ledgers_chart_is_sampled_and_keeps_both_ends(api, viewer, gm_client):
    ship = api.commission(crew=10, command=10, date="2367-01-01")
    days = [datetime.date(2367, 1, 2) + datetime.timedelta(each) for each in range(1100)]
    lines = [Line(Adjust(ship=ship, crew=-1 if each % 2 else 1), day) for each, day in enumerate(days)]
    post(viewer, Posting(Kind.TURN, lines, reason="Drills"))
    chart = json.loads(re.search(r"data-chart='(.*?)'", gm_client.get(f"/c/reach/ships/{ship}/").text)[1])
    # The adjustments cancel out, which leaves the January gains of 2369 and 2371.
    assert (chart[0], chart[-1]) == (["2367-01-01", 10, 10], ["2371-01-01", 12, 12])
    # 120 samples over four years are 12 or 13 days apart.
    drilling = [day for each, *_ in chart if (day := datetime.date.fromisoformat(each)) < days[-1]]
    assert {(later - earlier).days for earlier, later in pairwise(drilling)} == {12, 13}


def test_classes_and_titles_match_in_any_case_beyond_ascii(api):
    ships = [api.commission(ship_class=name) for name in ("Éclair", "éclair", "Éclair II")]
    assert column(api, "id", ship_class="éCLAIR") == ships[:2]
    api.post("events", ship=ships[0], title="Échec (at last)")
    assert [api.get("records", q=words)["count"] for words in ("éCHEC (", "é.hec")] == [1, 0]


@pytest.mark.parametrize("typed", ["apache", "U.S.S. Apache", "ncc-7"])
def test_a_search_puts_the_closest_name_first(api, gm_client, typed):
    api.commission("Agincourt", ship_class="Apache", registry="NCC-70")
    api.commission("Apache Junction", registry="NCC-71")
    apache = api.commission("Apache", registry="NCC-7")
    matches = gm_client.get("/c/reach/ships/search/", {"q": typed}).text
    assert re.search(r"/ships/(\d+)/", matches)[1] == str(apache)


@pytest.mark.parametrize("few", [0, 200])
def test_the_log_is_searched_by_the_ships_that_a_reader_can_see(api, player_api, monkeypatch, few):
    monkeypatch.setattr("ships.log.FEW", few)
    kestrel, secret = api.commission("USS Kestrel"), api.commission("USS Wraith", hidden=True)
    api.commission("USS Ember")
    api.void(api.post("battles", title="Karst", ships=[{"ship": kestrel}, {"ship": secret}])["record"])
    found = player_api.get("records", q="kestrel")["items"]
    assert [each["kind"] for each in found] == ["void", "battle", "opening"]
    assert [each.get("records", q="wraith")["count"] for each in (api, player_api)] == [3, 0]
