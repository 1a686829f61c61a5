"""Which markup a document is written in, and for whose eyes."""

from typing import Literal

from pydantic import BaseModel, Field

from campaigns.access import Viewer
from campaigns.models import Role
from events.sharing.audience import Audience
from events.sharing.markup import markdown, mediawiki
from events.sharing.markup.document import Document

WRITERS = {"mediawiki": mediawiki.write, "markdown": markdown.write}
EXTENSIONS = {"mediawiki": "wiki", "markdown": "md"}


class Edition(BaseModel):
    format: Literal["mediawiki", "markdown"] = "mediawiki"
    view: Literal["players", "gm"] = Field("players", description="`gm` includes hidden ships.")

    def audience(self, viewer: Viewer) -> Audience:
        if self.view == "gm":
            viewer.require(Role.GM)
        elif viewer.is_gm:
            return Audience.public(viewer.campaign, viewer.user)
        return Audience(viewer)

    def write(self, document: Document) -> str:
        return WRITERS[self.format](document)
