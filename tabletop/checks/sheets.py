"""Editing a sheet, undoing an edit, and setting the house rules."""

from typing import Any

from django.db.models import F

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.writing import locked, once
from rulebook.refusal import Refusal
from rulebook.value import Report, Value
from tabletop.checks.characters import AnyCharacter, stored
from tabletop.checks.models import HouseRule, Sheet
from tabletop.steps import take_step, undo_step


def edit_sheet(viewer: Viewer, kind: type[AnyCharacter], officer: int, changes: Value) -> int:
    """Returns the step's id, or 0 if the sheet already stood so."""
    viewer.require(Role.GM)

    def write() -> int:
        character = kind.of(viewer, officer)
        sheet = character.edited(changes)
        if not (differences := _differences(character, sheet)):
            return 0
        character.row.save()
        line = Report(text="Sheet edited", working=", ".join(differences))
        return take_step(viewer, character.row, stored(sheet), [line], date=viewer.campaign.date)

    return once(viewer, write)


def undo_edit(viewer: Viewer, kind: type[AnyCharacter], officer: int, expected: int | None = None) -> int:
    viewer.require(Role.GM)

    def write() -> int:
        character = kind.of(viewer, officer)
        if not character.row.pk:
            raise Refusal("There is nothing to undo.")
        step: int = undo_step(viewer, character.row, expected).pk
        character.edit_undone(step)
        return step

    return once(viewer, write)


def set_house_rules(viewer: Viewer, kind: type[AnyCharacter], rules: Value) -> None:
    viewer.require(Role.GM)
    viewer.require_system(kind.SYSTEM)
    where: dict[str, Any] = {"campaign": viewer.campaign, "system": kind.SYSTEM}
    with locked(viewer.campaign):
        HouseRule.objects.update_or_create(defaults={"rules": stored(rules)}, **where)
        Sheet.objects.filter(**where).update(version=F("version") + 1)


def _differences(character: AnyCharacter, sheet: Value) -> list[str]:
    old, new = character.figures(character.sheet), character.figures(sheet)
    changed = [
        f"{name} {old[key][1]} → {value}" if key in old else f"{name} {value}"
        for key, (name, value) in new.items()
        if old.get(key) != (name, value)
    ]
    return changed + [f"{name} removed" for key, (name, _) in old.items() if key not in new]
