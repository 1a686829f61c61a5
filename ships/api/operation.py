"""Gives a ledger operation its two endpoints: one that posts, and one under `/preview` that does not."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Heading
from campaigns.models import Role
from campaigns.writing import once
from ships.api.shapes import Posted, PreviewOut
from ships.ledger.posting import Posting
from ships.ledger.preview import preview
from ships.ledger.write import post
from ships.orders.base import ORDERS, Order

Build = TypeVar("Build", bound=Callable[[Viewer, Any], Posting])


def operation(
    router: Router, path: str, result: Callable[[int], BaseModel] | None = None
) -> Callable[[Build], Build]:
    """Decorates a function from a viewer and a typed `body` to a posting. Its docstring is the summary."""

    def register(build: Build) -> Build:
        def record(request: HttpRequest, slug: str, body: Any) -> BaseModel:
            viewer = api_viewer(request, slug, Role.GM)
            # Built under the lock, since it may read the ledger, and not at all for a repeat.
            made = once(viewer, lambda: post(viewer, build(viewer, body)))
            return result(made) if result else Posted(record=made)

        def foresee(request: HttpRequest, slug: str, body: Any) -> PreviewOut:
            viewer = api_viewer(request, slug, Role.GM)
            return PreviewOut.of(preview(viewer, build(viewer, body)))

        summary, name = (build.__doc__ or "").strip(), build.__name__
        returns = result.__annotations__["return"] if result else Posted
        for view, suffix, response, words in (
            (record, "", returns, summary),
            (foresee, "/preview", PreviewOut, f"Preview: {summary}"),
        ):
            view.__annotations__["body"] = build.__annotations__["body"]
            view.__name__ = name + suffix.replace("/", "_")
            router.post(f"/{{slug}}/{path}{suffix}", response=response, summary=words)(view)
        return build

    return register


def heading_of(body: Heading) -> dict[str, Any]:
    return {name: getattr(body, name) for name in Heading.model_fields}


def single(body: Any, **more: Any) -> Posting:
    """For a body that is both a Heading and one Order."""
    kind: type[Order] = ORDERS[body.KIND]
    order = kind.model_validate({name: getattr(body, name) for name in kind.model_fields})
    return Posting.of([order], **heading_of(body), **more)
