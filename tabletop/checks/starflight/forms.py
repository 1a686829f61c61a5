from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns.fields import DiceField, NumberField
from rulebook.starflight import checks
from rulebook.starflight.catalogue import Style, catalogue
from rulebook.starflight.checks import Against, Challenge, Method
from rulebook.starflight.sheet import (
    DEFAULT_NAMES,
    HIGHEST_SCORE,
    LONGEST_NAME,
    SKILL_KEYS,
    HouseRules,
    Sheet,
)
from tabletop.checks import forms as shared
from tabletop.checks.characters import AnyCharacter
from tabletop.checks.starflight import play
from tabletop.checks.starflight.play import STYLES

SUB_DISCIPLINES = {skill.key for group in catalogue(Style.STARFLIGHT, {}) for skill in group.skills}


class RulesForm(shared.RulesForm):
    TEMPLATE = "checks/starflight_rules.html"

    points_per_modifier = NumberField(
        1,
        1000,
        label="Points of a discipline for each +1 of its modifier",
        help_text="The game's chapter on skills gives no figure. The default is 10, rounded down.",
    )

    def __init__(self, request: HttpRequest, kind: type[AnyCharacter]) -> None:
        super().__init__(request, kind)
        self.groups = catalogue(Style.RPG, {})
        for term in (term for group in self.groups for term in (group.term, *group.skills)):
            self.fields[term.key] = forms.CharField(
                label=f"{term.name}{'*' * term.stand_in}",
                max_length=LONGEST_NAME,
                required=False,
                initial=self.current.names.get(term.key),
                widget=forms.TextInput({"placeholder": term.name}),
            )

    def rules(self) -> HouseRules:
        return HouseRules(names=self.given(*DEFAULT_NAMES), **self.given("points_per_modifier"))


class SheetForm(shared.SheetForm):
    """Only what the GM changes is saved, so a point gained while the page was open is kept."""

    TEMPLATE = "checks/starflight_sheet.html"
    WHEN = dict.fromkeys(SKILL_KEYS - SUB_DISCIPLINES, "style=rpg")

    style = forms.ChoiceField(label="Stats", choices=list(STYLES.items()), show_hidden_initial=True)

    def __init__(self, request: HttpRequest, character: AnyCharacter) -> None:
        super().__init__(request, character)
        sheet, names = character.sheet, character.rules.names
        self.disciplines = catalogue(Style.STARFLIGHT, names)
        self.attributes = catalogue(Style.RPG, names)[len(self.disciplines) :]
        self.initial = {"style": sheet.style.value} | {
            key: score or None for key, score in sheet.scores.items()
        }
        for key in SKILL_KEYS:
            self.fields[key] = NumberField(
                0,
                HIGHEST_SCORE,
                label=character.rules.name(key),
                required=False,
                show_hidden_initial=True,
                widget=forms.NumberInput({"placeholder": "0", "inputmode": "numeric"}),
            )

    def first_shown(self, name: str) -> Any:
        """What a field held when the page was opened."""
        return (self.data.get(self[name].html_initial_name) if self.is_bound else self[name].initial) or ""

    def changes(self) -> Sheet:
        changed = {name: self.cleaned_data[name] for name in self.changed_data if self.shown(name)}
        scores = {key: score or 0 for key, score in changed.items() if key != "style"}
        return Sheet.model_validate(
            {"scores": scores} | ({"style": changed["style"]} if "style" in changed else {})
        )


class TaskForm(shared.TaskForm):
    WHEN = {"dc": "against=dc", "opponent": "against=opponent", "circumstance": "against=dc opponent"}

    against = forms.ChoiceField(
        choices=[
            ("dc", "A DC"),
            ("opponent", "An opponent's roll"),
            ("impossible", "Nothing: it is impossible"),
        ]
    )
    dc = NumberField(0, checks.HIGHEST_DC, label="DC")
    opponent = NumberField(0, checks.HIGHEST_DC, label="Opponent's skill and modifier")
    circumstance = NumberField(
        -checks.MOST_CIRCUMSTANCE,
        checks.MOST_CIRCUMSTANCE,
        label="Circumstances",
        required=False,
        help_text="As a rule of thumb, 10 if they are against the officer and −10 if they help.",
    )
    minutes = NumberField(1, checks.MOST_MINUTES, label="Minutes for one attempt (optional)", required=False)
    short_of_time = forms.BooleanField(label="Short of time: no taking 99", required=False)
    retries = forms.BooleanField(label="A failure may be retried", required=False, initial=True)
    experience = forms.BooleanField(
        label="A success by 10 or more gains a point", required=False, initial=True
    )

    def skills(self) -> list[tuple[str, str]]:
        sheet, rules = self.character.sheet, self.character.rules
        return [
            (skill.key, f"{skill.name} +{sheet.score(skill.key) + modifier} ({group.term.name})")
            for group in catalogue(sheet.style, rules.names)
            for modifier in [sheet.modifier(group, rules)]
            for skill in group.skills
        ]

    def fields_of(self, challenge: Challenge) -> dict[str, Any]:
        return super().fields_of(challenge) | {challenge.against.value: challenge.difficulty}

    def challenge(self) -> Challenge:
        values = self.given(*Challenge.model_fields)
        if values["against"] != Against.IMPOSSIBLE:
            values["difficulty"] = self.cleaned_data[values["against"]]
        return Challenge(**values)


class MoveForm(shared.MoveForm):
    method = forms.ChoiceField(choices=[(method.value, method.label) for method in Method], required=False)
    dice = DiceField("64", label="Your own d%, 00 to 99 (optional)")

    def moves(self) -> dict[str, Callable[[], int]]:
        method = Method(self.cleaned_data["method"] or Method.ROLL)
        return super().moves() | {
            "attempt": lambda: play.attempt(self.viewer, self.task, method, self._faces(method)),
            "withhold": lambda: play.withhold(self.viewer, self.task),
        }

    def _faces(self, method: Method) -> Sequence[int]:
        """The page hides the dice box where nobody rolls, but the browser still sends what it holds."""
        faces: Sequence[int] = self.cleaned_data["dice"]
        if method is Method.ROLL or not faces:
            return faces
        opposed = self.kind.case(self.viewer, self.task).plan.challenge.against is Against.OPPONENT
        return faces if opposed else ()
