from campaigns.models import Campaign
from tests.support import Api, launch_fleet

PAGE = "/c/reach/events/each/"


def rows(api, turn):
    return [(row["ship"], row["title"], row["level"]) for row in api.get(f"turns/{turn}/rows")["items"]]


def test_a_selection_becomes_the_rows_of_one_new_turn_however_often_it_is_sent(api, viewer, gm_client):
    ships = launch_fleet(viewer, 3)
    assert "USS Ship 3 (NCC-3" in gm_client.post(PAGE, {"action": "start", "ships": ships}).text
    form = {"ships": ships, "turn": "new", "name": "June", "title": "Patrol", "level": "extreme", "key": "k"}
    first, again = gm_client.post(PAGE, form), gm_client.post(PAGE, form)
    (turn,) = api.get("turns")["items"]
    assert (turn["title"], first.url, again.url) == ("June", *[f"/c/reach/turns/{turn['id']}/"] * 2)
    assert rows(api, turn["id"]) == [(ship, "Patrol", "extreme") for ship in ships]


def test_all_that_match_join_a_draft_that_is_under_way(api):
    first, short = api.commission(), api.commission(aboard=400)
    turn = api.post("turns", ships=[first])["id"]
    assert (
        api.post("events/bulk", filter={"needs": "crew"}, turn=turn, mission={"title": "Refit"})["turn"]
        == turn
    )
    assert rows(api, turn) == [(first, "", "routine"), (short, "Refit", "routine")]


def test_a_refusal_leaves_no_empty_turn_behind(api, gm_client):
    refused = gm_client.post(PAGE, {"ships": [api.commission()], "turn": "new", "from_table": "on"})
    assert refused.status_code == 422
    assert api.refused("events/bulk", filter={"q": "nowhere"}) == "No ship matches that filter."
    assert api.get("turns")["count"] == 0


def test_only_a_gm_assigns_and_only_to_this_campaigns_turns(api, gm, player_api, player_client):
    Campaign.objects.create(slug="far", name="Far", date="2371-06-01").memberships.create(user=gm, role="gm")
    body = {"ships": [api.commission()], "turn": Api(gm, "far").post("turns")["id"]}
    assert api.send("post", "events/bulk", body).status_code == 404
    assert player_api.send("post", "events/bulk", body).status_code == 403
    assert player_client.get(PAGE).status_code == 403
