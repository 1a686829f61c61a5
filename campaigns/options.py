"""A campaign's settings and house rules."""

from typing import Annotated

from pydantic import Field, field_validator

from campaigns.access import Viewer
from campaigns.api.schema import Input, Name, Story
from campaigns.models import ActingMethod, Role, System
from campaigns.tokens import digest
from campaigns.writing import locked
from rulebook.refusal import Refusal
from rulebook.starfleet.skills import HIGHEST

LARGEST_PERCENT = 100


class Penalty(Input):
    percent: int = Field(ge=1, le=LARGEST_PERCENT, description="Of the complement missing, at least.")
    penalty: int = Field(ge=0, le=HIGHEST)


class CampaignOptions(Input):
    """A field that is left out stays as it is."""

    name: Name = ""
    published: bool = Field(False, description="Anyone may read the campaign, without signing in.")
    notes: Story = Field("", description="Seen by GMs only.")
    systems: Annotated[list[System], Field(max_length=len(System))] = []
    penalties: Annotated[list[Penalty], Field(max_length=LARGEST_PERCENT)] = []
    acting_method: ActingMethod = ActingMethod.ROLL
    carry_skill: bool = Field(False, description="By default, a captain who transfers keeps their skill.")

    @field_validator("penalties")
    @classmethod
    def _without_repeats(cls, rows: list[Penalty]) -> list[Penalty]:
        percents = [row.percent for row in rows]
        if repeated := [percent for percent in percents if percents.count(percent) > 1]:
            raise ValueError(f"{repeated[0]}% is in the table twice")
        return rows


class NotesChanged(Refusal):
    status = 409


def set_options(viewer: Viewer, options: CampaignOptions) -> None:
    viewer.require(Role.GM)
    values = options.model_dump(mode="json") | {
        "systems": [system.value for system in System if system in options.systems],
        "penalties": sorted([row.percent, row.penalty] for row in options.penalties),
    }
    with locked(viewer.campaign):
        for name in options.model_fields_set:
            setattr(viewer.campaign, name, values[name])
        viewer.campaign.save(update_fields=options.model_fields_set)


def save_notes(viewer: Viewer, notes: str, seen: str) -> None:
    """`seen` is the digest of the notes that the GM began from, so that no GM wipes out another's."""
    with locked(viewer.campaign):
        if digest(viewer.campaign.notes) not in (seen, digest(notes)):
            raise NotesChanged(
                "The notes have changed since you opened them, so yours are not saved yet. "
                "Copy in what you want to keep from the saved notes, then save again."
            )
        set_options(viewer, CampaignOptions(notes=notes))
