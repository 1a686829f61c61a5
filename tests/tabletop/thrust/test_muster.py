import pytest

from campaigns.models import Campaign, Role
from tests.support import Api
from tests.tabletop.thrust.table import FIGURES, Table


@pytest.mark.parametrize(
    ("crew", "command", "grades", "factor", "cost"),
    [
        (80, 80, ("veteran", "good"), 5, 350),
        (80, 59, ("veteran", "poor"), 3, 250),
        (79, 60, ("regular", "average"), 3, 250),
        (59, 59, ("green", "poor"), 1, 150),
    ],
)
def test_grades_and_points_come_from_the_ledger(table, api, crew, command, grades, factor, cost):
    ship = table.ship(table.add(api.commission(crew=crew, command=command)))
    assert ((ship["crew"], ship["command"]), ship["factor"], ship["cost"]) == (grades, factor, cost)


def test_the_crew_penalty_counts_and_the_log_shows_it(table, api):
    ship = api.commission(crew=60)
    api.post("events", ship=ship, level="simple", casualties=221, dice=[0, 1])
    known = api.ship(ship)
    assert known["crew_skill"] >= 60 > known["crew_skill"] - known["crew_penalty"]
    assert table.ship(table.add(ship))["crew"] == "green"
    assert f"− {known['crew_penalty']} penalty" in table.log()[0]["lines"][0]["working"]


def test_january_gains_that_are_not_yet_recorded_count(thrust, api):
    ship = api.commission(crew=59, command=79)
    api.post("calendar", date="2372-01-01")
    table = Table(api)
    assert table.ship(table.add(ship))["factor"] == 2 + 2


def test_a_grade_can_be_set_for_one_ship(table, api):
    ship = table.ship(table.add(api.commission(crew=90, command=90), crew="green"))
    assert (ship["crew"], ship["command"]) == ("green", "good")


def test_the_house_rule_moves_the_grades_of_ships_that_join_later(table, api, gm_client):
    early = table.add(api.commission("USS Early"))
    assert gm_client.post("/c/reach/thrust/rules/", {"middle": 40, "top": 62}).status_code == 302
    late = table.add(api.commission("USS Late"))
    assert api.get("thrust/rules") == {"middle": 40, "top": 62}
    assert [table.ship(key)["factor"] for key in (early, late)] == [3, 5]
    assert "40 to 61" in gm_client.get("/c/reach/thrust/").text
    assert api.send("put", "thrust/rules", {"middle": 70, "top": 69}).status_code == 422
    assert api.send("put", "thrust/rules", {"middle": 70, "top": 71}).json() == api.get("thrust/rules")


def test_each_side_totals_its_adjusted_points(table, gm_client):
    table.add("Ace", crew="veteran", command="good")
    table.add("Dud", crew="green", command="poor")
    table.add("Pod", 1, species="savasku", crew="veteran", points=99)
    assert [side["points"] for side in table.read()["sides"]] == [500, 99]
    for page in ("", "ships/", "sheet/"):
        assert "2 ships · <b>500</b> points" in gm_client.get(table.page + page).text


def test_a_ship_or_her_class_brings_the_figures_that_she_last_had(table, api):
    first, sister = (api.commission(name, ship_class="Miranda") for name in ("USS First", "USS Sister"))
    other = api.commission("USS Other")
    table.add(first, hull=22, mass=71, points=240, species="phalon")
    again = Table(api)
    joined = api.post(f"{again.path}/ships", ships=[{"side": 0, "ship": first}, {"side": 1, "ship": sister}])
    figures = [(s["hull"], s["mass"], s["points"], s["species"]) for s in joined["battle"]["ships"]]
    assert figures == [(22, 71, 240, "phalon")] * 2
    refusal = api.refused(f"{again.path}/ships", ships=[{"side": 0, "ship": other, "hull": 9}])
    assert "USS Other" in refusal
    assert "mass, points" in refusal


def test_two_ships_of_one_name_can_be_told_apart(table, api):
    for ship in [api.commission(registry=registry) for registry in ("NCC-9", "NCC-89")]:
        table.add(ship)
    assert [ship["name"] for ship in table.read()["ships"]] == ["USS Halcyon (NCC-9)", "USS Halcyon (NCC-89)"]


def test_one_ship_that_cannot_join_stops_them_all(table, api, gm):
    good, lost = api.commission(), api.commission("USS Ember")
    api.post("battles", ships=[{"ship": lost, "destroyed": True}])
    elsewhere = Campaign.objects.create(slug="other", name="Other", date="2371-06-01")
    elsewhere.memberships.create(user=gm, role=Role.GM)
    obstacles = {
        lost: "is not in service",
        good: "is already in this battle",
        api.commission("Marines", ground=True): "is a ground unit",
        Api(gm, "other").commission(): "There is no ship",
    }
    for ship, message in obstacles.items():
        recruits = [{"side": 0, "ship": each, **FIGURES} for each in (good, ship)]
        assert message in api.refused(f"{table.path}/ships", ships=recruits)
    assert (table.read()["ships"], table.log()) == ([], [])


def test_the_form_adds_numbered_copies_with_one_flagship(table, gm_client):
    form = {"source": "quick", "side": 1, "name": "Raider", "copies": 2, "flagship": "on", **FIGURES}
    response = gm_client.post(f"{table.page}ships/", form)
    assert response.url.endswith("?side=1&source=quick")
    ships = [(ship["name"], ship["side"], ship["flagship"]) for ship in table.read()["ships"]]
    assert ships == [("Raider 1", 1, True), ("Raider 2", 1, False)]
    again = gm_client.post(f"{table.page}ships/", form | {"name": "Usurper"})
    assert again.status_code == 422
    assert "already has a flagship" in again.text
    assert 'value="Usurper"' in again.text


def test_the_edit_form_changes_figures_and_keeps_damage(table, gm_client):
    key = table.add("Kestrel")
    table.act("mark_hull", ship=key, damage=2)
    form = {"name": "Kestrel", "side": 1, "species": "kravak", "crew": "veteran", "command": "average"}
    gm_client.post(f"{table.page}ships/{key}/", form | FIGURES | {"morale": "shaken"})
    ship = table.ship(key)
    assert (ship["side"], ship["cost"], ship["damage"], ship["morale"]) == (1, 300, 2, "shaken")
    assert "Must fire" in ship["orders"]


def test_sides_can_be_renamed_and_added_and_an_undo_restores_the_title(table, api, gm_client):
    gm_client.post(f"{table.page}edit/", {"title": "Karst II", "side_0": "A", "side_1": "B", "side_4": "C"})
    battle = table.read()
    assert (battle["title"], [side["name"] for side in battle["sides"]]) == ("Karst II", ["A", "B", "C"])
    for sides, message in ((["A", "B"], "not removed"), (["A", "B", "b"], "different name")):
        assert message in api.send("put", table.path, {"title": "T", "sides": sides}).json()["detail"]
    assert api.post(f"{table.path}/undo")["battle"]["title"] == "Karst"
