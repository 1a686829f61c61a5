import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.models import Campaign, Role
from ships.importing import job
from ships.importing.models import Upload
from ships.models import Ship
from tests.importing import UNTIDY, workbook
from tests.support import signed_in

START = "/c/reach/import/"
OPTIONS = {"do": "options", "complement": "400", "captain": "Nobody", "rank": "CAPT", "column0": "name"}


def paste(client, cells):
    return client.post(START, {"cells": cells}).url


def seal(page):
    return re.search(r'name="previewed" value="(\w+)"', page.text)[1]


def test_the_roster_offers_a_gm_the_importer(gm_client, player_client):
    assert gm_client.get("/c/reach/ships/").text.count(f'href="{START}"') == 2
    assert START not in player_client.get("/c/reach/ships/").text


def test_pasted_cells_are_previewed_mended_and_posted(gm_client):
    address = paste(gm_client, "Name\tCommissioned\r\n<b>Alder\tJnue 2360\r\nBirch\tsoon\r\n")
    page = gm_client.get(address)
    assert "“Jnue” is not a month" in page.text
    assert "<b><b>" not in page.text
    assert gm_client.post(address, {"do": "post"}).status_code == 422
    gm_client.post(
        address, {"mend-2-commissioned": "June 2360", "was-2-commissioned": "Jnue 2360", "skip": 3}
    )
    gm_client.post(address, {"do": "post", "previewed": seal(gm_client.get(address))})
    assert "<progress" in gm_client.get(address).text
    job.run(Upload.objects.get().pk)
    assert gm_client.get(f"{address}progress/", headers={"HX-Request": "true"})["HX-Redirect"] == address
    assert "1 ship added" in gm_client.get(address).text
    assert Ship.objects.get().name == "<b>Alder"
    assert "Imported" in gm_client.get(START).text


def test_every_view_of_a_preview_can_be_shown(gm_client, importer):
    importer.bring("Name,Crew skill,Computed\nAlder,50,2370\nBirch\n")
    cells = "Name,Crew skill,Computed,Commissioned,Notes\n"
    cells += "Alder,55,2370\nBirch\nCedar,60\nElm,,,2399\nFir,60,2360,,Old\n"
    address = paste(gm_client, cells)
    told = {"changed": "Crew skill:", "unchanged": "already", "waiting": "When were", "noted": "not come yet"}
    for show, text in (told | {"new": "5 January gains due since 1 Jan 2360"}).items():
        assert text in gm_client.get(address, {"show": show}).text


def test_a_row_whose_cells_have_slipped_is_mended_on_its_own_page(gm_client):
    address = paste(gm_client, "Name,Class\nAlder,Oak\nBirch, the Bold,Oak\nCedar,Oak\n")
    assert "3 cells, but the header 2" in gm_client.get(f"{address}rows/3/").text
    gm_client.post(f"{address}rows/3/", {"name": "Birch, the Bold", "ship_class": "Oak"})
    assert "3 ships will be added" in gm_client.get(address).text
    assert gm_client.get(f"{address}rows/1/").status_code == 404


def test_a_bad_default_is_named_and_holds_the_import_back(gm_client):
    address = paste(gm_client, "Name\nAlder\n")
    page = gm_client.post(address, OPTIONS | {"complement": "0"}, headers={"HX-Request": "true"})
    assert (page.status_code, "Complement: " in page.text, " disabled>Import" in page.text) == (
        422,
        True,
        True,
    )
    assert "complement 1,012" in gm_client.post(address, OPTIONS | {"complement": "1,012"}, follow=True).text


def test_another_sheet_or_header_row_can_be_chosen(gm_client):
    data = workbook(
        First=[["Name"], ["Alder"]], Second=[["Old", "list"], ["Bateau", "Classe"], ["Birch", "Oak"]]
    )
    address = gm_client.post(START, {"file": SimpleUploadedFile("fleet.xlsx", data)}).url
    assert "Alder" in gm_client.get(address).text
    page = gm_client.post(address, {"do": "reading", "sheet": "Second", "header_row": 2}, follow=True)
    assert ("Bateau</label>" in page.text, "Which column holds" in page.text) == (True, True)
    assert (
        "cannot be the header"
        in gm_client.post(address, {"do": "reading", "sheet": "Second", "header_row": 9}).text
    )


def test_a_refused_paste_is_not_lost(gm_client):
    for cells in ('Name\n"Alder\nBirch', SimpleUploadedFile("cells", b'Name\n"Alder\nBirch')):
        page = gm_client.post(START, {"cells": cells})
        assert (page.status_code, "Line 2 opens a quotation mark" in page.text) == (422, True)
        assert "Birch</textarea>" in page.text
    assert "Either choose a file" in gm_client.post(START, {}).text


def test_a_changed_preview_is_not_posted_unseen(gm_client, api):
    address = paste(gm_client, "Name\nAlder\nBirch\n")
    seen = seal(gm_client.get(address))
    api.commission("Alder")
    assert "has changed since the preview" in gm_client.post(address, {"do": "post", "previewed": seen}).text


@pytest.mark.parametrize(
    "sent", [{"skip": "x"}, {"skip": "9" * 30}, {"mend-3-nonsense": "a"}, {"mend-3-name": "\0"}]
)
def test_a_malformed_mend_is_refused(gm_client, sent):
    assert gm_client.post(paste(gm_client, UNTIDY), sent).status_code == 422


def test_only_this_campaigns_gm_reaches_an_import(
    gm, gm_client, player_client, player_api, importer, campaign
):
    number = importer.upload(UNTIDY)["id"]
    Campaign.objects.create(slug="other", name="Other", date=campaign.date).memberships.create(
        user=gm, role=Role.GM
    )
    for tail in ("", "progress/", "rows/3/", "discard/"):
        assert player_client.post(f"{START}{number}/{tail}").status_code == 403
        assert signed_in(gm).post(f"/c/other/import/{number}/{tail}").status_code == 404
    assert player_client.get(START).status_code == 403
    for method, tail in [
        ("get", ""),
        ("patch", ""),
        ("delete", ""),
        ("get", "/rows"),
        ("patch", "/rows"),
        ("post", "/post"),
    ]:
        assert player_api.send(method, f"imports/{number}{tail}").status_code == 403
    assert type(importer)(player_api).send(UNTIDY).status_code == 403
    gm_client.post(f"{START}{number}/discard/")
    assert importer.api.get("imports")["count"] == 0


def test_an_import_with_no_ledger_entry_can_be_read_and_undone(gm_client, importer):
    record = importer.bring("Name,Status\nAlder,building\n")["record"]
    for name in ("record", "record-void"):
        assert "Import of fleet.csv" in gm_client.get(reverse(name, args=["reach", record])).text
    importer.api.void(record)
    assert "Import of fleet.csv" in gm_client.get("/c/reach/log/").text
    assert importer.fleet() == {}
