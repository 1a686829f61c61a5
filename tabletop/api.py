"""What the tabletop games' endpoints share."""

import datetime
from typing import Any

from django.http import HttpRequest
from pydantic import BaseModel, Field

from campaigns.access import Viewer
from campaigns.api.auth import api_viewer
from campaigns.api.schema import Id, Input
from tabletop.steps import Step


def game_viewer(request: HttpRequest, slug: str, *systems: str) -> Viewer:
    """For a campaign with one of `systems` on. The services check the role."""
    viewer = api_viewer(request, slug)
    viewer.require_system(*systems)
    return viewer


class UndoStep(Input):
    step: Id | None = Field(None, description="Refuse unless this is the last step.")


class StepOut(BaseModel):
    id: int
    author: str
    created: datetime.datetime
    typed: bool
    undone: bool

    @staticmethod
    def common(step: Step) -> dict[str, Any]:
        return {
            "id": step.pk,
            "author": step.author,
            "created": step.created,
            "typed": step.typed,
            "undone": bool(step.undone_by),
        }
