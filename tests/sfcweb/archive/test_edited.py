"""Seeded damage, and edits that are sealed again so that they reach every check."""

import copy
import html
import os
import random
import re
from collections import deque

import pytest
from django.db import transaction
from django.urls import resolve

from campaigns.models import Faction
from rulebook.refusal import Refusal
from sfcweb.archive.tables import tables, target
from sfcweb.demo import build_demo
from ships.ledger.verify import verify
from tests.archives import archive_of, load, pack, unpack
from tests.support import Api, signed_in

EDITS = int(os.environ.get("SFC_TEST_ARCHIVE_EDITS", "30"))
SEED = int(os.environ.get("SFC_TEST_ARCHIVE_SEED", "1"))
GONE = object()
ODD = [
    GONE,
    None,
    True,
    "",
    "x",
    "\0",
    "\ud800",
    "x" * 300,
    -1,
    0,
    1.5,
    2**31,
    2**70,
    [],
    [[]],
    {},
    {"id": 10**6},
]
NUMBERS = [0, 1, 2, 3, 95, 100, 29_999, 10**9]
DAYS = ["1900-01-01", "2370-02-28", "3999-12-31", "0001-01-01", "9999-12-31"]


@pytest.fixture
def demo(gm):
    demo = build_demo(gm=gm, ships=10, years=3)
    api = Api(gm, demo.slug)
    ships = [{"ship": each["id"], "casualties": 3} for each in api.get("ships", status="active")["items"]]
    api.post("battle-drafts", title="Soon", ships=ships[:2])
    return demo


def places(value):
    """Every container and key in some JSON."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def edit(chance, header, rows):
    """Change one value, mostly to one that could pass for right. Returns the row, and what was done."""
    table = chance.choice([name for name in rows if rows[name]] + ["ships.entry"] * 4 + ["header"])
    among = header["factions"] if table == "header" else rows[table]
    row = chance.choice(among)
    holder, key = chance.choice(list(places(row)))
    alike = [other[name] for each in among for other, name in places(each) if name == key]
    was = holder[key]
    near = {bool: [not was], int: NUMBERS, type(None): NUMBERS + DAYS}.get(type(was), DAYS)
    value = chance.choice(chance.choice([ODD, near, [each for each in alike if each != was] or near]))
    if value is GONE and holder is not row:
        del holder[key]
    else:
        holder[key] = None if value is GONE else copy.deepcopy(value)
    return row, f"{table}[{among.index(row)}] {key}: {was!r:.60} to {value!r:.60}"


def visit(client, campaign, first):
    """Follow links until every kind of page has been seen once. The client raises at any fault."""
    root = f"/c/{campaign.slug}/"
    waiting, seen = deque([*(root + path for path in first), root]), {"archive", "verify"}
    while waiting:
        response = client.get(waiting.popleft())
        assert response.status_code < 500
        if "html" in response["Content-Type"]:
            for link in re.findall(f'href="({root}[^"#]*)', response.text):
                if (name := resolve(link.split("?")[0]).url_name) not in seen:
                    seen.add(name)
                    waiting.append(html.unescape(link))


def pages_of(row, campaign):
    for name, own in (("ship", campaign.ships), ("record", campaign.records), ("turn", campaign.turns)):
        if row.get(name):
            yield f"{name}s/{own.order_by('pk')[row[name] - 1].pk}/"


def strays(campaign):
    """The foreign keys that lead out of the campaign."""
    by_model = {table.model: table for table in tables().values()}
    return [
        (table.name, name)
        for table in tables().values()
        for name, column in table.columns.items()
        if (other := by_model.get(target(column)))
        and table.rows(campaign)
        .filter(**{f"{name}__isnull": False})
        .exclude(**{f"{name}__in": other.rows(campaign)})
        .exists()
    ]


def counts():
    return [model.objects.count() for model in (Faction, *(table.model for table in tables().values()))]


def play_on(api, campaign):
    for ship in campaign.ships.values_list("pk", flat=True)[:2]:
        assert api.send("post", "events", {"ship": ship, "fate": "killed", "successor": {}}).status_code < 500
    last = campaign.records.filter(kind="battle").last()
    assert api.send("post", f"records/{last and last.pk}/void", {"reason": "No"}).status_code < 500


def test_an_edited_archive_is_refused_whole_or_works_and_keeps_to_itself(gm, demo):
    archive, before, chance = archive_of(demo), counts(), random.Random(SEED)
    client, accepted = signed_in(gm), 0
    for _ in range(EDITS):
        header, rows = unpack(archive)
        row, what = edit(chance, header, rows)
        print(what)
        with transaction.atomic():
            try:
                campaign = load(pack(header, rows), gm)
            except Refusal:
                assert counts() == before
                continue
            accepted += 1
            assert (strays(campaign), verify(campaign)) == ([], [])
            visit(client, campaign, pages_of(row, campaign))
            play_on(Api(gm, campaign.slug), campaign)
            assert archive_of(demo) == archive
            transaction.set_rollback(True)
    assert 0 < accepted < EDITS


def test_no_damage_to_the_bytes_goes_unnoticed(api, campaign):
    api.post("events", ship=api.commission())
    archive, chance = archive_of(campaign), random.Random(SEED)
    for _ in range(60):
        damaged = bytearray(archive)
        at = chance.randrange(len(archive))
        damaged[at : at + chance.choice([1, 1, 50, len(archive)])] = chance.randbytes(chance.randrange(3))
        try:
            copy = load(bytes(damaged))
        except Refusal:
            continue
        # Only gzip's own time and system bytes are outside its checksum.
        assert unpack(bytes(damaged)) == unpack(archive)
        assert verify(copy) == []
