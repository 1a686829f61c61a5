import pytest

from campaigns import limits
from campaigns.models import Campaign
from tests.support import Api, launch_fleet


def test_one_ineligible_ship_among_two_hundred_stops_a_bulk_shakedown(api, viewer):
    ships = launch_fleet(viewer, 200)
    api.post("shakedowns", ship=ships[149])
    assert api.refused("shakedowns/bulk", ships=ships).startswith("USS Ship 150 (NCC-150")
    assert api.skills(ships[0]) == (62, 62)
    record = api.post("shakedowns/bulk", ships=ships, skip_ineligible=True)["record"]
    assert viewer.campaign.records.get(pk=record).size == 199
    assert {api.skills(ships[n]) for n in (0, 149, 199)} == {(63, 63)}


def test_the_page_names_every_ineligible_ship_and_offers_to_leave_them_out(api, viewer, gm_client):
    ships = launch_fleet(viewer, 4)
    api.post("shakedowns", ship=ships[1])
    api.post("status-changes", ship=ships[3], status="lost")
    page = gm_client.post("/c/reach/ships/shakedown/", {"ships": ships, "action": "preview"}).text
    assert f"USS Ship 2 (NCC-2, #{ships[1]}): A ship has only one shakedown" in page
    assert f'data-leave-out="{ships[1]} {ships[3]}"' in page


def test_a_later_entry_in_the_way_can_be_left_out_too(api, viewer, gm_client):
    ships = launch_fleet(viewer, 2)
    api.post("shakedowns", ship=ships[1])
    form = {"ships": ships, "date": "2371-01-01", "action": "preview"}
    assert f'data-leave-out="{ships[1]}"' in gm_client.post("/c/reach/ships/shakedown/", form).text


def test_replacements_fill_each_ships_own_vacancies(api, gm_client):
    ships = [api.commission(crew=78, aboard=367), api.commission(crew=78, aboard=0)]
    form = {"ships": ships, "skill": 69}
    assert "77</b>" in gm_client.post("/c/reach/ships/replacements/", form | {"action": "preview"}).text
    assert api.ship(ships[0])["aboard"] == 367
    assert gm_client.post("/c/reach/ships/replacements/", form).status_code == 302
    assert [(api.skills(ship)[0], api.ship(ship)["aboard"]) for ship in ships] == [(77, 442), (69, 442)]


def test_more_replacements_than_one_ships_vacancies_are_refused(api):
    ships = [api.commission(aboard=300), api.commission("USS Tight", aboard=367)]
    assert "USS Tight" in api.refused("replacements/bulk", ships=ships, count=76)
    assert api.ship(ships[0])["aboard"] == 300


def test_a_filter_selects_all_that_match(api):
    short, full = api.commission(aboard=400), api.commission()
    foreseen = api.post("replacements/bulk/preview", filter={"needs": "crew"})["ships"]
    assert [ship["ship"] for ship in foreseen] == [short]
    assert "No ship that can take part" in api.refused(
        "replacements/bulk", ships=[full], skip_ineligible=True
    )


@pytest.mark.parametrize("body", [{}, {"ships": [1], "filter": {}}, {"filter": {"taskforce": 1}}])
def test_an_unclear_selection_is_refused(api, body):
    ship = api.commission()
    api.refused("shakedowns/bulk", **body)
    assert api.skills(ship) == (62, 62)


def test_all_that_match_spans_pages_up_to_a_stated_limit(viewer, gm_client, monkeypatch):
    ships = launch_fleet(viewer, 60)
    assert gm_client.get("/c/reach/ships/matching/?q=ship&sort=-name").json() == {"ships": ships[::-1]}
    monkeypatch.setattr(limits, "SHIPS_AT_ONCE", 59)
    assert "At most 59 ships" in gm_client.get("/c/reach/ships/matching/").text


@pytest.mark.parametrize("page", ["ships/shakedown", "ships/task-forces/assign", "battles/drafts"])
def test_another_campaigns_ship_cannot_be_selected(gm, gm_client, page):
    Campaign.objects.create(slug="far", name="Far", date="2371-06-01").memberships.create(user=gm, role="gm")
    stranger = Api(gm, "far").commission("USS Stranger")
    for action in ("start", "post"):
        response = gm_client.post(f"/c/reach/{page}/", {"ships": [stranger], "action": action})
        assert "not in this campaign" in response.text
        assert "Stranger" not in response.text


def test_a_player_cannot_select(api, player_client):
    api.commission()
    assert 'class="pick"' not in player_client.get("/c/reach/ships/").text
    for page in ("matching", "shakedown", "replacements", "task-forces/assign"):
        assert player_client.get(f"/c/reach/ships/{page}/").status_code == 403
