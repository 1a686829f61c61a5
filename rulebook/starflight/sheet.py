"""An officer's scores, and what follows from them."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from rulebook.arithmetic import clamp
from rulebook.refusal import Refusal
from rulebook.starflight.catalogue import Group, Style, Term, catalogue
from rulebook.value import NO_NULL, Value

HIGHEST_SCORE = 100
LONGEST_NAME = 60
_GROUPS = catalogue(Style.RPG, {})
SKILL_KEYS = frozenset(skill.key for group in _GROUPS for skill in group.skills)
DEFAULT_NAMES = {term.key: term.name for group in _GROUPS for term in (group.term, *group.skills)}


class HouseRules(Value):
    points_per_modifier: int = Field(10, ge=1, le=1000)
    names: dict[str, Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), NO_NULL]] = {}
    """The campaign's own names for disciplines, attributes and skills, by key."""

    def name(self, key: str) -> str:
        return self.names.get(key) or DEFAULT_NAMES.get(key, key)

    @model_validator(mode="after")
    def _names_are_usable(self) -> Self:
        if unknown := self.names.keys() - DEFAULT_NAMES.keys():
            raise ValueError(f"The catalogue has no “{min(unknown)[:LONGEST_NAME]}”.")
        names = Counter(self.name(key).casefold() for key in SKILL_KEYS)
        name, uses = names.most_common(1)[0]
        if uses > 1:
            raise ValueError(f"Two skills cannot both be called “{name}”.")
        return self


@dataclass(frozen=True, slots=True)
class Rating:
    """What an officer adds to the d% for one skill."""

    skill: Term
    score: int
    group: Term
    modifier: int

    @property
    def bonus(self) -> int:
        return self.score + self.modifier


class Sheet(Value):
    style: Style = Style.STARFLIGHT
    scores: dict[str, Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]] = {}
    """By skill key; a skill left out is 0. Scores that the style does not use are kept."""

    @field_validator("scores")
    @classmethod
    def _skills_exist(cls, scores: dict[str, int]) -> dict[str, int]:
        if unknown := scores.keys() - SKILL_KEYS:
            raise ValueError(f"There is no skill “{min(unknown)[:LONGEST_NAME]}”.")
        return scores

    def score(self, key: str) -> int:
        return self.scores.get(key, 0)

    def group_score(self, group: Group) -> int:
        return sum(self.score(skill.key) for skill in group.skills)

    def modifier(self, group: Group, rules: HouseRules) -> int:
        return self.group_score(group) // rules.points_per_modifier

    def rating(self, key: str, rules: HouseRules) -> Rating:
        for group in catalogue(self.style, rules.names):
            for skill in group.skills:
                if skill.key == key:
                    return Rating(skill, self.score(key), group.term, self.modifier(group, rules))
        raise Refusal(f"This sheet has no skill “{rules.name(key)}”.")

    def plus(self, key: str, points: int) -> Self:
        return self.but(scores=self.scores | {key: clamp(self.score(key) + points, 0, HIGHEST_SCORE)})
