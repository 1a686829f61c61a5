import pytest

from campaigns.models import Campaign
from tests.support import Api

NEW = {"name": "Deep Range", "date": "2372-03-12"}


def test_whoever_creates_a_campaign_is_its_gm(player):
    slug = Api(player, "").post("", **NEW)["slug"]
    assert slug == "deep-range"
    assert Api(player, slug).commission()


@pytest.mark.parametrize(
    ("name", "slugs"),
    [("Deep Range", ["deep-range", "deep-range-2"]), ("宇宙", ["campaign", "campaign-2"])],
)
def test_every_name_gets_an_address_of_its_own(gm, name, slugs):
    assert [Api(gm, "").post("", **NEW | {"name": name})["slug"] for _ in slugs] == slugs


def test_a_double_click_creates_one_campaign(gm_client):
    sent = [gm_client.post("/campaigns/new/", NEW | {"key": "k"}).url for _ in range(2)]
    assert sent == ["/c/deep-range/"] * 2
    assert gm_client.post("/campaigns/new/", NEW | {"key": "k", "name": "Other"}).status_code == 409
    assert Campaign.objects.count() == 2


def test_home_lists_your_campaigns_and_published_ones(gm_client, client):
    Campaign.objects.create(slug="open", name="Open Skies", date="2372-01-01", published=True)
    Campaign.objects.create(slug="shut", name="Shut Away", date="2372-01-01")
    names = ("The Reach", "Open Skies", "Shut Away")
    assert [name in gm_client.get("/").text for name in names] == [True, True, False]
    assert [name in client.get("/").text for name in names] == [False, True, False]


def test_a_player_with_one_campaign_goes_straight_to_the_ships(player_client):
    assert player_client.get("/").url == "/c/reach/"
    assert "The Reach" in player_client.get("/campaigns/").text


def test_a_gm_deletes_an_empty_campaign(api, player_api, gm_client):
    api.post("invitations")
    api.post("turns")
    assert player_api.send("delete", "").status_code == 403
    assert "cannot be undone" in gm_client.get("/c/reach/delete/").text
    assert gm_client.post("/c/reach/delete/", {"key": "k"}).url == "/campaigns/"
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(
    ("path", "body"),
    [("ships", {"name": "Keel", "complement": 9, "building": True}), ("calendar", {"date": "2372-01-01"})],
)
def test_a_campaign_with_a_ship_or_a_record_is_kept(api, gm_client, path, body):
    api.post(path, **body)
    assert "cannot be deleted" in api.send("delete", "").json()["detail"]
    assert "cannot be deleted" in gm_client.get("/c/reach/delete/").text
    assert gm_client.post("/c/reach/delete/").status_code == 422
    assert Campaign.objects.exists()
