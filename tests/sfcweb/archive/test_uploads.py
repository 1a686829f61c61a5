import gzip
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns.models import Campaign, CrewEra, Faction, User
from rulebook.refusal import Refusal
from sfcweb.archive import importing
from sfcweb.archive.reading import Limits
from ships.models import Entry
from tests.archives import archive_of, load, pack, unpack
from tests.support import Api, signed_in

PAGE = "/campaigns/import/"


@pytest.fixture
def archive(api, campaign):
    """Records and entries: 1 her opening balance, 2 an Event, which record 3 voids."""
    api.void(api.post("events", ship=api.commission(), dice=[4, 2])["record"])
    return archive_of(campaign)


def upload(client, content, address=PAGE, **fields):
    return client.post(address, {"file": SimpleUploadedFile("a.sfcweb", content), **fields})


def test_only_a_gm_may_download(api, player_api, gm_client, player_client, archive):
    response = gm_client.get("/c/reach/archive/")
    assert response["Content-Disposition"] == 'attachment; filename="reach-2371-06-01.sfcweb"'
    assert response.getvalue() == archive
    assert api.send("get", "archive").getvalue() == archive
    assert player_client.get("/c/reach/archive/").status_code == 403
    assert player_api.send("get", "archive").status_code == 403


def test_a_double_click_imports_once_and_makes_the_sender_gm(player, player_client, archive):
    assert [upload(player_client, archive, key="k").url for _ in range(2)] == ["/c/reach-2/"] * 2
    assert player.memberships.get(campaign__slug="reach-2").role == "gm"
    assert upload(Client(), archive).url.startswith("/accounts/login/")


def test_an_archive_that_was_unpacked_and_packed_again_loads(archive):
    assert load(gzip.compress(gzip.decompress(archive))).ships.get().name == "USS Halcyon"


def test_only_an_admins_import_may_add_a_faction(player_api, archive):
    CrewEra.objects.update(roll="1 + 1d2")
    assert "ask a site admin" in upload(player_api.client, archive, "/api/v1/archives").json()["detail"]
    admin = Api(User.objects.create_superuser("admin"), "")
    assert upload(admin.client, archive, "/api/v1/archives").json() == {
        "slug": "reach-2",
        "name": "The Reach",
        "factions": ["Starfleet (imported)"],
    }


def with_header(archive, **changes):
    header, rest = gzip.decompress(archive).split(b"\n", 1)
    return gzip.compress(json.dumps(json.loads(header) | changes).encode() + b"\n" + rest)


def retyped(old, new):
    return lambda archive: gzip.compress(gzip.decompress(archive).replace(old, new))


FILES = {
    "an edited row": (retyped(b"USS Halcyon", b"USS Halfway"), "has been edited"),
    "an edited header": (retyped(b"ships.taskforce", b"ships.taskfarce"), "has been edited"),
    "no seal": (
        lambda archive: gzip.compress(gzip.decompress(archive).rpartition(b'{"sha')[0]),
        "ends early",
    ),
    "unpacked": (gzip.decompress, "as it was saved"),
    "empty": (lambda _: b"", "empty"),
    "text": (lambda _: b"name,registry\n", "not an SFC Web campaign archive"),
    "other gzip": (lambda _: gzip.compress(b"[" * 100_000), "not an SFC Web campaign archive"),
    "cut short": (lambda archive: archive[:-20], "ends early"),
    "checksum": (lambda archive: archive[:-8] + bytes(4) + archive[-4:], "cannot be unpacked"),
    "spare rows": (lambda archive: archive + gzip.compress(b"[]\n"), "more rows than it says"),
    "newer": (lambda archive: with_header(archive, version=2, sections=7), "newer SFC Web"),
    "no sections": (lambda archive: with_header(archive, sections=[]), "damaged"),
    "one huge line": (lambda _: gzip.compress(bytes(9_000_000)), "8 MB in one row"),
}


@pytest.mark.parametrize(("spoil", "message"), FILES.values(), ids=FILES)
def test_a_bad_file_gets_a_message(gm_client, archive, spoil, message):
    response = upload(gm_client, spoil(archive))
    assert (response.status_code, message in response.text, Campaign.objects.count()) == (422, True, 1)


@pytest.mark.parametrize(
    "limits", [Limits(100, 10**9, 10**9), Limits(10**9, 100, 10**9), Limits(10**9, 10**9, 5)], ids=str
)
def test_an_upload_has_limits(gm_client, archive, monkeypatch, limits):
    monkeypatch.setattr(importing, "UPLOAD", limits)
    assert "over the limit" in upload(gm_client, archive).text


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("campaigns.campaign/0/slug", "a/b", "slug"),
        ("campaigns.campaign/0/penalties", [[0, 5]], "penalties"),
        ("campaigns.campaign/0/penalties", [["10", 5]], "penalties"),
        ("campaigns.campaign/0/systems", {"bridge": 1}, "systems"),
        ("campaigns.campaign/0/date", "2300-01-01", "after the calendar"),
        ("campaigns.campaign/0/mood", "grim", "newer SFC Web"),
        ("ships.ship/0/link", "javascript:alert(1)", "link"),
        ("ships.ship/0/name", "a\0b", "name"),
        ("ships.ship/0/name", "\ud800", "JSON"),
        ("ships.ship/0/name", "x" * 101, "name"),
        ("ships.ship/0/campaign", 2, "not in the archive"),
        ("ships.ship/0/crew", 95, "where the facts give 62"),
        ("ships.ship/0/crew", 96, "impossible row"),
        ("ships.officer/0/skill", 5, "where the facts give"),
        ("ships.entry/0/facts/handover/officer", 2, "not in the archive"),
        ("ships.entry/0/inputs/captain/id", "1", "not a whole number"),
        ("ships.entry/0/facts/start/aboard", -1, "impossible"),
        ("ships.entry/0/facts/casualties", float("nan"), "out of range"),
        ("ships.entry/1/facts/test/roll", 1, "impossible"),
        ("ships.entry/1/dice", None, "cannot be read"),
        ("ships.entry/1/inputs/level", "easy", "level"),
        ("ships.entry/1/rank", 99, "rank"),
        ("ships.entry/1/position", 3, "lacks some of its entries"),
        ("ships.record/0/sequence", 2**31 - 1, "sequence"),
        ("ships.record/0/original", 1, "follow its original"),
        ("ships.record/1/state", "replaced", "current version"),
        ("ships.record/2/voids", 3, "earlier record"),
        ("ships.shift/0/after/status", "sunk", "shift.after"),
        ("ships.shift/0/before", {"crew": []}, "shift.before"),
        ("factions/0/crew/0/rolls", ["lots"], "crew table"),
        ("factions/0/crew/0/start", 5, "gap"),
    ],
    ids=lambda each: ascii(each)[:40],
)
def test_a_bad_value_is_named_and_nothing_is_kept(archive, path, value, message):
    header, rows = unpack(archive)
    header["factions"].append({"name": "Klingon", "crew": [], "command": []})
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("/"))
    place = rows | header
    for step in steps:
        place = place[step]
    place[last] = value
    with pytest.raises(Refusal, match=message):
        load(pack(header, rows))
    assert (Campaign.objects.count(), Faction.objects.count(), Entry.objects.count()) == (1, 1, 2)


def test_an_archive_cannot_bring_accounts_or_members(archive, gm):
    header, rows = unpack(archive)
    rows["campaigns.membership"] = [{"campaign": 1, "user": gm.pk, "role": "gm"}]
    assert "campaigns.membership" in upload(signed_in(gm), pack(header, rows)).text
    assert Campaign.objects.count() == 1


def test_a_browser_downloads_an_archive_and_imports_it(open_page, gm, archive):
    page = open_page(gm, "/c/reach/")
    page.get_by_label("Menu").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the archive").click()
    page.goto("/campaigns/")
    page.get_by_role("link", name="Import an archive").click()
    page.get_by_label("Archive").set_input_files(download.value.path())
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("**/c/reach-2/")
    assert Campaign.objects.get(slug="reach-2").ships.get().name == "USS Halcyon"
