"""A published turn may hold several Events for one ship, and each keeps its own dice."""

import pytest

from tests.support import signed_in


@pytest.fixture
def record(draft, ship):
    draft.add(ship, title="Storm", dice=[9, 7])
    draft.add(ship, title="Patrol", dice=[1, 2])
    return draft.publish()


@pytest.fixture
def amend(gm, api):
    def send(record, query, **fields):
        sent = signed_in(gm)
        path = f"/c/reach/records/{record}/amend/?{query}"
        seen = sent.post(path, {"reason": "Wrong", **fields}).text
        seal = seen.split('name="previewed" value="')[1].split('"')[0]
        return int(sent.post(path, {"reason": "Wrong", "previewed": seal, **fields}).url.split("/")[-2])

    return send


def events(api, ship, *names):
    return [tuple(entry[name] for name in names) for entry in api.ledger(ship)[1:]]


def test_taking_out_one_event_leaves_her_other_its_own_roll(api, amend, record, ship):
    amend(record, "entry=0&remove=1")
    assert events(api, ship, "title", "roll", "success") == [("Patrol", 12, True)]
    assert api.skills(ship) == (62, 62)


def test_an_event_taken_out_and_put_back_has_the_roll_that_it_had(api, amend, record, ship):
    amend(amend(record, "entry=0&remove=1"), f"ship={ship}", title="Storm again")
    assert events(api, ship, "title", "roll") == [("Patrol", 12), ("Storm again", 97)]


def test_amending_one_event_leaves_the_outcome_of_her_other(api, amend, record, ship):
    api.post("adjustments", ship=ship, crew=-60, command=-60, reason="A slip", date="2371-01-01")
    amend(record, "entry=0", title="Storm", casualties="4")
    assert events(api, ship, "title", "success", "target_now")[-1] == ("Patrol", True, 3)


def test_the_api_asks_which_of_her_events_to_amend(api, record, ship):
    path, change = f"records/{record}/amend", {"ship": ship, "casualties": 10}
    assert "has 2 entries" in api.refused(path, reason="Wrong", ships=[change])
    assert "has 2 entries" in api.refused(path, reason="Wrong", ships=[change | {"nth": 3}])
    api.post(path, reason="Wrong", ships=[change | {"nth": 2}])
    assert events(api, ship, "title", "aboard") == [("Storm", 442), ("Patrol", 432)]
