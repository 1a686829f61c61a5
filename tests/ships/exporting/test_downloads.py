import csv
import datetime
import io

import pytest
from openpyxl import load_workbook

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", '=HYPERLINK("x")']


def sheet(response):
    assert response.status_code == 200
    return load_workbook(io.BytesIO(response.getvalue())).active


def rows(response):
    assert response.status_code == 200
    if "csv" in response["Content-Type"]:
        return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"), newline="")))
    header, *body = sheet(response).values
    return [dict(zip(header, row, strict=True)) for row in body]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_roster_follows_the_filter_the_sort_and_the_date(api, gm_client, form):
    api.commission("Alder", crew=50, date="2366-03-01", ship_class="Oak")
    api.commission("Birch", crew=70, date="2366-03-01", ship_class="Oak")
    api.commission("Cedar", date="2366-03-01", ship_class="Pine")
    api.commission("Damson", date="2370-03-01", ship_class="Oak")
    view = {"ship_class": "Oak", "sort": "-crew", "as_of": "2368-01-01"}
    for response in (gm_client.get(f"/c/reach/ships.{form}", view), api.send("get", f"ships.{form}", view)):
        assert f"reach-fleet-2368-01-01.{form}" in response["Content-Disposition"]
        assert [(row["Name"], int(row["Crew skill"])) for row in rows(response)] == [
            ("Birch", 71),
            ("Alder", 51),
        ]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_player_gets_no_hidden_ship_and_no_notes(api, player_api, gm_client, player_client, form):
    api.commission("Alder", notes="A changeling")
    hidden = api.commission("Shade", hidden=True)
    assert [row["GM notes"] or "" for row in rows(gm_client.get(f"/c/reach/ships.{form}"))] == [
        "A changeling",
        "",
    ]
    for response in (player_client.get(f"/c/reach/ships.{form}"), player_api.send("get", f"ships.{form}")):
        (seen,) = rows(response)
        assert seen["Name"] == "Alder"
        assert "changeling" not in str(seen)
    assert player_client.get(f"/c/reach/ships/{hidden}/ledger.{form}").status_code == 404
    assert player_api.send("get", f"ships/{hidden}/ledger.{form}").status_code == 404


@pytest.mark.parametrize("text", FORMULAS)
def test_no_cell_is_a_formula(api, text):
    ship = api.commission(text, story=f"\x01{text}")
    api.post("events", ship=ship, title=text, level="routine")
    for path, column in (("ships", "Name"), (f"ships/{ship}/ledger", "Title")):
        assert rows(api.send("get", f"{path}.csv"))[-1][column] == f"'{text}"
        cells = [cell for row in sheet(api.send("get", f"{path}.xlsx")).rows for cell in row]
        assert text in [cell.value for cell in cells]
        assert "f" not in {cell.data_type for cell in cells}


def test_a_ledger_has_its_januaries_and_marks_what_was_voided(api, gm_client):
    ship = api.commission(date="2370-06-01")
    api.void(api.post("shakedowns", ship=ship)["record"])
    api.post("calendar", date="2374-02-01")
    found = rows(api.send("get", f"ships/{ship}/ledger.csv"))
    assert [(row["Date"], row["Voided"], row["Crew skill"]) for row in found] == [
        ("2370-06-01", "no", "62"),
        ("2371-06-01", "yes", ""),
        ("2372-01-01", "no", "63"),
        ("2374-01-01", "no", "64"),
    ]
    earlier = rows(gm_client.get(f"/c/reach/ships/{ship}/ledger.xlsx", {"as_of": "2373-01-01"}))
    assert earlier[-1]["Date"] == datetime.datetime(2372, 1, 1)


def test_a_date_that_has_not_come_is_refused_before_the_download_starts(api):
    assert api.send("get", "ships.csv", {"as_of": "2400-01-01"}).status_code == 422


def test_the_menus_follow_the_view(api, gm_client):
    ship = api.commission()
    for headers in ({}, {"HX-Request": "true"}):
        page = gm_client.get("/c/reach/ships/?sort=-crew&page=2", headers=headers).text
        assert page.count('href="/c/reach/ships.csv?sort=-crew"') == 1
    assert "ledger.xlsx?as_of=2371-01-01" in gm_client.get(f"/c/reach/ships/{ship}/?as_of=2371-01-01").text
