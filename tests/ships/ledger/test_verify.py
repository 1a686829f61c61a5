import pytest
from django.core.management import CommandError, call_command
from django.db import connection


@pytest.fixture
def ship(api):
    ship = api.commission(date="2364-01-01")
    api.post("battles", date="2367-01-01", ships=[{"ship": ship, "casualties": 42}])
    return ship


def tamper(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        assert cursor.rowcount


def test_sound_ledgers_pass_even_with_januaries_unrecorded(api, ship, capsys):
    api.post("calendar", date="2390-01-01")
    call_command("verify")
    assert "reach: 1 ship, 0 differences" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("UPDATE ships_ship SET crew = 80", "crew 80, where the facts give 67"),
        (
            "UPDATE ships_entry SET aboard = 1 WHERE kind = 'battle'",
            "1 Jan 2367 has aboard 1, where the facts give 400",
        ),
        ("DELETE FROM ships_entry WHERE date = '2368-01-01'", "January gain of 2368 is missing"),
        ("DELETE FROM ships_entry WHERE date = '2370-01-01'", "crew 67, where the facts give 66"),
        ("UPDATE ships_entry SET date = '2369-01-01' WHERE date = '2368-01-01'", "1 Jan 2369 is not due"),
        (
            "UPDATE ships_entry SET state = 'voided' WHERE kind = 'battle'",
            "is voided, but should be live",
        ),
        ("UPDATE ships_entry SET state = 'voided' WHERE date = '2368-01-01'", "1 Jan 2368 is voided"),
        (
            "UPDATE ships_ship SET first_entry = '2365-01-01'",
            "first entry 2365-01-01, where the facts give 2364",
        ),
        ("UPDATE ships_ship SET commander_key = 'zed'", "sorted under another commander"),
        ("UPDATE ships_officer SET dead = true", "dead True, where the facts give False"),
    ],
)
def test_a_row_altered_in_sql_is_named_and_rebuilt(api, ship, capsys, statement, named):
    sound = api.ship(ship)
    tamper(statement)
    with pytest.raises(CommandError, match="found"):
        call_command("verify")
    assert named in capsys.readouterr().out
    call_command("verify", "reach", "--rebuild")
    call_command("verify")
    assert api.ship(ship) == sound


@pytest.mark.parametrize("facts", ['{"casualties": 999}', '{"gain": "none"}'])
def test_facts_that_do_not_fold_cannot_be_rebuilt(api, ship, capsys, facts):
    api.commission("USS Sound")
    tamper(f"UPDATE ships_entry SET facts = '{facts}' WHERE kind = 'battle'")
    with pytest.raises(CommandError, match="1 difference"):
        call_command("verify", "--rebuild")
    assert "does not fold" in capsys.readouterr().out


def test_the_gm_s_button(gm_client, ship):
    tamper("UPDATE ships_ship SET crew = 80")
    assert "crew 80" in gm_client.post("/c/reach/verify/").text
    gm_client.post("/c/reach/verify/", {"rebuild": ""})
    assert "Every figure agrees" in gm_client.post("/c/reach/verify/").text
