import gzip
import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.forms.models import model_to_dict

import sfcweb
from campaigns.models import Campaign, CrewEra, Faction, User
from events.sharing.services import set_webhook
from rulebook.starfleet.ranks import Rank
from sfcweb.archive.tables import holds_ids, tables, target
from sfcweb.demo import build_demo
from ships.ledger.verify import verify
from ships.models import Officer, Ship
from tests.archives import archive_of, load, pack, unpack
from tests.discord import ADDRESS, TOKEN
from tests.support import Api

AWKWARD = ["T'Pol", "Libuše", 'R&D "Ōkami"', "=1+1", "🚀 \\u0000"]


def told(api):
    """Every ship and ledger, less the ids."""

    def plain(row):
        return {name: value for name, value in row.items() if not re.search("(^|_)id$|^ship$|^record$", name)}

    ships = api.get("ships", limit=1000)["items"]
    return [(plain(ship), list(map(plain, api.ledger(ship["id"])))) for ship in ships]


def stored(campaign):
    """Every value that is not an id, straight from the database."""
    return {
        name: list(table.rows(campaign).values(*columns))
        for name, table in tables().items()
        if (
            columns := {key for key, each in table.columns.items() if not (target(each) or holds_ids(each))}
            - {"slug", "published"}
        )
    }


def test_the_demo_comes_back_whole_and_can_be_played_on(gm):
    demo = build_demo(gm=gm, ships=20, years=6)
    first = archive_of(demo)
    copy = load(first, gm)
    api = Api(gm, copy.slug)
    assert copy.slug == "demo-2"
    assert stored(copy) == stored(demo)
    assert told(api) == told(Api(gm, "demo"))
    (header, before), (again, after) = unpack(first), unpack(archive_of(copy))
    del before["campaigns.campaign"], after["campaigns.campaign"]
    assert (again, after) == (header, before)

    for each in (demo, copy):
        own = Api(gm, each.slug)
        battle = each.records.filter(kind="battle", state="live").latest("pk")
        own.post(f"records/{battle.pk}/amend", reason="Renamed", title="Another name")
        own.void(each.records.filter(kind="wargame", state="live").earliest("pk").pk)
    assert told(api) == told(Api(gm, "demo"))
    assert verify(copy) == []


def test_a_campaign_goes_to_another_installation_on_sqlite_and_back(gm, tmp_path):
    """Between the two databases, when the tests run on PostgreSQL."""
    demo = build_demo(gm=gm, ships=12, years=4)
    for name in AWKWARD:
        Api(gm, "demo").commission(name, story=name)
    sent, returned = tmp_path / "sent.sfcweb", tmp_path / "returned.sfcweb"
    sent.write_bytes(archive_of(demo))
    commands = [["migrate"], ["import_campaign", sent], ["verify"], ["export_campaign", "demo", returned]]
    for command in commands:
        subprocess.run(
            [sys.executable, Path(sfcweb.__file__).parents[1] / "manage.py", *command],
            env={"SFC_DATA_DIR": str(tmp_path), "PYTHONUTF8": "1"},
            check=True,
        )
    assert list(tmp_path.glob("*.sqlite3"))
    back = load(returned.read_bytes(), gm)
    assert stored(back) == stored(demo)
    assert told(Api(gm, back.slug)) == told(Api(gm, "demo"))
    assert verify(back) == []


def test_awkward_names_losses_acting_captains_and_zeros_survive_three_trips(api, gm, campaign):
    ships = [api.commission(name, registry=name, story=name, notes=name) for name in AWKWARD]
    acting = {"fate": "incapacitated", "successor": {"name": "Ōta", "rank": "LT"}}
    api.post("battles", ships=[{"ship": ships[0], "destroyed": True}, {"ship": ships[1], **acting}])
    api.post("battles", ships=[{"ship": ships[2], "casualties": 442}])
    api.void(api.void(api.post("events", ship=ships[3])["record"]))
    copy = campaign
    for _ in range(3):
        copy = load(archive_of(copy), gm)
    assert told(Api(gm, copy.slug)) == told(api)
    assert [each["name"] for each in Api(gm, copy.slug).get("ships", q="libuse")["items"]] == ["Libuše"]


def test_drafts_keep_their_dice_their_successors_and_their_mistakes(api, gm, campaign):
    ship = api.commission()
    officer = Officer.new(campaign, ship, "Ōta", Rank.CDR, position=1)
    officer.save()
    typed = {"date": "soon", "link": "the wiki", "ships": [{"ship": ship, "casualties": "lots"}]}
    api.post("battle-drafts", **typed)
    turn = api.post("turns")["id"]
    api.post(f"turns/{turn}/rows", ships=[ship])
    api.patch(f"turns/{turn}/rows/1", dice=[4, 2])
    api.patch(f"turns/{turn}/rows/1", fate="killed", successor={"id": officer.pk})

    copy = load(archive_of(campaign), gm)
    battle = copy.battle_drafts.get()
    assert (battle.date, battle.link, battle.rows.get().cells) == ("soon", "the wiki", {"casualties": "lots"})
    own = Api(gm, copy.slug)
    own.post(f"turns/{copy.turns.get().pk}/publish")
    assert own.ledger(copy.ships.get().pk)[-1]["roll"] == 42
    assert copy.ships.get().commander == copy.officers.get(name="Ōta")
    assert campaign.ships.get().commander.name == "Captain of USS Halcyon"


def test_no_account_or_credential_is_carried_and_the_copy_is_private(api, viewer, campaign, player):
    Ship.objects.get(pk=api.commission(hidden=True)).players.add(player)
    campaign.officers.update(player=player)
    Campaign.objects.update(published=True)
    set_webhook(viewer, ADDRESS)
    archive = archive_of(campaign)
    text = gzip.decompress(archive).decode()
    assert [
        each for each in (TOKEN, player.password, '"player"', viewer.user.tokens.get().digest) if each in text
    ] == []
    copy = load(archive)
    assert (copy.published, copy.memberships.count(), copy.officers.get().player) == (False, 0, None)
    assert (copy.ships.get().hidden, copy.ships.get().players.count()) == (True, 0)


@pytest.fixture
def klingon(db):
    faction = Faction.objects.create(name="Klingon")
    faction.crew_eras.create(name="Always", roll="10 + 1d4")
    return faction


def test_identical_factions_are_reused(api, campaign, klingon):
    api.commission(faction=klingon.pk)
    assert load(archive_of(campaign)).ships.get().faction == klingon
    assert Faction.objects.count() == 2


def test_a_faction_that_differs_comes_in_once_as_a_copy(api, campaign, klingon):
    api.commission(faction=klingon.pk)
    archive = archive_of(campaign)
    klingon.crew_eras.update(roll="80 + 1d4")
    first, second = (load(archive).ships.get().faction for _ in range(2))
    assert (first, first.name) == (second, "Klingon (imported)")
    assert (first.crew_eras.get().roll, klingon.crew_eras.get().roll) == ("10 + 1d4", "80 + 1d4")
    assert not first.command_eras.exists()


def test_ships_keep_the_starfleet_tables_that_they_had_or_borrowed(api, gm, campaign):
    starfleet = Faction.objects.get(standard=True)
    starfleet.crew_eras.update(roll="20 + 1d2")
    for name, faction in (("A", None), ("B", Faction.objects.create(name="Vulcan").pk)):
        api.post(
            "ships",
            name=name,
            complement=10,
            commissioned="2370-01-01",
            faction=faction,
            ground=True,
            dice=[1],
        )
    archive = archive_of(campaign)
    CrewEra.objects.update(roll="80 + 1d2")
    copy = load(archive, gm)
    own = Api(gm, copy.slug)
    for ship in copy.ships.all():
        own.post(
            f"records/{ship.entries.get().record_id}/amend",
            reason="More",
            ships=[{"ship": ship.pk, "complement": 20}],
        )
        own.post("battles", ships=[{"ship": ship.pk, "casualties": 20}])
        own.post("replacements", ship=ship.pk, dice=[2])
    assert [(each["faction"], each["crew_skill"]) for each in own.get("ships")["items"]] == [
        ("Starfleet (imported)", 22),
        ("Vulcan (imported)", 22),
    ]


def test_every_cell_of_a_table_stays_where_it_was_put(api, campaign, klingon):
    cells = [
        {
            "name": "Old",
            "start": None,
            "end": 2300,
            "lt": "1 + 1d2",
            "lcdr": "2 + 1d3",
            "cdr": "3 + 1d4",
            "capt": "4 + 1d5",
        },
        {
            "name": "New",
            "start": 2300,
            "end": None,
            "lt": "5 + 1d6",
            "lcdr": "6 + 1d7",
            "cdr": "7 + 1d8",
            "capt": "8 + 1d9",
        },
    ]
    for row in cells:
        klingon.command_eras.create(**row)
    api.commission(faction=klingon.pk)
    archive = archive_of(campaign)
    Faction.objects.filter(pk=klingon.pk).update(name="Renamed")
    faction = load(archive).ships.get().faction
    assert (faction.name, [model_to_dict(row, cells[0]) for row in faction.command_eras.all()]) == (
        "Klingon",
        cells,
    )


def test_an_archive_from_before_a_column_was_added_loads(api, campaign):
    api.commission(notes="Gone")
    header, rows = unpack(archive_of(campaign))
    del rows["ships.ship"][0]["notes"], rows["campaigns.campaign"][0]["penalties"]
    copy = load(pack(header, rows))
    assert (copy.ships.get().notes, copy.penalties[0]) == ("", [10, 5])


def test_a_version_one_archive_still_loads(gm):
    archive = (Path(__file__).parent / "version-1.sfcweb").read_bytes()
    _, rows = unpack(archive)
    copy = load(archive, gm)
    assert list(copy.ships.order_by("pk").values_list("name", "crew")) == [
        (ship["name"], ship["crew"]) for ship in rows["ships.ship"]
    ]


def test_the_commands_save_and_load(api, player, tmp_path):
    api.commission()
    admin, file, out = User.objects.create_superuser("admin"), tmp_path / "reach.sfcweb", io.StringIO()
    call_command("export_campaign", "reach", file, stdout=out)
    call_command("import_campaign", file, stdout=out)
    call_command("import_campaign", file, gm="player", stdout=out)
    assert admin.memberships.get().campaign.slug == "reach-2"
    assert player.memberships.get(role="gm").campaign.slug == "reach-3"
    for arguments, message in [
        (("export_campaign", "nowhere", file), "no campaign"),
        (("export_campaign", "reach", tmp_path), "Cannot write"),
        (("import_campaign", tmp_path / "absent"), "Cannot read"),
        (("import_campaign", __file__), "not an SFC Web"),
        (("import_campaign", file, "--gm", "nobody"), "no account"),
    ]:
        with pytest.raises(CommandError, match=message):
            call_command(*arguments)
