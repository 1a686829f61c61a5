import json
from contextlib import contextmanager

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from events.battles.cells import COLUMNS
from ships.models import Entry

quick = settings(max_examples=25, suppress_health_check=list(HealthCheck))

WORDS = ["killed", "x", "17%", "443", "Nobody", "Tovan Rell", "Ines", "LT", "grade", "xo", "7", "0", "9" * 99]
CELLS = st.dictionaries(
    st.sampled_from(COLUMNS), st.sampled_from(WORDS) | st.text(st.characters(categories="LNPS"), max_size=8)
)
SUCCESSORS = st.fixed_dictionaries(
    {},
    optional={
        "method": st.sampled_from(["roll", "grade"]),
        "executive": st.booleans(),
        "skill": st.integers(1, 95),
        "name": st.sampled_from(["Amara Osei", "Ines Okoro", "None"]),
    },
).map(lambda who: who | {"rank": "LT"} if "name" in who else who)
PARTS = st.builds(
    lambda side, losses, outcome: {"side": side, **losses, **outcome},
    st.sampled_from(["", "Blue", "-"]),
    st.fixed_dictionaries({"casualties": st.integers(0, 442)})
    | st.fixed_dictionaries({"casualty_percent": st.integers(0, 100)}),
    st.fixed_dictionaries({"destroyed": st.booleans(), "fate": st.sampled_from([None, "killed"])})
    | st.fixed_dictionaries({"fate": st.sampled_from(["killed", "incapacitated"]), "successor": SUCCESSORS}),
)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@quick
@given(cells=CELLS, fallen=st.booleans())
def test_any_cells_are_posted_or_else_kept_with_their_row_marked(api, gm_client, halcyon, cells, fallen):
    cells = cells | {"fate": "killed", "destroyed": ""} if fallen else cells
    with rolled_back():
        draft = api.post("battle-drafts")["id"]
        sent = {"action": "post", "edits": json.dumps({"ships": [{"ship": halcyon, **cells}]})}
        reply = gm_client.post(f"/c/reach/battles/drafts/{draft}/sync/", sent)
        assert Entry.objects.filter(kind="battle").exists() == (reply.status_code == 302)
        if reply.status_code != 302:
            assert 'class="marked"' in reply.text
            (row,) = api.get(f"battle-drafts/{draft}")["ships"]
            assert row["cells"] == {column: text for column, text in cells.items() if text}


@quick
@given(part=PARTS)
def test_any_battle_comes_through_the_grid_unchanged(api, halcyon, part):
    with rolled_back():
        record = api.post("battles", ships=[{"ship": halcyon, **part}])["record"]
        draft = f"battle-drafts/{api.post(f'battles/{record}/amend')['id']}"
        api.patch(draft, title="Renamed", reason="Wrong title")
        api.post(f"{draft}/preview")
        api.post(f"{draft}/post")
        before, after = Entry.objects.filter(kind="battle").values("inputs", "facts", "dice", "command")
        assert after == before
