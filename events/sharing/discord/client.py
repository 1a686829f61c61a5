"""One request to a Discord webhook, and what its answer means."""

import http.client
import json
import math
from contextlib import closing
from dataclasses import dataclass
from enum import Enum, auto

from events.sharing.models import Webhook

TIMEOUT = 10
LONGEST_WAIT = 24 * 3600
SUPPRESS_EMBEDS = 4
HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (sfcweb, 1)"}
UNCERTAIN = "The message may have arrived: look in the channel before you retry."
REFUSALS = {
    400: "Discord rejected the message. A forum channel needs ?thread_id=… after the address.",
    401: "Discord does not accept the webhook's token. Set the address again.",
    403: "Discord does not let the webhook post in that channel.",
    404: "Discord has no such webhook; it may have been deleted. Set a new address.",
    504: f"Discord timed out. {UNCERTAIN}",
}


class Outcome(Enum):
    TAKEN = auto()
    TRY_AGAIN = auto()
    FAILED = auto()


@dataclass(frozen=True, slots=True)
class Answer:
    outcome: Outcome
    problem: str = ""
    """In our own words, since an exception or a reply could quote the token."""
    wait: float = 0
    """The seconds that Discord asks for before the next request."""


def connection() -> http.client.HTTPConnection:
    """The host is fixed, and `http.client` follows no redirects, so a GM's input cannot steer a request."""
    return http.client.HTTPSConnection("discord.com", timeout=TIMEOUT)


def send(webhook: Webhook, content: str) -> Answer:
    thread = f"&thread_id={webhook.thread}" if webhook.thread else ""
    path = f"/api/v10/webhooks/{webhook.number}/{webhook.token}?wait=true{thread}"
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    with closing(connection()) as discord:
        try:
            discord.connect()
        except OSError:
            return Answer(Outcome.TRY_AGAIN, "Discord could not be reached.")
        try:
            discord.request("POST", path, json.dumps(body), HEADERS)
            with discord.getresponse() as response:
                return _read(response)
        except (OSError, http.client.HTTPException):
            return Answer(Outcome.FAILED, f"Discord did not answer. {UNCERTAIN}")


def _read(response: http.client.HTTPResponse) -> Answer:
    status, spent = response.status, response.getheader("X-RateLimit-Remaining") == "0"
    wait = _seconds(response.getheader("X-RateLimit-Reset-After")) if spent else 0
    if 200 <= status < 300:
        return Answer(Outcome.TAKEN, wait=wait)
    if status == 429:
        wait = max(wait, _seconds(response.getheader("Retry-After")), _retry_after(response.read(10_000)))
        return Answer(Outcome.TRY_AGAIN, "Discord's rate limit was reached.", wait)
    if status >= 500 and status not in REFUSALS:
        return Answer(Outcome.TRY_AGAIN, f"Discord had a fault (error {status}).", wait)
    return Answer(Outcome.FAILED, REFUSALS.get(status, f"Discord answered with status {status}."), wait)


def _retry_after(body: bytes) -> float:
    try:
        return _seconds(json.loads(body)["retry_after"])
    except (ValueError, KeyError, TypeError):
        return 0


def _seconds(given: str | float | None) -> float:
    try:
        seconds = float(given or 0)
    except ValueError:
        return 0
    return min(max(seconds, 0), LONGEST_WAIT) if math.isfinite(seconds) else 0
