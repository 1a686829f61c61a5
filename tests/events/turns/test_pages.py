import re

from events.turns.models import Row, TableEvent, Turn

HTMX = {"HX-Request": "true"}


def test_a_double_click_starts_one_turn(gm_client):
    sent = {"title": "Spring", "date": "2371-07-01", "key": "k"}
    first, second = (gm_client.post("/c/reach/turns/new/", sent) for _ in range(2))
    assert first.url == second.url == f"/c/reach/turns/{Turn.objects.get().pk}/"


def test_a_refused_draw_keeps_what_was_typed(api, gm_client, draft, ship):
    api.post("event-table/starter")
    response = gm_client.post(f"{draft.page}draw/", {"count": "7", "q": "halc"})
    assert response.status_code == 422
    assert "1 ship can be drawn" in response.text
    assert 'value="halc"' in response.text


def test_bad_values_give_a_message(gm_client, draft, ship):
    draft.add(ship)
    for path, sent in (
        ("draw/", {"count": "9" * 30}),
        ("draw/", {"count": "1", "faction": "x", "q": "\0"}),
        ("assign/", {"ships": ship, "title": "a\0b"}),
        ("assign/", {"ships": "9" * 30}),
        ("reassign/", {"modifier": "201"}),
        ("rows/1/edit/", {"ship_1": ship, "dice": "six"}),
        ("preview/", {"previewed": "\0"}),
    ):
        assert gm_client.post(draft.page + path, sent).status_code == 422, path
    assert gm_client.get(f"{draft.page}rows/{'9' * 30}/").status_code == 404
    assert gm_client.get(draft.page, {"q": "\0"}).status_code == 409


def test_changing_the_filtered_rows_leaves_the_rest(gm_client, draft, ship):
    draft.add(ship, title="Survey", level="extreme")
    draft.add(ship, title="Escort")
    gm_client.post(f"{draft.page}reassign/?q=survey", {"title": "", "level": "", "icon": "", "modifier": "5"})
    assert [(row["title"], row["target"]) for row in draft.rows()] == [("Survey", 20), ("Escort", 62)]


def test_the_editor_comes_back_with_a_new_successor_as_saved(gm_client, draft, ship):
    address = f"{draft.page}rows/{draft.add(ship, dice=[9, 7])}/edit/"
    sent = {"ship_1": ship, "level": "routine", "casualties": "17%", "fate": "killed", "successor": "new"}
    saved = gm_client.post(address, sent | {"successor_name": "Rell", "successor_rank": "LCDR"}, headers=HTMX)
    assert "75 casualties" in saved.text
    editor = gm_client.get(address, headers=HTMX).text
    for kept in ('value="17%"', 'value="new" selected', 'value="Rell"', 'value="LCDR" selected'):
        assert kept in editor


def test_a_ships_other_rows_are_told_to_refresh(gm_client, api, draft, ship):
    for each in (ship, api.commission("USS Other"), ship):
        draft.add(each)
    response = gm_client.post(f"{draft.page}rows/1/", {"do": "roll"}, headers=HTMX)
    assert re.findall(r"row-\d", response["HX-Trigger"]) == ["row-3"]


def test_the_table_is_saved_without_its_cleared_lines(gm_client):
    lines = [("Storm", "extreme", "-5", "3"), ("", "routine", "", ""), ("<b>Patrol</b>", "simple", "", "1")]
    sent = {"form-TOTAL_FORMS": 3, "form-INITIAL_FORMS": 0} | {
        f"form-{n}-{name}": value
        for n, line in enumerate(lines)
        for name, value in zip(("title", "level", "modifier", "weight"), line, strict=True)
    }
    page = gm_client.post("/c/reach/turns/table/", sent, follow=True).text
    assert list(TableEvent.objects.values_list("level", "modifier")) == [("extreme", -5), ("simple", 0)]
    assert "75%" in page
    assert "<b>Patrol" not in page
    assert gm_client.post("/c/reach/turns/table/", sent | {"form-0-weight": "-1"}).status_code == 422


def test_a_player_can_reach_none_of_a_drafts_pages(player_client, draft, own_ship):
    draft.hand(draft.add(own_ship))
    turn = (
        "edit",
        "discard",
        "assign",
        "draw",
        "reassign",
        "rows",
        "rows/1",
        "rows/1/edit",
        "preview",
        "undo",
    )
    for path in (*(f"{draft.id}/{each}" for each in turn), "new", "table", "table/starter"):
        assert player_client.post(f"/c/reach/turns/{path}/", {"do": "roll"}).status_code == 403, path
    page = player_client.get(f"/c/reach/turns/rolls/{Row.objects.get().pk}/").text
    assert "USS Kestrel" in page
    assert "Spring patrols" not in page


def test_a_record_leads_to_its_turn_with_the_readers_ship_first(player_client, draft, ship, own_ship):
    draft.add(ship, dice=[1, 2])
    draft.edit(draft.add(own_ship, dice=[1, 2]), story="*Home* <script>")
    page = player_client.get(f"/c/reach/records/{draft.publish()}/turn/", follow=True).text
    assert page.index("USS Kestrel") < page.index("USS Halcyon")
    assert "<em>Home</em> &lt;script&gt;" in page


def test_discarding_a_draft_takes_back_its_handed_rows(gm_client, player_api, draft, own_ship):
    draft.hand(draft.add(own_ship))
    assert gm_client.post(f"{draft.page}discard/").url == "/c/reach/turns/"
    assert player_api.get("handed-rolls")["count"] == 0
