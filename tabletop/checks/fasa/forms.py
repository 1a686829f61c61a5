import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns import limits
from campaigns.fields import DiceField, NumberField
from rulebook.fasa import tasks
from rulebook.fasa.bands import HouseRules
from rulebook.fasa.sheet import (
    HIGHEST_RATING,
    LONGEST_NAME,
    MOST_SKILLS,
    Characteristic,
    RatedSkill,
    Sheet,
    plain,
)
from rulebook.fasa.tasks import Challenge, Pace
from tabletop.checks import forms as shared
from tabletop.checks.characters import AnyCharacter
from tabletop.checks.fasa import play


class RulesForm(shared.RulesForm):
    INTRO = (
        "The second rating system names complete and moderate successes, but not where one ends and the "
        "other begins. Attempts that are already made keep their results."
    )

    complete_percent = NumberField(
        0,
        100,
        label="Percentage of the Success band that is a complete success",
        help_text="Counted from its low end, and rounded up. The default is 50.",
    )

    def rules(self) -> HouseRules:
        return HouseRules(**self.cleaned_data)


class SkillsField(forms.CharField):
    """A skill to a line, with its rating last: typed, or pasted from a spreadsheet."""

    LINE = re.compile(r"(?P<name>.*?[^ :=,])[ :=,]+(?P<rating>[0-9]{1,9}) ?%?")

    def __init__(self) -> None:
        super().__init__(
            max_length=MOST_SKILLS * (LONGEST_NAME + 20),
            required=False,
            widget=forms.Textarea(
                {"rows": 12, "placeholder": "Shuttlecraft Repair 45\nSecurity Procedures 80"}
            ),
            help_text="One to a line: the name, then the rating.",
        )

    def clean(self, value: Any) -> list[RatedSkill]:
        lines = [" ".join(line.split()) for line in super().clean(value).splitlines()]
        if sum(map(bool, lines)) > MOST_SKILLS:
            raise forms.ValidationError(f"A sheet holds at most {MOST_SKILLS} skills.")
        return [self._skill(number, line) for number, line in enumerate(lines, 1) if line]

    def _skill(self, number: int, line: str) -> RatedSkill:
        if len(line) > LONGEST_NAME + 10:
            fault = f"is too long: a name has at most {LONGEST_NAME} characters"
        elif not (match := self.LINE.fullmatch(line)):
            fault = "needs a name and then a whole number, such as Astrogation 40"
        elif int(match["rating"]) > HIGHEST_RATING or len(match["name"]) > LONGEST_NAME:
            fault = (
                f"needs a name of at most {LONGEST_NAME} characters and a rating from 0 to {HIGHEST_RATING}"
            )
        else:
            return RatedSkill(name=match["name"], rating=int(match["rating"]))
        raise forms.ValidationError(f"Line {number}, “{line[:40]}”, {fault}.")


class SheetForm(shared.SheetForm):
    TEMPLATE = "checks/fasa_sheet.html"

    skills = SkillsField()

    def __init__(self, request: HttpRequest, character: AnyCharacter) -> None:
        super().__init__(request, character)
        sheet = character.sheet
        self.initial["skills"] = "\n".join(f"{skill.name} {skill.rating}" for skill in sheet.skills)
        for each in Characteristic:
            self.fields[each.value] = NumberField(
                0, HIGHEST_RATING, required=False, initial=sheet.characteristics.get(each)
            )

    def changes(self) -> Sheet:
        return Sheet.model_validate(
            {"characteristics": self.given(*Characteristic), "skills": self.cleaned_data["skills"]}
        )


class TaskForm(shared.TaskForm):
    characteristic = forms.ChoiceField(initial=Characteristic.INTELLIGENCE.value)
    system = forms.ChoiceField(
        label="Rating system",
        choices=[("second", "Second: the gray area"), ("first", "First: roll against the average")],
    )
    modifier = NumberField(
        -tasks.MOST_MODIFIER,
        tasks.MOST_MODIFIER,
        required=False,
        help_text="Added to the roll, so a plus, as for rushing, makes it harder.",
    )
    minutes = NumberField(
        1, tasks.MOST_MINUTES, label="Minutes for a professional (optional)", required=False
    )
    time_by_average = forms.BooleanField(
        label="Find the proficiency group from the average, not the skill", required=False
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        scores = self.character.sheet.characteristics
        self.offer(
            "characteristic",
            [(each.value, f"{each.title()} {scores.get(each, '–')}") for each in Characteristic],
        )

    def skills(self) -> list[tuple[str, str]]:
        in_order = sorted(self.character.sheet.skills, key=lambda skill: plain(skill.name))
        return [(skill.name, f"{skill.name} {skill.rating}") for skill in in_order]

    def fields_of(self, challenge: Challenge) -> dict[str, Any]:
        spellings = {plain(name): name for name, _ in self.skills()}
        return super().fields_of(challenge) | {"skill": spellings.get(plain(challenge.skill))}

    def challenge(self) -> Challenge:
        return Challenge(**self.given(*Challenge.model_fields))


class PercentileField(DiceField):
    def to_python(self, value: Any) -> list[int]:
        """Percentile dice show 100 as 00."""
        return [100] if (value or "").strip() == "00" else super().to_python(value)


class MoveForm(shared.MoveForm):
    pace = forms.ChoiceField(choices=[(pace.value, pace.value) for pace in Pace], required=False)
    dice = PercentileField("37", label="Your own d100, 1 to 100 (optional)")
    note = forms.CharField(label="What has changed (optional)", max_length=limits.TITLE, required=False)

    def moves(self) -> dict[str, Callable[[], int]]:
        pace, faces = Pace(self.cleaned_data["pace"] or Pace.USUAL), self.cleaned_data["dice"]
        return super().moves() | {
            "attempt": lambda: play.attempt(self.viewer, self.task, pace, faces),
            "luck": lambda: play.roll_luck(self.viewer, self.task, faces),
            "inform": lambda: play.record_information(self.viewer, self.task, self.cleaned_data["note"]),
        }
