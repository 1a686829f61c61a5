"""A campaign whose ships came from a spreadsheet."""

import pytest

from rulebook.refusal import Refusal
from tests.archives import archive_of, load, pack, unpack
from tests.importing import Importer
from tests.support import Api

HEADER = "Name,Registry,Class,Task force,Commissioned\n"


@pytest.fixture
def archive(api, campaign):
    """Its second import changes the class and task force of one ship, and the plans of another."""
    importer = Importer(api)
    importer.bring(HEADER + "Tern,NCC-1,Scout,,2360-01-01\nWren,NCC-2,Scout,,2380-01-01")
    importer.bring(HEADER + "Tern,NCC-1,Frigate,Home,2360-01-01\nWren,NCC-2,Scout,,2381-01-01")
    return archive_of(campaign)


def test_an_import_can_be_undone_in_the_copy_alone(archive, gm, campaign):
    copy = load(archive, gm)
    Api(gm, copy.slug).void(copy.records.filter(kind="import").latest("pk").pk)
    third = load(archive_of(copy))
    assert [
        each.ships.values_list("ship_class", "task_force__name").get(name="Tern")
        for each in (campaign, copy, third)
    ] == [("Frigate", "Home"), ("Scout", None), ("Scout", None)]
    assert third.ships.get(name="Wren").commissioned.year == 2380


@pytest.mark.parametrize(
    "change",
    [
        {"edits": {"id": [1, 2]}},
        {"edits": {"task_force_id": [1, None]}},
        {"edits": {"name": ["", "Tern"]}},
        {"edits": {"link": ["javascript:alert(1)", ""]}},
        {"edits": {"planned": [True]}},
        {"edits": []},
        {"said": {"name": 7}},
    ],
    ids=str,
)
def test_what_undoing_would_write_is_checked(archive, change):
    header, rows = unpack(archive)
    rows["importing.trace"][-1] |= change
    with pytest.raises(Refusal, match=r"importing\.trace"):
        load(pack(header, rows))


def test_the_copy_knows_a_renamed_ship_by_the_name_that_she_was_imported_under(api, archive, campaign, gm):
    api.patch(f"ships/{Importer(api).fleet()['Tern']['id']}", name="Petrel", registry="NCC-9")
    copy = Importer(Api(gm, load(archive_of(campaign), gm).slug))
    assert [row["verdict"] for row in copy.rows("Name,Registry\nTern,NCC-1")] == ["unchanged"]
