"""A sample request, and how it is sent. `{name}` in its path or body stands for one of the scene's values."""

import copy
import re
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import IntEnum

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import resolve

BLANK = re.compile(r"\{(\w+)\}")


class Who(IntEnum):
    """The least that a caller must be."""

    ANYONE = 0
    READER = 1
    """A member, or a visitor to a published campaign."""
    ACCOUNT = 2
    PLAYER = 3
    GM = 4
    ADMIN = 5


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    who: Who
    body: dict = field(default_factory=dict)
    status: int | None = None
    """For a call that the scene cannot make succeed, what its rightful caller gets."""

    def __str__(self):
        return f"{self.method} {self.path.replace('/campaigns/{slug}', '/…').replace('/c/{slug}', '')}"

    @property
    def is_api(self):
        return self.path.startswith("/api/v1/") and not self.path.endswith(("/docs", ".json", "/v1/"))

    def blanks(self):
        """The name of each blank, in the order in which `filled` meets them."""
        names = []
        self.filled(lambda name: names.append(name))
        return names

    def filled(self, value_of):
        def fill(part):
            if isinstance(part, dict):
                return {key: fill(value) for key, value in part.items()}
            if isinstance(part, list):
                return [fill(value) for value in part]
            if not isinstance(part, str):
                return part
            whole = BLANK.fullmatch(part)
            return value_of(whole[1]) if whole else BLANK.sub(lambda blank: str(value_of(blank[1])), part)

        return replace(self, path=fill(self.path), body=fill(self.body))

    def match(self, values):
        return resolve(self.filled(values.get).path.split("?")[0])

    def send(self, person):
        if self.method == "GET":
            return (person.api if self.is_api else person.browser).get(self.path)
        files = {name: each for name, each in self.body.items() if isinstance(each, bytes)}
        if files or not self.is_api:
            uploads = {name: SimpleUploadedFile("upload", each) for name, each in files.items()}
            return (person.api if self.is_api else person.browser).post(self.path, self.body | uploads)
        return getattr(person.api, self.method.lower())(self.path, self.body, content_type="application/json")


def in_openapi(route):
    return re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", f"/{route}")


def as_the_page_fills_it(response, path):
    """The fields that a browser would send from the page's first form that posts to `path`."""
    page = BeautifulSoup(response.text, "html.parser")
    for form in page.select("form[method=post]"):
        if form.get("action", path).split("?")[0] not in (path, ""):
            continue
        fields = {}
        for control in form.select("input[name], select[name], textarea[name]"):
            if control.name == "select":
                chosen = control.select_one("option[selected]") or control.option
                value = chosen.get("value", chosen.text) if chosen else ""
            elif control.get("type") in ("checkbox", "radio"):
                value = control.get("value", "on") if control.has_attr("checked") else None
            else:
                value = control.get("value", control.text.strip())
            if control.get("type") != "file" and not control.has_attr("form"):
                fields.setdefault(control["name"], []).extend([] if value is None else [value])
        return fields
    return {}


@contextmanager
def undone(person=None):
    """Nothing inside is committed, so no job that it queues ever runs. The person keeps their cookies."""
    cookies = person and copy.deepcopy(person.browser.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    if person:
        person.browser.cookies = cookies
