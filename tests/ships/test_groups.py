from campaigns.models import Campaign
from tests.support import Api

FORCES, CLASSES = "/c/reach/ships/task-forces/", "/c/reach/ships/classes/"


def test_a_task_force_is_created_filled_renamed_and_deleted(api, gm_client):
    ships = [api.commission(), api.commission()]
    gm_client.post(f"{FORCES}assign/", {"ships": ships, "task_force": "new", "name": " Third Fleet "})
    (force,) = api.get("task-forces")["items"]
    assert (force["name"], force["ships"]) == ("Third Fleet", 2)
    gm_client.post(f"{FORCES}{force['id']}/", {"name": "THIRD FLEET"})
    assert api.ship(ships[0])["task_force"] == "THIRD FLEET"
    gm_client.post(f"{FORCES}assign/", {"ships": ships[:1], "task_force": ""})
    assert [api.ship(ship)["task_force_id"] for ship in ships] == [None, force["id"]]
    for _ in range(2):
        assert gm_client.post(f"{FORCES}{force['id']}/", {"action": "delete", "key": "k"}).status_code == 302
    assert (api.get("task-forces")["count"], api.ship(ships[1])["task_force"]) == (0, None)


def test_a_name_is_taken_whatever_its_case_and_the_form_keeps_what_was_typed(api, gm_client):
    api.post("task-forces", name="Third Fleet")
    refused = gm_client.post(FORCES, {"name": "third fleet"})
    assert refused.status_code == 422
    assert "already one called “Third Fleet”" in refused.text
    assert 'value="third fleet"' in refused.text


def test_a_class_fills_in_the_complement_of_later_ships_only(api, gm_client):
    gm_client.post(CLASSES, {"name": "Explorer", "complement": "1,012"})
    first = api.post("ships", name="USS One", ship_class="explorer")["id"]
    (made,) = api.get("ship-classes")["items"]
    api.send("put", f"ship-classes/{made['id']}", {"name": "Explorer", "complement": 900})
    second = api.post("ships", name="USS Two", ship_class="Explorer")["id"]
    assert [api.ship(ship)["complement"] for ship in (first, second)] == [1012, 900]
    assert '<td class="number">900</td><td class="number">2</td>' in gm_client.get(CLASSES).text
    assert api.get("ships", ship_class="Explorer")["count"] == 2
    assert api.send("delete", f"ship-classes/{made['id']}").status_code == 204
    assert api.ship(second)["ship_class"] == "Explorer"


def test_hidden_ships_leave_no_trace_in_task_forces_or_classes(api, player_api, player_client):
    seen, secret = (api.post("task-forces", name=name)["id"] for name in ("Third Fleet", "Black Squadron"))
    for name in ("Cruiser", "Phantom"):
        api.post("ship-classes", name=name, complement=10)
    api.commission(task_force=seen, ship_class="Cruiser")
    api.commission(task_force=seen, ship_class="Cruiser", hidden=True)
    api.commission(task_force=secret, ship_class="Phantom", hidden=True)
    assert player_api.get("task-forces")["items"] == [{"id": seen, "name": "Third Fleet", "ships": 1}]
    assert [each["name"] for each in player_api.get("ship-classes")["items"]] == ["Cruiser"]
    pages = player_client.get(FORCES).text + player_client.get(CLASSES).text
    assert pages.count('<td class="number">1</td>') == 2
    assert "Black" not in pages
    assert "Phantom" not in pages


def test_only_this_campaigns_gms_change_them(api, gm, player_client, player_api):
    force = api.post("task-forces", name="Third Fleet")["id"]
    assert player_client.post(FORCES, {"name": "Mine"}).status_code == 403
    assert player_client.get(f"{FORCES}{force}/").status_code == 403
    assert player_api.send("delete", f"task-forces/{force}").status_code == 403
    Campaign.objects.create(slug="far", name="Far", date="2371-06-01").memberships.create(user=gm, role="gm")
    far = Api(gm, "far")
    assert far.send("patch", f"task-forces/{force}", {"name": "Ours"}).status_code == 404
    assert "no task force" in far.refused("task-forces/assign", ships=[far.commission()], task_force=force)
    assert "no ship" in api.refused("task-forces/assign", ships=[far.commission()], task_force=force)
