import pytest
from django.db import IntegrityError, connection, transaction

from campaigns import jobs
from ships.history import History
from ships.models import Entry, Ship
from ships.tasks import record_january_gains


def recorded(ship):
    return [
        day.year
        for day in Entry.objects.filter(ship=ship, kind="january")
        .order_by("date")
        .values_list("date", flat=True)
    ]


def told(api, ship):
    return [
        (entry["date"], entry["kind"], entry["crew_skill"], entry["command_skill"])
        for entry in api.ledger(ship)
    ]


@pytest.mark.parametrize("commissioned", ["2368-12-31", "2368-01-01", "2368-02-29"])
def test_the_first_gain_is_on_the_first_of_january_two_years_on(api, commissioned):
    ship = api.commission(date=commissioned)
    assert [entry["date"] for entry in api.ledger(ship) if entry["kind"] == "january"] == ["2370-01-01"]
    assert api.skills(ship, as_of="2369-12-31") == (62, 62)
    assert api.skills(ship, as_of="2370-01-01") == (63, 63)


def test_moving_the_calendar_writes_nothing_yet_every_figure_is_right(api):
    ship = api.commission(crew=93, command=60)
    api.post("calendar", date="2378-01-01")
    assert recorded(ship) == []
    before = told(api, ship)
    assert api.skills(ship) == (95, 64)
    assert api.get("ships")["items"][0]["ship_skill"] == 80
    assert "Crew +1 capped at 95" in api.ledger(ship)[-1]["working"]
    record_january_gains(ship)
    record_january_gains(ship)
    assert recorded(ship) == [2372, 2374, 2376, 2378]
    assert told(api, ship) == before


def test_one_long_jump_gives_the_same_ledger_as_many_short_ones(api):
    watched, unwatched = api.commission(), api.commission()
    for year in range(2372, 2382):
        api.post("calendar", date=f"{year}-06-01")
        record_january_gains(watched)
    assert told(api, watched) == told(api, unwatched)
    assert len(told(api, watched)) == 6


def test_a_write_records_the_gains_and_they_count_first_on_their_day(api):
    ship = api.commission()
    api.post("calendar", date="2372-01-01")
    assert api.post("events", ship=ship, dice=[6, 3])["success"]
    assert recorded(ship) == [2372]


def test_a_lost_ship_gains_nothing_and_can_do_nothing(api):
    lost, other = api.commission("USS Lost"), api.commission()
    api.post("status-changes", ship=lost, status="lost")
    api.post("calendar", date="2381-06-01")
    assert api.skills(lost) == (62, 62)
    assert "USS Lost" in api.refused("wargames", ships=[other, lost])


def test_a_ship_in_dock_or_missing_keeps_gaining(api):
    ship = api.commission()
    api.post("status-changes", ship=ship, status="missing")
    api.post("calendar", date="2374-01-01")
    assert api.skills(ship) == (64, 64)


def test_the_calendar_goes_back_after_a_typing_error(api):
    ship = api.commission()
    shakedown = api.post("shakedowns", ship=ship, date="2371-03-01")["record"]
    api.post("calendar", date="2731-06-01")
    record_january_gains(ship)
    api.post("calendar", date="2373-06-01")
    assert (recorded(ship), api.skills(ship)) == ([2372], (64, 64))
    refusal = api.send("post", "calendar", {"date": "2371-02-28"}).json()
    assert refusal["record"] == shakedown
    assert "1 Mar 2371" in refusal["detail"]
    api.post("calendar", date="2371-03-01")
    assert (recorded(ship), api.skills(ship)) == ([], (63, 63))


@pytest.mark.parametrize("oldest_first", [False, True])
def test_pages_of_a_ledger_cover_pending_and_voided_entries_in_order(api, oldest_first, campaign):
    ship = api.commission(date="2364-01-01")
    api.post("calendar", date="2375-06-01")
    api.void(api.post("shakedowns", ship=ship, date="2375-02-01")["record"])
    api.post("calendar", date="2371-06-01")
    api.post("calendar", date="2378-06-01")
    campaign.refresh_from_db()
    history = History(Ship.objects.get(pk=ship), campaign.date, oldest_first=oldest_first)
    years = [account.entry.date.year for start in range(0, 12, 2) for account in history[start : start + 2]]
    assert years == sorted([*range(2364, 2379, 2), 2375], reverse=not oldest_first)
    assert history.count() == 9


def test_viewing_a_ship_queues_the_job(transactional_db, api, player_client):
    ship = api.commission()
    api.post("calendar", date="2374-01-01")
    assert player_client.get(f"/c/reach/ships/{ship}/").text.count("Second January") == 2
    jobs.drain()
    assert recorded(ship) == [2372, 2374]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE ships_entry SET date = '2368-01-01' WHERE kind = 'january'",
        "UPDATE ships_entry SET crew = 96",
        "UPDATE ships_ship SET command = 0",
        "UPDATE ships_ship SET aboard = complement + 1",
    ],
)
def test_the_database_itself_refuses_impossible_rows(api, statement):
    api.commission(date="2366-01-01")
    with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)
