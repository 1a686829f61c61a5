import datetime
import http.client
import socket
import threading

import pytest
from django.db import connections
from django.utils import timezone

from campaigns import jobs
from campaigns.models import Campaign
from events.orders import Event
from events.sharing import services, tasks
from events.sharing.discord import client, delivery, messages
from events.sharing.models import Post, Webhook
from ships.ledger import write
from ships.ledger.posting import Line, Posting
from ships.models import Kind, Ship
from tests.discord import ADDRESS, HANG_UP, TOKEN


@pytest.fixture
def run(campaign, viewer, discord, monkeypatch):
    """Sets the webhook. Calling it empties the queue on a clock that skips each wait, and lists the waits."""
    services.set_webhook(viewer, ADDRESS)
    clock = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: clock[0])

    def run_():
        waits = []
        while (wait := delivery.step(campaign)) is not None:
            clock[0] += datetime.timedelta(seconds=wait)
            waits += [wait] * bool(wait)
        return waits

    return run_


@pytest.fixture
def ship(api):
    return api.commission()


@pytest.fixture
def event(api, ship):
    def record(**more):
        return api.post("events", **{"ship": ship, "level": "routine", "dice": [4, 2], **more})["record"]

    return record


def share(api, record):
    return api.post(f"records/{record}/share")


def latest(api):
    return api.get("discord/posts")["items"][0]


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/abc",
        "https://discord.com.example.org/api/webhooks/1/abc",
        "https://discord.com@example.org/api/webhooks/1/abc",
        "https://example.org/https://discord.com/api/webhooks/1/abc",
        "https://discord.com:8443/api/webhooks/1/abc",
        "https://discord.com/api/webhooks/1/../../users",
        "https://discord.com/api/webhooks/1/abc/slack",
        "https://discord.com/api/webhooks/1/abc\r\nHost: example.org",
        "https://dıscord.com/api/webhooks/1/abc",
        "https://discord.com/channels/1/2",
        "https://discord.com/api/webhooks/1/a\0",
    ],
)
def test_only_a_discord_webhook_is_accepted(api, address):
    response = api.send("put", "discord", {"address": address})
    assert response.status_code == 422
    assert "not a Discord webhook" in response.json()["detail"]
    assert api.get("discord") == {"address": None}


def test_an_older_address_with_a_thread_posts_in_that_thread(api, run, event, discord):
    api.send("put", "discord", {"address": " https://ptb.discordapp.com/api/webhooks/77/a-b_c?thread_id=9\n"})
    share(api, event())
    run()
    assert discord.requests[0][0] == "/api/v10/webhooks/77/a-b_c?wait=true&thread_id=9"


def test_the_token_is_never_shown_again(api, gm_client):
    pages = [
        gm_client.post("/c/reach/discord/", {"address": ADDRESS + "/wrong"}),
        gm_client.post("/c/reach/discord/", {"address": ADDRESS}, follow=True),
        api.send("get", "discord"),
        api.send("put", "discord", {"address": ADDRESS * 9}),
        api.send("put", "discord", {"url": ADDRESS}),
    ]
    assert [page.status_code for page in pages] == [422, 200, 200, 422, 422]
    assert Webhook.objects.get().token == TOKEN
    assert not [page for page in pages if TOKEN in page.text]


def test_players_cannot_share_or_see_the_webhook(run, event, player_api, player_client):
    record = event()
    assert player_api.send("post", f"records/{record}/share").status_code == 403
    assert player_api.send("get", "discord").status_code == 403
    assert player_client.get("/c/reach/discord/").status_code == 403
    assert "Share" not in player_client.get(f"/c/reach/records/{record}/").text


def test_sharing_needs_a_webhook(api, event, gm_client):
    record = event()
    assert "webhook" in api.refused(f"records/{record}/share")
    assert "Nothing was shared" in gm_client.post(f"/c/reach/records/{record}/share/", follow=True).text
    assert not Post.objects.exists()


def test_a_result_is_posted_once_with_mentions_off(api, run, event, discord):
    record = event(title="Ion storm", story="It was **close**.", link="https://example.org/a_b")
    assert share(api, record) == share(api, record)
    assert not discord.requests
    run()
    assert share(api, record)["state"] == "sent"
    run()
    ((_, sent),) = discord.requests
    assert sent["allowed_mentions"] == {"parse": []}
    assert sent["content"].splitlines() == [
        "## Ion storm",
        "Event · 1 Jun 2371",
        "> It was close.",
        "<https://example.org/a_b>",
        "**USS Halcyon** · Routine Event · passed, 42 against 62 · Crew 62 · Command 62",
    ]


def test_an_amended_record_can_be_shared_again(api, run, event, discord):
    record = event(title="First")
    share(api, record)
    second = api.post(f"records/{record}/amend", reason="Typo", title="Second")["record"]
    run()
    share(api, second)
    run()
    api.post(f"records/{second}/amend", reason="Typo", title="Third")
    share(api, record)
    run()
    assert [each.splitlines()[0] for each in discord.posted] == ["## Second", "## Third"]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("@everyone <@&12>", "@\u200beveryone \\<@\u200b&12\\>"),
        ("*a* _b_ ||c|| `d` ~~e~~", r"\*a\* \_b\_ \|\|c\|\| \`d\` \~\~e\~\~"),
        ("[bank](https://example.org/x)", r"\[bank\](<https://example.org/x>)"),
        ("- a\n# b", r"\- a \# b"),
        ("1. a", r"1\. a"),
    ],
)
def test_users_text_stays_text(typed, sent):
    assert messages.escape(typed) == sent


def test_ships_hidden_by_sending_time_are_neither_named_nor_counted(api, run, ship, discord):
    spy = api.commission("USS Libuše", registry="NX-909")
    story = "The *libuse* (nx 909) fled. See [this](https://example.org/USS%20Libu%C5%A1e) and Lib**uše**."
    battle = {"title": "Libuše's stand", "story": story, "link": "https://example.org/USS_Libuse"}
    share(api, api.post("battles", ships=[{"ship": spy}, {"ship": ship}], **battle)["record"])
    Ship.objects.filter(pk=spy).update(hidden=True)
    run()
    assert discord.text.splitlines()[:3] == [
        "## █████'s stand",
        "Fleet Battle · 1 Jun 2371",
        "> The █████ (█████) fled. See this and █████.",
    ]
    assert [line.split(" · ")[0] for line in discord.text.splitlines()[3:]] == ["**USS Halcyon**"]


def test_nothing_is_sent_of_a_record_that_is_hidden_or_voided(api, run, event, ship, discord):
    voided = event()
    share(api, voided)
    api.void(voided)
    share(api, event())
    Ship.objects.update(hidden=True)
    run()
    hidden, struck = (post["problem"] for post in api.get("discord/posts")["items"])
    assert ("hidden" in hidden, "voided" in struck, discord.requests) == (True, True, [])


def long_turn(viewer, ship, rows, story):
    lines = [Line(Event(ship=ship), title=f"Mission {n}.", story=story) for n in range(rows)]
    return write.post(viewer, Posting(Kind.TURN, lines, title="Week 9"))


def test_a_long_turn_is_split_in_order_and_resumes_where_it_failed(api, viewer, run, ship, discord):
    post = share(api, long_turn(viewer, ship, 6, "🚀_ " * 700))
    for status in (200, 200, 403):
        discord.will_answer(status)
    run()
    assert (latest(api)["state"], latest(api)["messages"]) == ("failed", 2)
    api.post(f"discord/posts/{post['id']}/retry")
    run()
    assert latest(api)["state"] == "sent"
    assert [part[0] for part in discord.text.split("Mission ")[1:]] == list("012345")
    assert discord.text.count("🚀") == 6 * 700


def test_a_huge_record_does_not_flood_the_channel(api, viewer, run, ship, discord):
    share(api, long_turn(viewer, ship, 3, "word " * 9000))
    run()
    assert (len(discord.posted), discord.posted[-1]) == (30, messages.CUT_SHORT)


def test_rate_limits_are_waited_out_and_order_is_kept(api, run, event, discord):
    for title in ("One", "Two", "Three"):
        share(api, event(title=title))
    discord.will_answer(429, body={"retry_after": 7.5})
    discord.will_answer(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.25"})
    discord.will_answer(429, {"Retry-After": "600"})
    discord.will_answer(200, {"X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "3"})
    assert run() == [7.5, 1.25, 600]
    assert [each.splitlines()[0] for each in discord.posted] == ["## One", "## Two", "## Three"]


def test_a_passing_fault_is_tried_again(api, run, event, discord):
    share(api, event())
    discord.will_answer(502)
    assert (run(), len(discord.posted), latest(api)["problem"]) == ([2], 1, "")


def test_it_gives_up_on_a_discord_that_cannot_be_reached(api, run, event, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr(client, "connection", lambda: http.client.HTTPConnection(*deaf.getsockname()))
        share(api, event())
        assert len(run()) == 6
    assert (latest(api)["state"], latest(api)["problem"]) == ("failed", "Discord could not be reached.")


@pytest.mark.parametrize(
    ("status", "why"), [(404, "no such webhook"), (307, "status 307"), (HANG_UP, "may have arrived")]
)
def test_a_refusal_a_redirect_or_a_lost_answer_is_not_repeated(
    api, gm_client, run, event, discord, status, why
):
    share(api, event())
    discord.will_answer(status, {"Location": "/elsewhere"})
    run()
    assert (len(discord.requests), latest(api)["state"]) == (1, "failed")
    assert why in gm_client.get("/c/reach/discord/").text


def test_a_message_whose_worker_died_is_not_sent_again(api, run, event, discord):
    share(api, event())
    Post.objects.update(state="sending")
    assert (run(), discord.requests) == ([120], [])
    assert "interrupted" in latest(api)["problem"]


def test_a_second_worker_leaves_a_claimed_message_alone(transactional_db, viewer, event, discord):
    services.set_webhook(viewer, ADDRESS)
    for record in (event(), event()):
        Post.objects.create(campaign=viewer.campaign, record_id=record)
    waits = []

    def second_worker():
        waits.append(delivery.step(Campaign.objects.get()))
        connections.close_all()

    discord.on_request = second_worker
    delivery.step(viewer.campaign)
    assert (waits[0] > 0, len(discord.requests)) == (True, 1)


def test_with_no_redis_a_wait_is_kept_and_holds_up_no_other_job(
    transactional_db, api, viewer, event, discord
):
    services.set_webhook(viewer, ADDRESS)
    discord.will_answer(429, body={"retry_after": 0.05})
    discord.will_answer(429, body={"retry_after": 3000})
    asked = threading.Semaphore(0)
    discord.on_request = asked.release
    share(api, event())
    assert [asked.acquire(timeout=20), asked.acquire(timeout=20)] == [True, True]
    jobs.drain()
    assert (latest(api)["state"], len(discord.requests)) == ("waiting", 2)

    Webhook.objects.update(resume_at=None)
    tasks.resume_posts()
    jobs.drain()
    assert latest(api)["state"] == "sent"


def test_a_published_turn_is_posted_and_its_draft_never_is(api, run, discord):
    names = ['R&D "Ōkami"', "T'Pol *Libuše*", "USS Nightjar"]
    ships = [api.commission(name, hidden="Nightjar" in name) for name in names]
    turn = api.post("turns", title="Spring", story="The Nightjar shadows them.")["id"]
    api.post(f"turns/{turn}/rows", ships=ships, title="Patrol")
    for row in (1, 2, 3):
        api.patch(f"turns/{turn}/rows/{row}", dice=[4, row], story=f"Story {row}")
    run()
    assert discord.posted == []

    record = api.post(f"turns/{turn}/publish")["record"]
    assert discord.posted == []
    run()
    digest = api.get("markup/digest", record=record, format="markdown")["text"]
    for told in (discord.text, digest):
        for expected in ("Spring", "The █████ shadows", "41 against", "42 against", "Story 2"):
            assert expected in told
        assert "T'Pol \\*Libuše\\*" in told
        assert [secret for secret in ("Nightjar", "43 against", "Story 3") if secret in told] == []
    assert '**R&D "Ōkami"**' in discord.text
    assert "**Ships:** 2" in digest
