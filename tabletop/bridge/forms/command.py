"""Reads a command from one of the combat page's small forms, whose fields are named for the command's."""

import re
from typing import Any

from django.http import QueryDict
from pydantic import BaseModel

from campaigns.fields import tidy_number
from campaigns.web import ENVELOPE
from rulebook.bridge.commands import Command
from rulebook.bridge.sheets import checked
from rulebook.refusal import Refusal

_NUMBERS = ("modifier", "amount", "round")


class _Sent(BaseModel):
    command: Command


def read_command(data: QueryDict) -> Command:
    """`take` is an action and `choice.NAME` its choices; `field` and `value` are one value to override."""
    texts = {name: str(data[name]) for name in data if name not in ENVELOPE | {"dice"} and data[name]}
    sent: dict[str, Any] = {
        name: tidy_number(text) if name in _NUMBERS else text for name, text in texts.items()
    }
    if "take" in sent:
        names = [name for name in sent if name.startswith("choice.")]
        sent["choices"] = {name.removeprefix("choice."): sent.pop(name) for name in names}
        sent["action"] = sent.pop("take")
    if "officers" in sent:
        sent["officers"] = data.getlist("officers")
    if "field" in sent:
        field, value = sent.pop("field"), tidy_number(sent.pop("value", ""))
        if not re.fullmatch(r"-?[0-9]+|True|False", value):
            raise Refusal("Type the figure that it is to become, as a whole number with no plus sign.")
        sent["values"] = {field: value}
    return checked(_Sent, {"command": sent}, depth=2).command
