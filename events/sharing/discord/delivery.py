"""Sends a campaign's posts in order, one message at a time.

A message is claimed in the database before it is sent, so that a job which runs twice sends it once.
"""

from datetime import timedelta

from django.utils import timezone

from campaigns.models import Campaign
from campaigns.writing import locked
from events.sharing.discord import client
from events.sharing.discord.client import Answer, Outcome
from events.sharing.discord.messages import HEADING, Message, next_message
from events.sharing.models import UNDER_WAY, Delivery, Post, Webhook
from rulebook.refusal import Refusal
from ships.ledger import versions

CLAIM = timedelta(minutes=2)
PAUSES = (2, 5, 15, 60, 300, 900)
"""The seconds before each further try, unless Discord names a time."""


def step(campaign: Campaign) -> float | None:
    """Send at most one message. Returns the seconds until the next step, or None if nothing is left."""
    with locked(campaign):
        queue = campaign.discord_posts.filter(state__in=UNDER_WAY).select_related("record")
        post = queue.order_by("state", "pk").first()  # One that is being sent comes first.
        webhook = Webhook.objects.filter(campaign=campaign).first()
        if post is None:
            return None
        if webhook is None:
            _fail(post, "The webhook was removed.")
            return 0
        ready = post.changed + CLAIM if post.state == Delivery.SENDING else webhook.resume_at
        if ready and ready > timezone.now():
            return (ready - timezone.now()).total_seconds()
        message = _claim(post)
    if message:
        answer = client.send(webhook, message.content) if message.content else Answer(Outcome.TAKEN)
        with locked(campaign):
            _settle(post, webhook, message, answer)
    return 0


def _claim(post: Post) -> Message | None:
    if post.state == Delivery.SENDING:
        _fail(post, f"Sending was interrupted. {client.UNCERTAIN}")
        return None
    post.record = versions.current(post.record)
    try:
        message = next_message(post)
    except Refusal as refusal:
        _fail(post, str(refusal))
        return None
    post.state = Delivery.SENDING
    post.save()
    return message


def _settle(post: Post, webhook: Webhook, message: Message, answer: Answer) -> None:
    wait, post.problem = answer.wait, answer.problem
    if answer.outcome is Outcome.TAKEN:
        post.messages, post.attempts = post.messages + 1, 0
        post.position, post.line = message.next or (HEADING, 0)
        post.state = Delivery.WAITING if message.next else Delivery.SENT
    elif answer.outcome is Outcome.TRY_AGAIN and post.attempts < len(PAUSES):
        wait = wait or PAUSES[post.attempts]
        post.state, post.attempts = Delivery.WAITING, post.attempts + 1
    else:
        post.state = Delivery.FAILED
    post.save()
    Webhook.objects.filter(pk=webhook.pk).update(resume_at=timezone.now() + timedelta(seconds=wait))


def _fail(post: Post, problem: str) -> None:
    post.state, post.problem = Delivery.FAILED, problem
    post.save()
